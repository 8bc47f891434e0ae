//! Finds out what a shape does when it is alone, and remembers it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Class, LocalRule, Species, apgcode,
    part::{Contents, Cycle, Part},
    probe::Probe,
    separate::separate,
};
use crate::life::{Cells, Error, Point, Progress, Rule, Shape, Strip, Topology, Universe};

/// Everything is forgotten when it takes this much.
const MAX_BYTES: usize = 8 << 20;
/// A shape's population times its period can be at most this.
const MAX_CELLS: u64 = 1 << 22;

/// An answer never depends on what is remembered, only its speed does.
#[derive(Debug)]
pub struct Catalogue {
    pub rule: LocalRule,
    blank: Universe,
    /// By the strips of the shape, moved so that its bounds start at (0, 0).
    known: FxHashMap<Box<[Strip]>, Known>,
    bytes: usize,
    key: Vec<Strip>,
}

#[derive(Debug)]
enum Known {
    Repeats(Arc<Cycle>),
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

    /// `cells` alone on the open plane.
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
        let corner = bounds.top_left();
        self.key.clear();
        if bounds.width <= 64 && cells.top_state() == 1 {
            for strip in cells.strips() {
                let (y, bits) =
                    (strip.y - corner.y, strip.bits.rotate_right((corner.x & 63) as u32));
                match self.key.last_mut().filter(|last| last.y == y) {
                    Some(last) => last.bits |= bits,
                    None => self.key.push(Strip { y, x: 0, state: 1, bits }),
                }
            }
        } else {
            self.key.extend(cells.normalised().strips());
        }
        let cycle = match self.known.get(&self.key[..]) {
            Some(Known::Repeats(cycle)) => Some(cycle.clone()),
            Some(&Known::NotWithin(tried)) if tried >= longest_period => None,
            _ => Box::pin(self.learn(cells.normalised(), longest_period, progress)).await?,
        };
        let cycle = cycle.filter(|cycle| cycle.motion.period <= longest_period);
        Ok(cycle.map(|cycle| Part { cycle, corner, time }))
    }

    async fn learn(
        &mut self,
        shape: Cells,
        longest_period: u64,
        progress: &Progress,
    ) -> Result<Option<Arc<Cycle>>, Error> {
        let cycle = self.cycle_of(&shape, longest_period, progress).await?.map(Arc::new);
        let bytes = size_of_val(shape.strips()) + 64 + cycle.as_deref().map_or(0, Cycle::bytes);
        if self.bytes + bytes > MAX_BYTES {
            (self.known, self.bytes) = (FxHashMap::default(), 0);
        }
        self.bytes += bytes;
        let known = cycle.clone().map_or(Known::NotWithin(longest_period), Known::Repeats);
        self.known.insert(shape.strips().into(), known);
        Ok(cycle)
    }

    async fn cycle_of(
        &mut self,
        shape: &Cells,
        longest_period: u64,
        progress: &Progress,
    ) -> Result<Option<Cycle>, Error> {
        let probe = self.probe(shape, progress)?;
        let longest_period = longest_period.min(MAX_CELLS / shape.population());
        let Some(motion) = probe.motion(longest_period).await? else { return Ok(None) };
        let phases = probe.phases(motion.period).await?;
        let objects = separate(&phases, motion, &self.rule, progress).await?;
        let contents = if objects.len() == 1 {
            let code = apgcode::of(&phases, motion, &self.rule)
                .unwrap_or_else(|| apgcode::oversized(shape, motion));
            Contents::One(Arc::new(Species::new(code, Class::of(motion), shape, &self.rule.rule)))
        } else {
            let mut members = Vec::new();
            for cells in &objects {
                let member = self.part(cells, 0, motion.period, progress).await?;
                members.push(member.expect("an object repeats as it did in its cluster"));
            }
            Contents::Several(members)
        };
        debug_assert_eq!(shape.bounds().map(|bounds| bounds.top_left()), Some(Point::ZERO));
        Ok(Some(Cycle::new(motion, phases, contents)))
    }
}
