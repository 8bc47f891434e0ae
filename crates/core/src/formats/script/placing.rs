//! Putting the pastes of a script's first generation among a pattern's cells.

use rustc_hash::FxHashMap;

use super::commands::{Mode, Script, Stamp};
use crate::{
    formats::{
        Fault, ReadOptions,
        rule_field::RuleField,
        runs::{Decoder, Dialect, Runs},
        text::quoted,
    },
    life::{Cells, EngineOptions, Point, Progress, Rect, Rule, Shape, Topology, Universe},
};

/// A few words can stand for any amount of work, so a script's pastes have a limit in all: on the
/// squares that they cover, and on the generations that their cells are run for first.
const MAX_SQUARES: u128 = 2_000_000;
const MAX_GENERATIONS: u64 = 2_000;
/// No more pastes than this are named in warnings.
const MAX_WARNINGS: usize = 5;

/// A pattern's cells with the pastes among them.
pub struct Placed {
    pub shape: Shape,
    pub warnings: Vec<String>,
}

impl Script<'_> {
    /// Makes the first generation's pastes on `shape`. Their positions count from `origin`.
    pub(in crate::formats) fn place(
        &self,
        shape: &Shape,
        origin: Point,
        rule: &Rule,
        options: ReadOptions,
    ) -> Result<Placed, Fault> {
        let mut warnings = Vec::new();
        if self.first_pastes.is_empty() {
            return Ok(Placed { shape: shape.clone(), warnings });
        }
        let board = shape.cells().map_err(Fault::general)?;
        let mut placer = Placer {
            script: self,
            rule,
            options,
            board: &board,
            changes: FxHashMap::default(),
            squares_used: 0,
            generations_used: 0,
        };
        for (stamp, mode) in &self.first_pastes {
            match placer.cells_of(stamp)? {
                Some(cells) => placer.paste(&cells.translated(origin), *mode)?,
                None if warnings.len() < MAX_WARNINGS => warnings.push(format!(
                    "its LifeViewer script pastes {}, which is random, or is neither RLE nor a \
                     name that the script defines; that paste was left out",
                    quoted(&stamp.source)
                )),
                None => {}
            }
        }
        Ok(Placed { shape: Shape::Cells(placer.finish()), warnings })
    }
}

struct Placer<'a> {
    script: &'a Script<'a>,
    rule: &'a Rule,
    options: ReadOptions<'a>,
    board: &'a Cells,
    /// The new state of each square that a paste has covered.
    changes: FxHashMap<Point, u8>,
    squares_used: u128,
    generations_used: u64,
}

impl Placer<'_> {
    /// The cells of a `PASTE`, in their place. `None` if it does not say which they are.
    fn cells_of(&mut self, stamp: &Stamp) -> Result<Option<Cells>, Fault> {
        let (name, generations) = split_generations(&stamp.source);
        let unplaced = match self.script.named.get(name) {
            Some(named) => self.decoded(&named.source)?.map(|cells| named.applied_to(cells)),
            None => self.decoded(name)?,
        };
        let Some(cells) = unplaced.map(|cells| stamp.applied_to(cells)) else { return Ok(None) };
        if generations == 0 { Ok(Some(cells)) } else { self.evolved(cells, generations).map(Some) }
    }

    fn decoded(&mut self, rle: &str) -> Result<Option<Cells>, Fault> {
        self.spend_squares(rle.len() as u128)?;
        if rle == Stamp::RANDOM {
            return Ok(None);
        }
        let field = RuleField { rule: Some(self.rule.clone()), ..RuleField::default() };
        let runs = Runs { dialect: Dialect::Rle, field: &field, corner: Point::ZERO, bytes: 0 };
        let decoded = Decoder::decode(runs, self.options, |decoder| decoder.line(rle));
        let Ok((cells, _)) = decoded else { return Ok(None) };
        self.spend_squares(cells.population().into())?;
        Ok(Some(cells))
    }

    fn evolved(&mut self, cells: Cells, generations: u64) -> Result<Cells, Fault> {
        // A pattern can spread by the rule's range in each generation.
        let cost = generations.saturating_mul(self.rule.range() as u64);
        self.generations_used = self.generations_used.saturating_add(cost);
        if self.generations_used > MAX_GENERATIONS {
            return Err(Fault::general(
                "its LifeViewer script runs its pastes for longer than the limit of 2,000 generations",
            ));
        }
        let engine = EngineOptions { max_memory_mib: self.options.cap_mib(), ..Default::default() };
        let run = || {
            let start = Shape::Cells(cells);
            let mut universe = Universe::with_shape(self.rule.clone(), Topology::Open, &start)?;
            universe.advance(generations, engine, &Progress::default())?;
            universe.cells(Rect::PLANE)
        };
        run().map_err(Fault::general)
    }

    /// Combines `cells` with the board, over the smallest rectangle that holds them.
    fn paste(&mut self, cells: &Cells, mode: Mode) -> Result<(), Fault> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        if mode.ignores_dead_cells() {
            self.spend_squares(cells.population().into())?;
            for (square, state) in cells.iter() {
                self.combine(square, state, mode);
            }
        } else {
            self.spend_squares(bounds.area())?;
            for square in bounds.points() {
                self.combine(square, cells.state(square), mode);
            }
        }
        Ok(())
    }

    fn combine(&mut self, square: Point, pasted: u8, mode: Mode) {
        let present = self.changes.entry(square).or_insert_with(|| self.board.state(square));
        *present = match (pasted, *present) {
            _ if !mode.lives(pasted != 0, *present != 0) => 0,
            (0, 0) => 1,
            (0, kept) => kept,
            (pasted, _) => pasted,
        };
    }

    fn spend_squares(&mut self, squares: u128) -> Result<(), Fault> {
        self.squares_used += squares;
        if self.squares_used > MAX_SQUARES {
            return Err(Fault::general(
                "its LifeViewer script pastes more than the limit of about 1,000,000 cells",
            ));
        }
        Ok(())
    }

    fn finish(self) -> Cells {
        let covered: Cells = self.changes.keys().copied().collect();
        let pasted: Cells = self.changes.into_iter().filter(|&(_, state)| state != 0).collect();
        pasted.over(&self.board.outside(&covered))
    }
}

impl Stamp {
    fn applied_to(&self, mut cells: Cells) -> Cells {
        for &turn in self.turns {
            cells = cells.transformed(turn);
        }
        cells.translated(self.position)
    }
}

/// Splits `glider[4]` into the name and the number of generations, which is 0 without brackets.
fn split_generations(source: &str) -> (&str, u64) {
    let split = || {
        let (name, number) = source.strip_suffix(']')?.split_once('[')?;
        Some((name, number.parse().ok()?))
    };
    split().unwrap_or((source, 0))
}
