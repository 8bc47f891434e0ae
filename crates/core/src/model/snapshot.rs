//! Everything that a generation holds, whichever game is being played.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Notes, Speed};
use crate::{
    lab::{
        comparison::Comparison,
        wanderers::{Direction, Swarm},
    },
    life::{
        Cache, Cells, Engine, EngineOptions, Error, Pattern, Point, Progress, Rect, Rule, Shape,
        Strip, Topology, Turnover, Universe,
    },
    paint::Subject,
};

/// A board at a generation. Advancing a clone always gives the same future.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "snapshots are few, and live behind an Arc")]
pub enum Snapshot {
    /// Life, or any other rule, the infection included.
    Cells(Universe),
    Wanderers(Swarm),
    /// The same cells on two boards, one with wrapping edges and one with dead ones.
    Comparison(Box<Comparison>),
}

// Which kind of board it is.
impl Snapshot {
    /// The board to draw and to ask about. Of a comparison's two boards, that is the original.
    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::Cells(universe) => Subject::Cells(universe),
            Self::Wanderers(swarm) => Subject::Wanderers(swarm),
            Self::Comparison(both) => Subject::Cells(&both.original),
        }
    }

    /// Every board to draw: the subject, and then its twin if this is a comparison.
    pub fn subjects(&self) -> impl Iterator<Item = Subject<'_>> {
        let twin = self.comparison().map(|both| Subject::Cells(&both.twin));
        std::iter::once(self.subject()).chain(twin)
    }

    pub fn universe(&self) -> Option<&Universe> {
        match self.subject() {
            Subject::Cells(universe) => Some(universe),
            Subject::Wanderers(_) => None,
        }
    }

    pub fn swarm(&self) -> Option<&Swarm> {
        if let Self::Wanderers(swarm) = self { Some(swarm) } else { None }
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        if let Self::Comparison(both) = self { Some(both) } else { None }
    }

    /// The rule that the cells follow. Wanderers have none.
    pub fn rule(&self) -> Option<Rule> {
        self.universe().map(Universe::rule)
    }

    /// The highest state that a cell can have here. A wanderer's state stands for its direction.
    pub fn top_state(&self) -> u8 {
        self.rule().map_or(Direction::COUNT, |rule| rule.top_state())
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rule().is_some_and(|rule| rule.is_hexagonal())
    }

    pub fn topology(&self) -> Topology {
        self.subject().topology()
    }

    /// Whether the cells are held as a HashLife tree at present.
    pub fn is_hashed(&self) -> bool {
        self.universe().is_some_and(Universe::is_hashed)
    }

    /// Whether HashLife can run this board.
    pub fn can_hash(&self) -> bool {
        self.universe().is_some_and(|universe| universe.can_hash().is_ok())
    }

    /// The speeds on offer for this board, slowest first. Only HashLife can take leaps.
    pub fn speed_ladder(&self) -> Vec<Speed> {
        let mut ladder: Vec<Speed> = Speed::stepped().collect();
        if self.can_hash() {
            ladder.extend(Speed::leaps());
        }
        ladder
    }
}

// What is on the board.
impl Snapshot {
    pub fn generation(&self) -> u64 {
        match self.subject() {
            Subject::Cells(universe) => universe.generation(),
            Subject::Wanderers(swarm) => swarm.generation,
        }
    }

    pub fn population(&self) -> u128 {
        self.subject().population()
    }

    /// The smallest rectangle round the cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        match self.subject() {
            Subject::Cells(universe) => universe.bounds(),
            Subject::Wanderers(swarm) => swarm.cells(Rect::PLANE).bounds(),
        }
    }

    /// The state of one cell, where 0 is empty. A wanderer's state stands for its direction.
    pub fn state(&self, cell: Point) -> u8 {
        match self.subject() {
            Subject::Cells(universe) => universe.state(cell),
            Subject::Wanderers(swarm) => {
                swarm.at(cell).map_or(0, |wanderer| wanderer.direction.state())
            }
        }
    }

    pub fn cells(&self, region: Rect) -> Result<Cells, Error> {
        match self.subject() {
            Subject::Cells(universe) => universe.cells(region),
            Subject::Wanderers(swarm) => Ok(swarm.cells(region)),
        }
    }

    /// The board as a file would hold it.
    pub fn to_pattern(&self, notes: &Notes) -> Pattern {
        let shape = match self.subject() {
            Subject::Cells(universe) => universe.shape(),
            Subject::Wanderers(swarm) => Shape::Cells(swarm.cells(Rect::PLANE)),
        };
        Pattern {
            shape,
            rule: self.rule(),
            topology: Some(self.topology()),
            generation: self.generation(),
            name: notes.name.clone(),
            author: notes.author.clone(),
            comments: notes.lines(),
            wander: self.swarm().map(|swarm| swarm.state),
        }
    }

    /// The heap memory that a clone takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Cells(universe) => universe.bytes(),
            Self::Wanderers(swarm) => size_of_val(swarm.wanderers()),
            Self::Comparison(both) => both.original.bytes() + both.twin.bytes(),
        }
    }

    /// Roughly how long one generation takes. It is judged by the board's size and not by the
    /// clock, so that the same requests take the same path on every machine.
    pub fn step_time(&self) -> Duration {
        match self {
            Self::Cells(universe) => universe.step_time(),
            Self::Wanderers(swarm) => swarm.step_time(),
            Self::Comparison(both) => both.original.step_time() + both.twin.step_time(),
        }
    }
}

// Changing the board.
impl Snapshot {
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

    /// Puts `cells` on the board, over whatever is there.
    pub fn draw(&mut self, cells: &Cells) -> Result<(), Error> {
        self.paint(cells.strips().iter().copied())
    }

    /// Empties the squares of `cells`.
    pub fn erase(&mut self, cells: &Cells) -> Result<(), Error> {
        self.paint(cells.strips().iter().map(|&strip| Strip { state: 0, ..strip }))
    }

    /// This board with nothing in `region`.
    pub fn emptied(&self, region: Rect) -> Result<Self, Error> {
        let mut emptied = self.clone();
        emptied.erase(&self.cells(region)?)?;
        Ok(emptied)
    }

    /// The same cells under another rule or topology, moved by `offset`. Cells that do not fit are
    /// left out.
    pub fn converted(
        &self,
        rule: Option<Rule>,
        topology: Topology,
        offset: Point,
    ) -> Result<Self, Error> {
        match self.subject() {
            Subject::Cells(old) => {
                let new = old.converted(rule.unwrap_or(old.rule()), topology, offset)?;
                // A comparison goes on if the new board is one that can be compared.
                if self.comparison().is_some()
                    && let Ok(both) = Comparison::new(new.clone())
                {
                    return Ok(Self::Comparison(Box::new(both)));
                }
                Ok(Self::Cells(new))
            }
            Subject::Wanderers(old) => {
                let mut new = Swarm::new(topology, old.state)?;
                new.generation = old.generation;
                let cells = old.cells(Rect::PLANE).translated(offset);
                new.paint(cells.strips().iter().copied());
                Ok(Self::Wanderers(new))
            }
        }
    }

    /// Moves the board on. After an error, it is at a whole generation somewhere on the way.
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
            Self::Wanderers(_) if matches!(options.engine, Engine::HashLife | Engine::Streams) => {
                Err(Error::NoHashLife("wanderers move at random, so their future cannot be reused"))
            }
            Self::Wanderers(swarm) => swarm.advance(generations, progress).await,
        }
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
            _ => {
                self.advance(generations, options, progress).await?;
                Ok(None)
            }
        }
    }

    /// Starts keeping the cells' ages, which colouring by age needs.
    pub fn track_ages(&mut self) {
        for universe in self.universes() {
            universe.track_ages();
        }
    }

    /// Stops keeping the cells' ages, which makes stepping faster.
    pub fn forget_ages(&mut self) {
        for universe in self.universes() {
            universe.forget_ages();
        }
    }

    /// Has HashLife keep what it learns in `cache` from now on. A clone starts without the cache.
    pub fn use_cache(&mut self, cache: &Cache) {
        for universe in self.universes() {
            universe.use_cache(cache);
        }
    }

    fn universes(&mut self) -> Vec<&mut Universe> {
        match self {
            Self::Cells(universe) => vec![universe],
            Self::Wanderers(_) => Vec::new(),
            Self::Comparison(both) => vec![&mut both.original, &mut both.twin],
        }
    }
}
