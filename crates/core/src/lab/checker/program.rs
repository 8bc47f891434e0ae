//! A student's program, with the flaws that it is given.
//!
//! A cell is a byte, 0 or 255, on a board with a margin of one cell all round. A flaw is mostly a
//! mask: which cells the neighbour count sees, which neighbours it counts, and which cells change.

use super::{
    boards::Boards,
    generations::Schedule,
    mistakes::{Axes, Flaw},
};
use crate::life::{self, NEIGHBOURS, Point, Progress, Rule, Size};

const ALIVE: u8 = 255;
/// About a millisecond's work.
const UPDATES_A_SLICE: u64 = 500_000;

/// A cell's next state, for each arrangement of its neighbours. An arrangement has a bit for each.
///
/// The first row is for a dead cell, the second for a live one, and the third for a live one that
/// counts itself.
pub struct Table([[u8; 256]; 3]);

impl Table {
    pub fn of(rule: &Rule) -> Self {
        let rule = rule.life_like().expect("`size_of` has refused other rules");
        let mask = rule.neighbourhood().mask();
        let next =
            |state: u8, arrangement: u8| ALIVE * u8::from(rule.next(state, arrangement) == 1);
        // A count beyond the last goes as the last does.
        let with_one_more = |arrangement: u8| {
            let free_place = (!arrangement & mask).checked_ilog2();
            arrangement | free_place.map_or(0, |bit| 1 << bit)
        };
        let dead = std::array::from_fn(|arrangement| next(0, arrangement as u8));
        let live = std::array::from_fn(|arrangement| next(1, arrangement as u8));
        let counting_itself =
            std::array::from_fn(|arrangement| next(1, with_one_more(arrangement as u8)));
        Self([dead, live, counting_itself])
    }

    /// `own_count` is 1 if the cell is alive and counts itself, and else 0.
    #[inline]
    fn next(&self, cell: u8, own_count: u8, arrangement: u8) -> u8 {
        self.0[usize::from((cell & 1) + own_count)][usize::from(arrangement)]
    }
}

/// A starting board.
pub struct Start {
    pub size: Size,
    pub wraps: bool,
    /// In row-major order.
    pub alive: Vec<bool>,
}

pub struct Program<'a> {
    flaws: &'a [Flaw],
    table: &'a Table,
    size: Size,
    generation: u64,
    is_still: bool,
    cells: Vec<u8>,
    /// The cells as the neighbour count sees them, margin included.
    seen: Vec<u8>,
    /// Each cell's live neighbours, and later in a step its next state.
    arrangements: Vec<u8>,
    /// The cells that the neighbour count can see.
    visible: Vec<u8>,
    /// The cells that the loops over the board reach.
    updated: Vec<u8>,
    /// The cells that are not updated but stay as they are.
    kept: Vec<u8>,
    /// Each place in the margin that shows a cell from across the board, and that cell.
    images: Vec<(usize, usize)>,
    /// The bits of an arrangement that are counted.
    counted: u8,
    /// The cell updates since the last chance to yield.
    work: u64,
}

impl<'a> Program<'a> {
    pub fn new(start: &Start, flaws: &'a [Flaw], table: &'a Table) -> Self {
        let blank = vec![0; (start.size.width() + 2) * (start.size.height() + 2)];
        let mut program = Self {
            flaws,
            table,
            size: start.size,
            generation: 0,
            is_still: flaws.contains(&Flaw::NeverUpdates),
            cells: blank.clone(),
            seen: blank.clone(),
            arrangements: blank.clone(),
            visible: blank.clone(),
            updated: blank.clone(),
            kept: blank,
            images: Vec::new(),
            counted: u8::MAX,
            work: 0,
        };
        let width = start.size.width();
        for (y, row) in start.alive.chunks(width).enumerate() {
            let span = program.index(0, y)..program.index(width, y);
            for (cell, &alive) in program.cells[span.clone()].iter_mut().zip(row) {
                *cell = ALIVE * u8::from(alive);
            }
            program.visible[span.clone()].fill(ALIVE);
            program.updated[span].fill(ALIVE);
        }
        if start.wraps {
            program.wrap(|_, _| true);
        }
        for &flaw in flaws {
            program.take_on(flaw);
        }
        program
    }

    /// Whether it prints `boards` when it means to print the generations of `schedule`.
    pub async fn prints(
        mut self,
        boards: Boards<'_>,
        schedule: Schedule,
        progress: &Progress,
    ) -> Result<bool, life::Error> {
        for index in 0..boards.count {
            let due = self.generation_printed(schedule.generation(index), schedule.every);
            while self.generation < due && !self.is_still {
                self.step();
                if self.work > UPDATES_A_SLICE {
                    self.work = 0;
                    progress.yield_if_due().await?;
                }
            }
            self.generation = due;
            if !self.shows(boards, index) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether its board, as it would print it, is the one with this index.
    pub fn shows(&self, boards: Boards, index: usize) -> bool {
        let width = self.size.width();
        let height = self.size.height();
        // Swapped at each step, a square board is the right way round again after two.
        let is_odd = width == height && self.generation % 2 == 1;
        let is_swapped = self.has(Flaw::SwapsOnce) || (is_odd && self.has(Flaw::SwapsEachStep));
        let shown_as_alive = if self.has(Flaw::SwapsSymbols) { 0 } else { ALIVE };
        let (columns, rows) = if is_swapped { (height, width) } else { (width, height) };
        let shows_alive = |column: usize, row: usize| {
            let at = if is_swapped { self.index(row, column) } else { self.index(column, row) };
            self.cells[at] == shown_as_alive
        };
        let printed = (0..rows).flat_map(|row| (0..columns).map(move |x| shows_alive(x, row)));
        boards.size.width() == columns && boards.board(index).eq(printed)
    }

    pub fn step(&mut self) {
        for ((seen, cell), visible) in self.seen.iter_mut().zip(&self.cells).zip(&self.visible) {
            *seen = cell & visible;
        }
        self.refresh_images();
        let is_reused = self.has(Flaw::ReusesArray) && self.generation > 0;
        let is_in_place = self.has(Flaw::InPlaceByRows) || self.has(Flaw::InPlaceByColumns);
        let changed =
            if is_in_place || is_reused { self.step_in_place() } else { self.step_at_once() };
        self.is_still = !changed;
        self.generation += 1;
        self.work += self.cells.len() as u64;
    }

    fn refresh_images(&mut self) {
        for &(image, cell) in &self.images {
            self.seen[image] = self.seen[cell];
        }
    }

    /// Steps as a right program does, and says whether any cell changed. Each loop is simple enough
    /// to be vectorised.
    fn step_at_once(&mut self) -> bool {
        let first = self.index(0, 0);
        let span = first..self.cells.len() - first;
        self.arrangements.fill(0);
        for (bit, from) in self.neighbours(first).into_iter().filter(|&(bit, _)| bit != 0) {
            let arrangements = self.arrangements[span.clone()].iter_mut();
            for (arrangement, seen) in arrangements.zip(&self.seen[from..]) {
                *arrangement |= seen & bit;
            }
        }
        let counts_self = u8::from(self.has(Flaw::CountsSelf));
        for ((next, &cell), seen) in self.arrangements.iter_mut().zip(&self.cells).zip(&self.seen) {
            *next = self.table.next(cell, seen & counts_self, *next);
        }
        let mut changes = 0;
        let cells = self.cells.iter_mut().zip(&self.arrangements);
        let masks = self.updated.iter().zip(&self.kept);
        for ((cell, next), (updated, kept)) in cells.zip(masks) {
            let next = (next & updated) | (*cell & kept);
            changes |= next ^ *cell;
            *cell = next;
        }
        changes != 0
    }

    /// Changes each cell as soon as its neighbours are counted, and says whether any changed.
    fn step_in_place(&mut self) -> bool {
        let first = self.index(0, 0);
        let neighbours = self.neighbours(first);
        let counts_self = u8::from(self.has(Flaw::CountsSelf));
        // Each loop has a length, and a distance in `cells` from one turn to the next.
        let over_rows = (self.size.height(), self.index(0, 1) - first);
        let over_columns = (self.size.width(), 1);
        let [(lines, across), (length, along)] = match self.has(Flaw::InPlaceByColumns) {
            true => [over_columns, over_rows],
            false => [over_rows, over_columns],
        };
        let mut changed = false;
        for line in 0..lines {
            for place in 0..length {
                let shift = line * across + place * along;
                let at = first + shift;
                let mut arrangement = 0;
                for (bit, from) in neighbours {
                    arrangement |= self.seen[from + shift] & bit;
                }
                let next =
                    self.table.next(self.cells[at], self.seen[at] & counts_self, arrangement);
                // In place, a cell that the loops leave out can only stay as it is.
                if next == self.cells[at] || self.updated[at] == 0 {
                    continue;
                }
                self.cells[at] = next;
                self.seen[at] = next & self.visible[at];
                changed = true;
                let is_on_edge = [0, lines - 1].contains(&line) || [0, length - 1].contains(&place);
                if is_on_edge {
                    self.refresh_images();
                }
            }
        }
        changed
    }

    /// The bit, if it is counted, and the index of each neighbour of the cell at `at`.
    fn neighbours(&self, at: usize) -> [(u8, usize); 8] {
        let stride = self.size.width() as i64 + 2;
        std::array::from_fn(|i| {
            let Point { x, y } = NEIGHBOURS[i];
            (self.counted & (1 << i), (at as i64 + y * stride + x) as usize)
        })
    }

    /// The generation that it really prints, when it means to print `meant`.
    fn generation_printed(&self, meant: u64, every: u64) -> u64 {
        let shifted = |flaw: &Flaw| match *flaw {
            Flaw::Late(by) => meant.checked_add_signed(by),
            Flaw::Stride(by) => Some((meant / every).saturating_mul(every.checked_add_signed(by)?)),
            Flaw::CountsFromZero => Some(meant - every + 1),
            _ => None,
        };
        if meant == 0 { 0 } else { self.flaws.iter().find_map(shifted).unwrap_or(meant) }
    }

    /// Sets up the masks of a flaw.
    fn take_on(&mut self, flaw: Flaw) {
        let width = self.size.width();
        let height = self.size.height();
        let on = |axes, in_row: bool, in_column: bool| {
            (in_row && axes != Axes::Columns) || (in_column && axes != Axes::Rows)
        };
        match flaw {
            Flaw::Wraps(axes) => self.wrap(|x, y| match axes {
                Axes::Both => true,
                Axes::Rows => (0..width as i64).contains(&x),
                Axes::Columns => (0..height as i64).contains(&y),
            }),
            Flaw::WrapsNegativeIndices => self.wrap(|x, y| x < width as i64 && y < height as i64),
            Flaw::SkipsBorder { first_too, clears } => {
                for at in self.border(|x, y| x + 1 == width || y + 1 == height || first_too) {
                    self.updated[at] = 0;
                    self.kept[at] = if clears { 0 } else { ALIVE };
                }
            }
            Flaw::IgnoresFirst(axes) => self.hide(|x, y| on(axes, y == 0, x == 0)),
            Flaw::IgnoresLast => self.hide(|x, y| x + 1 == width || y + 1 == height),
            Flaw::ShortLoops(axes) => self.leave_out(|to| on(axes, to.y == 1, to.x == 1)),
            Flaw::OnlyDiagonals => self.leave_out(|to| to.x == 0 || to.y == 0),
            Flaw::NoDiagonals => self.leave_out(|to| to.x != 0 && to.y != 0),
            _ => {}
        }
    }

    /// Joins the edges at the places in the margin that are chosen.
    fn wrap(&mut self, is_chosen: impl Fn(i64, i64) -> bool) {
        let board = self.size.rect();
        let margin = board.grown(1).sides().into_iter().flat_map(|side| side.points());
        for Point { x, y } in margin.filter(|place| is_chosen(place.x, place.y)) {
            let cell =
                self.index(x.rem_euclid(board.width) as usize, y.rem_euclid(board.height) as usize);
            let image = (y + 1) * (board.width + 2) + x + 1;
            self.images.push((image as usize, cell));
        }
    }

    /// Hides the chosen cells of the border from the neighbour count.
    fn hide(&mut self, is_chosen: impl Fn(usize, usize) -> bool) {
        for at in self.border(is_chosen) {
            self.visible[at] = 0;
        }
    }

    /// Stops counting the neighbours in the chosen directions.
    fn leave_out(&mut self, is_chosen: impl Fn(Point) -> bool) {
        for (bit, direction) in NEIGHBOURS.into_iter().enumerate() {
            if is_chosen(direction) {
                self.counted &= !(1 << bit);
            }
        }
    }

    /// The indices of those outermost cells that are chosen.
    fn border(&self, is_chosen: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let cells = self.size.rect().sides().into_iter().flat_map(|side| side.points());
        let cells = cells.map(|cell| (cell.x as usize, cell.y as usize));
        cells.filter(|&(x, y)| is_chosen(x, y)).map(|(x, y)| self.index(x, y)).collect()
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaws.contains(&flaw)
    }

    fn index(&self, x: usize, y: usize) -> usize {
        (y + 1) * (self.size.width() + 2) + x + 1
    }
}
