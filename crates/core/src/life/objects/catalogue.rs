//! Finds out what a shape does when it is alone, and remembers it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Class, LocalRule, Motion, Species, apgcode,
    part::{Contents, Cycle, Part},
    probe::Probe,
    separate::separate,
};
use crate::life::{Cells, Error, Point, Progress, Rect, Rule, Shape, Strip, Topology, Universe};

/// The catalogue forgets everything when it takes this much memory.
const MAX_BYTES: usize = 8 << 20;
/// About what the map takes for an entry, besides its strips.
const ENTRY_BYTES: usize = 64;
/// A shape's population times its period can be at most this.
const MAX_CELLS: u64 = 1 << 22;
/// The cells in a strip.
const STRIP_WIDTH: i64 = u64::BITS as i64;

/// The shapes that have been run so far. Remembering them makes an answer faster, never different.
#[derive(Debug)]
pub struct Catalogue {
    pub rule: LocalRule,
    /// An empty plane under the rule, which is quicker to clone than to make.
    blank: Universe,
    /// The key is a shape's strips, moved so that its bounds start at (0, 0).
    known: FxHashMap<Box<[Strip]>, Behaviour>,
    bytes: usize,
    /// The key being looked up. It is kept here so that a look-up need not allocate.
    key: Vec<Strip>,
}

#[derive(Debug)]
enum Behaviour {
    Repeats(Arc<Cycle>),
    /// It was not back within this many generations.
    NotWithin(u64),
}

impl Catalogue {
    pub fn new(rule: &Rule) -> Result<Self, Error> {
        Ok(Self {
            rule: LocalRule::of(rule)?,
            blank: Universe::with_shape(rule.clone(), Topology::Open, &Shape::default())?,
            known: FxHashMap::default(),
            bytes: 0,
            key: Vec::new(),
        })
    }

    /// A probe that has `cells` alone on the open plane.
    pub fn probe<'a>(&self, cells: &Cells, progress: &'a Progress) -> Result<Probe<'a>, Error> {
        Probe::painted(&self.blank, cells, progress)
    }

    /// The part that has `cells` at `time`, if they are back within `longest_period`.
    pub async fn part(
        &mut self,
        cells: &Cells,
        time: i64,
        longest_period: u64,
        progress: &Progress,
    ) -> Result<Option<Part>, Error> {
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        self.set_key(cells, bounds);
        let cycle = match self.known.get(&self.key[..]) {
            Some(Behaviour::Repeats(cycle)) => Some(cycle.clone()),
            Some(&Behaviour::NotWithin(tried)) if tried >= longest_period => None,
            _ => Box::pin(self.learn(cells.normalised(), longest_period, progress)).await?,
        };
        let cycle = cycle.filter(|cycle| cycle.motion.period <= longest_period);
        Ok(cycle.map(|cycle| Part { cycle, corner: bounds.top_left(), time }))
    }

    /// Sets the key to the strips of `cells.normalised()`, by a short cut for the usual small shape.
    fn set_key(&mut self, cells: &Cells, bounds: Rect) {
        self.key.clear();
        if bounds.width > STRIP_WIDTH || cells.top_state() > 1 {
            self.key.extend(cells.normalised().strips());
            return;
        }
        // A row may lie across two strips. Rotating each of them brings its cells to their places.
        let left_edge = bounds.x.rem_euclid(STRIP_WIDTH) as u32;
        for strip in cells.strips() {
            let y = strip.y - bounds.y;
            let bits = strip.bits.rotate_right(left_edge);
            match self.key.last_mut() {
                Some(last) if last.y == y => last.bits |= bits,
                _ => self.key.push(Strip { y, x: 0, state: 1, bits }),
            }
        }
    }

    async fn learn(
        &mut self,
        shape: Cells,
        longest_period: u64,
        progress: &Progress,
    ) -> Result<Option<Arc<Cycle>>, Error> {
        let cycle = self.cycle_of(&shape, longest_period, progress).await?.map(Arc::new);
        let cycle_bytes = cycle.as_deref().map_or(0, Cycle::bytes);
        let bytes = ENTRY_BYTES + size_of_val(shape.strips()) + cycle_bytes;
        if self.bytes + bytes > MAX_BYTES {
            self.known = FxHashMap::default();
            self.bytes = 0;
        }
        self.bytes += bytes;
        let behaviour = match &cycle {
            Some(cycle) => Behaviour::Repeats(cycle.clone()),
            None => Behaviour::NotWithin(longest_period),
        };
        self.known.insert(shape.strips().into(), behaviour);
        Ok(cycle)
    }

    async fn cycle_of(
        &mut self,
        shape: &Cells,
        longest_period: u64,
        progress: &Progress,
    ) -> Result<Option<Cycle>, Error> {
        debug_assert_eq!(shape.bounds().map(Rect::top_left), Some(Point::ZERO));
        let probe = self.probe(shape, progress)?;
        let longest_period = longest_period.min(MAX_CELLS / shape.population());
        let Some(motion) = probe.motion(longest_period).await? else { return Ok(None) };
        let phases = probe.phases(motion.period).await?;
        let contents = self.contents_of(&phases, motion, progress).await?;
        Ok(Some(Cycle::new(motion, phases, contents)))
    }

    /// The objects in a shape, given one period of it.
    async fn contents_of(
        &mut self,
        phases: &[Cells],
        motion: Motion,
        progress: &Progress,
    ) -> Result<Contents, Error> {
        let shape = &phases[0];
        if self.rule.rule.has_marks() && shape.top_state() == Rule::BOUNDARY {
            // These are only boundary cells, which are no object.
            return Ok(Contents::Several(Vec::new()));
        }
        let objects = separate(phases, motion, &self.rule, progress).await?;
        if objects.len() == 1 {
            let code = apgcode::of(phases, motion, &self.rule)
                .unwrap_or_else(|| apgcode::oversized(shape, motion));
            let species = Species::new(code, Class::of(motion), shape, &self.rule.rule);
            return Ok(Contents::One(Arc::new(species)));
        }
        let mut members = Vec::new();
        for cells in &objects {
            let member = self.part(cells, 0, motion.period, progress).await?;
            members.push(member.expect("an object repeats as it did in its cluster"));
        }
        Ok(Contents::Several(members))
    }
}
