//! The editor's tools: strokes, the selection, and cells that float until they are placed.

use std::{error::Error, sync::Arc};

use super::{
    Edit, Event, Mode, Severity, Simulation, Source,
    edit::{Edited, canvas},
    history::Gesture,
};
use crate::{
    formats::{self, Format},
    lab::wanderers::{self, Direction},
    life::{Cells, Pattern, Point, Random, Rect, Shape, Strip, Symmetry},
};

/// A pointer that leaps further than this in one move leaves no line behind.
const MAX_LINE: i64 = 1 << 16;
/// A larger pattern is opened instead of floated.
const MAX_FLOATING: u128 = 1 << 22;

pub(super) struct Stroke {
    first: Point,
    last: Point,
    /// What the stroke paints; 0 erases.
    state: u8,
    /// Gathered over a frame, since painting a tree or a comparison costs the whole board.
    unpainted: Vec<Strip>,
    painted: bool,
}

/// Cells above the board, waiting to be placed.
#[derive(Clone, Debug)]
pub struct Floating {
    pub cells: Arc<Cells>,
    /// The rectangle round them, which starts at (0, 0).
    pub frame: Rect,
    /// The selection that they are being moved from.
    pub from: Option<Rect>,
}

impl Floating {
    fn lifted(cells: &Cells, region: Rect) -> Self {
        let offset = Point::ZERO - region.top_left();
        Self {
            cells: Arc::new(cells.translated(offset)),
            frame: region.translated(offset),
            from: Some(region),
        }
    }

    fn transformed(&self, symmetry: Symmetry, mode: Mode) -> Self {
        let far_corner = Point::new(self.frame.width - 1, self.frame.height - 1);
        let region = Rect::spanning(Point::ZERO, symmetry.apply(far_corner));
        let mut cells = self.cells.transformed(symmetry);
        if mode == Mode::Wander {
            cells = cells
                .with_states(|state| Direction::from_state(state).transformed(symmetry).state());
        }
        Self { from: self.from, ..Self::lifted(&cells, region) }
    }

    /// The edit that puts the cells down at `corner`, and the place that they then take.
    fn placed(&self, corner: Point) -> (Edit, Rect) {
        (
            Edit::Stamp { cells: self.cells.translated(corner), from: self.from },
            self.frame.translated(corner),
        )
    }
}

impl Simulation {
    pub(super) fn edit(&mut self, edit: Edit) {
        let replaces = edit.replaces_cells();
        if replaces || matches!(edit, Edit::Reset) {
            self.pause();
        }
        self.hold();
        let (board, mode) = (self.board().clone(), self.mode);
        let gesture = matches!(edit, Edit::SetTurnChance(_)).then_some(Gesture::Slider);
        let clears = matches!(edit, Edit::Clear);
        self.spawn(
            "Editing",
            move |_| edit.apply(&board, mode),
            move |simulation, Edited { board, warnings }| {
                let layout = |snapshot: &super::Snapshot| {
                    (snapshot.topology().size(), snapshot.comparison().is_some())
                };
                if (replaces && !clears) || layout(&board.snapshot) != layout(simulation.snapshot())
                {
                    simulation.events.push(Event::NewBoard);
                }
                if replaces {
                    simulation.replace_board(board, false);
                } else {
                    simulation.session_mut().change(board, gesture);
                }
                simulation.warn(&warnings);
            },
        );
    }

    pub(super) fn begin_stroke(&mut self, cell: Point) {
        self.hold();
        let snapshot = canvas(self.board(), self.mode);
        let state = match snapshot.swarm() {
            _ if snapshot.state(cell) != 0 => 0,
            Some(swarm) => Direction::random(&mut Random::new(
                swarm.state.random ^ (cell.y << 32 ^ cell.x) as u64,
            ))
            .state(),
            None => 1,
        };
        let unpainted = vec![Strip::single(cell, state)];
        self.stroke = Some(Stroke { first: cell, last: cell, state, unpainted, painted: false });
    }

    pub(super) fn extend_stroke(&mut self, cell: Point) {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.last != cell) else {
            return;
        };
        let last = std::mem::replace(&mut stroke.last, cell);
        if self.mode != Mode::Wander || stroke.state == 0 {
            stroke.unpainted.extend(line(last, cell).map(|cell| Strip::single(cell, stroke.state)));
        } else if cell != stroke.first {
            let Point { x, y } = cell - stroke.first;
            stroke.unpainted =
                vec![Strip::single(stroke.first, Direction::nearest(x as f64, y as f64).state())];
        }
    }

    /// Paints in place: only the stroke's first cell pays for a copy of the board.
    pub(super) fn paint_stroke(&mut self) {
        let extent = self.snapshot().topology().extent();
        let Some(stroke) = &mut self.stroke else { return };
        let mut strips = std::mem::take(&mut stroke.unpainted);
        strips.retain(|strip| strip.clipped(extent).bits != 0);
        if strips.is_empty() {
            return;
        }
        let session = &mut self.sessions[self.mode as usize];
        if !std::mem::replace(&mut stroke.painted, true) {
            session.history.record(&session.board, None);
            session.board.snapshot = canvas(&session.board, self.mode).clone();
            self.notice = None;
        }
        let result = Arc::make_mut(&mut session.board.snapshot).paint(strips);
        session.touch();
        if let Err(error) = result {
            self.tell(Severity::Error, error);
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.paint_stroke();
        if self.stroke.take().is_some_and(|stroke| stroke.painted) {
            let drawn = self.board().redrawn(self.board().snapshot.clone());
            self.session_mut().show(drawn);
        }
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub(super) fn select(&mut self, region: Option<Rect>) {
        let extent = self.snapshot().topology().extent();
        self.session_mut().selection = region.and_then(|region| region.intersection(extent));
    }

    /// The selection, or a hint on how to make one.
    fn selected(&mut self) -> Option<Rect> {
        if self.session().selection.is_none() {
            self.tell(Severity::Info, "Select some cells first: hold Shift and drag");
        }
        self.session().selection
    }

    pub(super) fn edit_selection(&mut self, edit: impl FnOnce(Rect) -> Edit) {
        if let Some(region) = self.selected() {
            self.edit(edit(region));
        }
    }

    /// Does `work` on the selected cells in the background, and then `finish`.
    fn with_selected<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(Floating, &super::Snapshot) -> Result<T, Box<dyn Error>> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let Some(region) = self.selected() else { return };
        let snapshot = canvas(self.board(), self.mode).clone();
        self.spawn(
            "Editing",
            move |_| work(Floating::lifted(&snapshot.cells(region)?, region), &snapshot),
            finish,
        );
    }

    pub(super) fn copy(&mut self, cut: bool) {
        self.with_selected(
            |selected, snapshot| {
                let wander = snapshot.swarm().map(|swarm| swarm.state);
                let shape = Shape::Cells(Arc::unwrap_or_clone(selected.cells));
                let mut text = Vec::new();
                formats::write(
                    &Pattern { shape, rule: snapshot.rule(), wander, ..Pattern::default() },
                    Format::Rle,
                    &mut text,
                )?;
                Ok(String::from_utf8(text)?)
            },
            move |simulation, text| {
                simulation.events.push(Event::Copied(text));
                if cut {
                    simulation.edit_selection(Edit::Erase);
                }
            },
        );
    }

    pub(super) fn transform(&mut self, symmetry: Symmetry) {
        let mode = self.mode;
        if let Some(floating) = self.floating.clone() {
            let turn = move |_: &_| Ok(floating.transformed(symmetry, mode));
            self.spawn("Editing", turn, |simulation, turned| simulation.floating = Some(turned));
            return;
        }
        let turn = move |selected: Floating, _: &_| {
            let (old, turned) =
                (selected.from.unwrap_or(selected.frame), selected.transformed(symmetry, mode));
            // Halving towards zero brings four turns back to where they began.
            let shift = Point::new(
                (old.width - turned.frame.width) / 2,
                (old.height - turned.frame.height) / 2,
            );
            Ok(turned.placed(old.top_left() + shift))
        };
        self.with_selected(turn, |simulation, (edit, region)| {
            simulation.select(Some(region));
            simulation.edit(edit);
        });
    }

    pub(super) fn lift(&mut self) {
        self.pause();
        self.with_selected(
            |selected, _| Ok(selected),
            |simulation, lifted| simulation.floating = Some(lifted),
        );
    }

    /// A pattern that has a board to itself, or that is too large for this one, is opened instead.
    pub(super) fn float(&mut self, source: Source) {
        let (snapshot, mode) = (self.board().snapshot.clone(), self.mode);
        let pasted = matches!(source, Source::Text(_));
        let work = move |_: &_| {
            let loaded = source.load()?;
            let bounds = loaded.pattern.shape.bounds().ok_or("the pattern has no cells")?;
            let board = snapshot.topology().extent();
            let too_large = bounds.width > board.width
                || bounds.height > board.height
                || loaded.pattern.shape.population() > MAX_FLOATING;
            let describes_itself = loaded.pattern.name.is_some()
                || !loaded.pattern.comments.is_empty()
                || loaded.pattern.rule != snapshot.rule();
            if pasted
                && (too_large
                    || (snapshot.population() == 0 && mode == Mode::Life && describes_itself))
            {
                return Ok(Err(Source::start(loaded, None)?));
            }
            let (mut warnings, pattern) = (loaded.warnings, loaded.pattern);
            let cells = pattern.shape.cells()?;
            let cells = match (snapshot.rule(), pattern.wander) {
                (None, Some(_)) => cells.into_owned(),
                (None, None) => wanderers::aim_at_random(&cells, snapshot.generation()),
                (Some(_), Some(_)) => cells.with_states(|_| 1),
                (Some(rule), None) => {
                    if let Some(own) = pattern.rule.filter(|&own| own != rule) {
                        warnings.push(format!(
                            "this pattern is meant for the rule {own}, and the board runs {rule}"
                        ));
                    }
                    cells.with_states(|state| if state <= rule.top_state() { state } else { 0 })
                }
            };
            Ok(Ok((Floating { from: None, ..Floating::lifted(&cells, bounds) }, warnings)))
        };
        self.spawn("Reading", work, |simulation, result| match result {
            Ok((floating, warnings)) => {
                simulation.floating = Some(floating);
                simulation.warn(&warnings);
            }
            Err(whole) => simulation.open(whole),
        });
    }

    pub(super) fn place(&mut self, corner: Point) {
        if let Some(floating) = self.floating.take() {
            let (edit, region) = floating.placed(corner);
            self.select(floating.from.map(|_| region));
            if floating.from != Some(region) {
                self.edit(edit);
            }
        }
    }

    pub(super) fn cancel(&mut self) {
        if self.floating.take().is_none() {
            self.select(None);
        }
    }
}

/// The cells after `from` on the straight line to `to`, each touching the one before.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let Point { x, y } = to - from;
    let steps = x.abs().max(y.abs());
    let along = move |distance: i64, step: i64| {
        (distance as f64 * step as f64 / steps as f64).round() as i64
    };
    let between = if steps <= MAX_LINE { 1..steps } else { 0..0 };
    between.map(move |step| from + Point::new(along(x, step), along(y, step))).chain([to])
}
