//! Everything that a generation holds, whichever game is being played.

use super::Notes;
use crate::{
    lab::{comparison::Comparison, wanderers::Swarm},
    life::{
        Cache, Cells, Engine, EngineOptions, Error, Pattern, Point, Progress, Rect, Rule, Shape,
        Strip, Topology, Turnover, Universe,
    },
    paint::Subject,
};

/// A board at a generation. Advancing a clone always gives the same future.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "snapshots are few, and live behind an Arc")]
pub enum Snapshot {
    /// Life, or any other rule, the infection included.
    Cells(Universe),
    Wanderers(Swarm),
    Comparison(Box<Comparison>),
}

impl Snapshot {
    /// The board to draw and to ask about; of a comparison, the original.
    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::Cells(universe) => Subject::Cells(universe),
            Self::Wanderers(swarm) => Subject::Wanderers(swarm),
            Self::Comparison(both) => Subject::Cells(&both.original),
        }
    }

    /// Every board to draw: after the subject, a comparison's twin.
    pub fn subjects(&self) -> impl Iterator<Item = Subject<'_>> {
        [self.subject()].into_iter().chain(self.comparison().map(|both| Subject::Cells(&both.twin)))
    }

    fn ask<'a, T>(
        &'a self,
        cells: impl FnOnce(&'a Universe) -> T,
        wanderers: impl FnOnce(&'a Swarm) -> T,
    ) -> T {
        match self.subject() {
            Subject::Cells(universe) => cells(universe),
            Subject::Wanderers(swarm) => wanderers(swarm),
        }
    }

    pub fn universe(&self) -> Option<&Universe> {
        self.ask(Some, |_| None)
    }

    pub fn swarm(&self) -> Option<&Swarm> {
        self.ask(|_| None, Some)
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        if let Self::Comparison(both) = self { Some(both) } else { None }
    }

    /// Wanderers have none.
    pub fn rule(&self) -> Option<Rule> {
        self.universe().map(Universe::rule)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rule().is_some_and(|rule| rule.is_hexagonal())
    }

    pub fn topology(&self) -> Topology {
        self.subject().topology()
    }

    pub fn generation(&self) -> u64 {
        self.ask(Universe::generation, |swarm| swarm.generation)
    }

    pub fn population(&self) -> u128 {
        self.ask(Universe::population, |swarm| swarm.wanderers().len() as u128)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.ask(Universe::bounds, |swarm| swarm.cells(Rect::PLANE).bounds())
    }

    /// The board as a file would hold it.
    pub fn to_pattern(&self, notes: &Notes) -> Pattern {
        Pattern {
            shape: self.ask(Universe::shape, |swarm| Shape::Cells(swarm.cells(Rect::PLANE))),
            rule: self.rule(),
            topology: Some(self.topology()),
            generation: self.generation(),
            name: notes.name.clone(),
            author: notes.author.clone(),
            comments: notes.lines(),
            wander: self.swarm().map(|swarm| swarm.state),
        }
    }

    /// Starts keeping the ages that colouring by age needs.
    pub fn track_ages(&mut self) {
        self.universes().for_each(Universe::track_ages);
    }

    fn universes(&mut self) -> impl Iterator<Item = &mut Universe> {
        match self {
            Self::Cells(universe) => [Some(universe), None],
            Self::Wanderers(_) => [None, None],
            Self::Comparison(both) => [Some(&mut both.original), Some(&mut both.twin)],
        }
        .into_iter()
        .flatten()
    }

    /// Sets each strip's cells to its state. A comparison starts afresh from the result.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) -> Result<(), Error> {
        match self {
            Self::Cells(universe) => universe.paint(strips)?,
            Self::Wanderers(swarm) => swarm.paint(strips),
            Self::Comparison(both) => {
                both.original.paint(strips)?;
                **both = Comparison::new(both.original.clone())?;
            }
        }
        Ok(())
    }

    /// On an error the snapshot is at a valid generation on the way.
    pub async fn advance(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<(), Error> {
        match self {
            Self::Cells(universe) => {
                universe.advance_in_slices(generations, options, progress).await
            }
            Self::Comparison(both) => both.advance(generations, options, progress).await,
            Self::Wanderers(_) if options.engine == Engine::HashLife => {
                Err(Error::NoHashLife("wanderers move at random, so their future cannot be reused"))
            }
            Self::Wanderers(swarm) => {
                swarm.generation.checked_add(generations).ok_or(Error::Generations)?;
                progress.report(swarm.generation);
                for _ in 0..generations {
                    progress.yield_if_due().await?;
                    swarm.step();
                    progress.report(swarm.generation);
                }
                Ok(())
            }
        }
    }
}

impl Snapshot {
    pub fn state(&self, cell: Point) -> u8 {
        self.ask(
            |universe| universe.state(cell),
            |swarm| swarm.at(cell).map_or(0, |w| w.direction.state()),
        )
    }

    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        self.ask(|universe| universe.cells(region), |swarm| Ok(swarm.cells(region)))
    }

    /// Whether the cells are held as a tree at present.
    pub fn is_hashed(&self) -> bool {
        self.universe().is_some_and(Universe::is_hashed)
    }

    /// Whether HashLife can run this board.
    pub fn can_hash(&self) -> bool {
        self.universe().is_some_and(|universe| universe.can_hash().is_ok())
    }

    /// The heap memory that a clone takes.
    pub fn bytes(&self) -> usize {
        let twin = self.comparison().map_or(0, |both| both.twin.bytes());
        twin + self.ask(Universe::bytes, |swarm| size_of_val(swarm.wanderers()))
    }

    /// Stops keeping them, which is faster.
    pub fn forget_ages(&mut self) {
        self.universes().for_each(Universe::forget_ages);
    }

    /// Hashes with `cache` from now on. A clone starts without it.
    pub fn use_cache(&mut self, cache: &Cache) {
        self.universes().for_each(|universe| universe.use_cache(cache));
    }

    /// The same cells under another rule or topology, moved by `offset`, less those that do not fit.
    pub fn converted(
        &self,
        rule: Option<Rule>,
        topology: Topology,
        offset: Point,
    ) -> Result<Self, Error> {
        Ok(match self.subject() {
            Subject::Cells(old) => {
                let new = old.converted(rule.unwrap_or(old.rule()), topology, offset)?;
                match self.comparison().and_then(|_| Comparison::new(new.clone()).ok()) {
                    Some(both) => Self::Comparison(Box::new(both)),
                    None => Self::Cells(new),
                }
            }
            Subject::Wanderers(old) => {
                let mut new = Swarm::new(topology, old.state)?;
                new.generation = old.generation;
                new.paint(old.cells(Rect::PLANE).translated(offset).strips().iter().copied());
                Self::Wanderers(new)
            }
        })
    }

    /// Advances, and counts the last generation's births and deaths where that is possible.
    pub async fn advance_counting(
        &mut self,
        generations: u64,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Option<Turnover>, Error> {
        match self {
            Self::Cells(universe) if generations > 0 && !universe.is_hashed() => {
                universe.advance_in_slices(generations - 1, options, progress).await?;
                universe.step_counting(options, progress).await
            }
            _ => self.advance(generations, options, progress).await.map(|()| None),
        }
    }
}
