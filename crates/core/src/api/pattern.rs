//! The library's main type.

use std::{fmt, str::FromStr};

use super::{Census, Error, Rule, Verdict};
use crate::{
    formats::{self, LaterPaste},
    library,
    life::{
        self, Cells, EngineOptions, Point, Progress, Rect, Strip, Universe, census::census,
        job::finish, search::soup_pattern,
    },
    model::{Notes, Setup, Snapshot},
};

/// Cells under a rule, at a generation: on the open plane, or on the board that their file gives.
///
/// x grows rightwards and y downwards. State 0 is dead and 1 alive. A clone is cheap, and shares
/// memory with the original until one of them changes. The default is an empty plane under Life.
///
/// ```
/// # use lifelab_core::api as lifelab;
/// use lifelab::{Format, Pattern};
///
/// let mut glider: Pattern = "x = 3, y = 3\nbo$2bo$3o!".parse()?;
/// let start = glider.bounds().unwrap();
/// glider.advance(4_000_000_000)?;
/// assert_eq!(glider.bounds().unwrap().x, start.x + 1_000_000_000);
/// assert!(glider.write(Format::Rle)?.ends_with("bo$2bo$3o!\n"));
/// # Ok::<(), lifelab::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(super) universe: Universe,
    notes: Notes,
}

/// A cell that is not dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Its column.
    pub x: i64,
    /// Its row.
    pub y: i64,
    /// 1 is alive. Some rules have more.
    pub state: u8,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

/// The formats that [`Pattern::write`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding. It keeps everything.
    Rle,
    /// Rows of `.` and `O`, as in a `.cells` file. It keeps only live cells and comments.
    Plaintext,
    /// A line of coordinates for each live cell.
    Life106,
    /// Golly's tree, which keeps everything, and suits patterns too large for the others.
    Macrocell,
}

impl Pattern {
    /// Reads a file's content, in any format that Lifelab opens, gzipped or not. Text can also be
    /// [parsed](str::parse). The rule is Life unless the file says otherwise.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::of(formats::read(bytes).map_err(Error::new)?.pattern)
    }

    /// One of the patterns that `lifelab patterns` lists.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::of(library::find(name).map_err(Error::new)?.pattern.clone())
    }

    /// The 16x16 soup that Catagolue and `lifelab search` know by this name, under Life. A name
    /// that ends in a symmetry, as in `k_abc/D8_1`, gives that symmetric soup.
    ///
    /// ```
    /// # use lifelab_core::api as lifelab;
    /// let census = lifelab::Pattern::soup("k_lifelab4").census(10_000)?;
    /// let names: Vec<_> = census.objects().iter().filter_map(|object| object.name()).collect();
    /// assert_eq!(names, ["Boat", "Pond"]);
    /// # Ok::<(), lifelab::Error>(())
    /// ```
    pub fn soup(name: &str) -> Self {
        Self::of(soup_pattern(name)).expect("a soup is within every limit")
    }

    pub(super) fn of(pattern: life::Pattern) -> Result<Self, Error> {
        let start = Setup::default().build(Some(pattern)).map_err(Error::new)?;
        let Snapshot::Cells(universe) = start.snapshot else {
            return Err(Error::new("wanderers follow no rule, so only the program runs them"));
        };
        Ok(Self { universe, notes: start.notes })
    }

    /// The pattern as a file's text. Fails if it is too large for the format.
    pub fn write(&self, format: Format) -> Result<String, Error> {
        let format = match format {
            Format::Rle => formats::Format::Rle,
            Format::Plaintext => formats::Format::Cells,
            Format::Life106 => formats::Format::Life106,
            Format::Macrocell => formats::Format::Macrocell,
        };
        let pattern = Snapshot::Cells(self.universe.clone()).to_pattern(&self.notes);
        let mut text = Vec::new();
        formats::write(&pattern, format, &mut text).map_err(Error::new)?;
        String::from_utf8(text).map_err(Error::new)
    }

    /// The rule that it follows.
    pub fn rule(&self) -> Rule {
        Rule(self.universe.rule())
    }

    /// Follows another rule from now on. Cells in states that it lacks are dropped.
    ///
    /// ```
    /// # use lifelab_core::api as lifelab;
    /// let mut pair: lifelab::Pattern = "2o!".parse()?;
    /// pair.set_rule(&"B2/S".parse()?)?;
    /// pair.advance(1)?;
    /// assert_eq!(pair.population(), 4);
    /// # Ok::<(), lifelab::Error>(())
    /// ```
    pub fn set_rule(&mut self, rule: &Rule) -> Result<(), Error> {
        let converted =
            self.universe.converted(rule.0.clone(), self.universe.topology(), Point::ZERO);
        self.universe = converted.map_err(Error::new)?;
        Ok(())
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u128 {
        self.universe.population()
    }

    /// The smallest rectangle that holds the cells that are not dead, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let Rect { x, y, width, height } = self.universe.bounds()?;
        Some(Bounds { x, y, width: width as u64, height: height as u64 })
    }

    /// The state of one cell. Beyond the board or the plane it is 0.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        let cell = Point::new(x, y);
        if self.universe.topology().extent().contains(cell) { self.universe.state(cell) } else { 0 }
    }

    /// Sets one cell. Fails if it is beyond the board or the plane, or the rule lacks the state.
    ///
    /// ```
    /// # use lifelab_core::api as lifelab;
    /// let mut blinker = lifelab::Pattern::default();
    /// for x in -1..=1 {
    ///     blinker.set_state(x, 0, 1)?;
    /// }
    /// blinker.advance(1)?;
    /// let cells: Vec<_> = blinker.cells()?.map(|cell| (cell.x, cell.y)).collect();
    /// assert_eq!(cells, [(0, -1), (0, 0), (0, 1)]);
    /// assert!(blinker.set_state(0, 0, 2).is_err() && blinker.set_state(i64::MAX, 0, 1).is_err());
    /// # Ok::<(), lifelab::Error>(())
    /// ```
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        let cell = Point::new(x, y);
        let rule = self.rule();
        if !self.universe.topology().extent().contains(cell) {
            Err(Error::new(format_args!("the cell at x = {x}, y = {y} is beyond the edge")))
        } else if usize::from(state) >= rule.states() {
            Err(Error::new(format_args!("{rule} has no state {state}")))
        } else {
            self.universe.paint([Strip::single(cell, state)]).map_err(Error::new)
        }
    }

    /// The cells that are not dead, row by row. Fails if there are too many to list. Five million
    /// can always be listed.
    pub fn cells(&self) -> Result<impl Iterator<Item = Cell> + use<>, Error> {
        self.cells_of(Some(Rect::PLANE))
    }

    /// Like [`Self::cells`], within a rectangle. It costs no more than the rectangle does, however
    /// large the pattern is.
    ///
    /// ```
    /// # use lifelab_core::api as lifelab;
    /// use lifelab::{Bounds, Pattern};
    ///
    /// let mut gun = Pattern::built_in("Glider gun")?;
    /// let home = gun.bounds().unwrap();
    /// gun.advance(30 << 40)?;
    /// assert!(gun.cells().is_err());
    /// assert_eq!(gun.cells_in(home)?.count(), 36);
    /// let everywhere = Bounds { x: i64::MIN, y: i64::MIN, width: u64::MAX, height: u64::MAX };
    /// assert_eq!(Pattern::built_in("Block")?.cells_in(everywhere)?.count(), 4);
    /// # Ok::<(), lifelab::Error>(())
    /// ```
    pub fn cells_in(&self, bounds: Bounds) -> Result<impl Iterator<Item = Cell> + use<>, Error> {
        let on_plane = |at: i64| at.clamp(Rect::PLANE.x, Rect::PLANE.right());
        let x = on_plane(bounds.x);
        let y = on_plane(bounds.y);
        let right = on_plane(bounds.x.saturating_add_unsigned(bounds.width));
        let bottom = on_plane(bounds.y.saturating_add_unsigned(bounds.height));
        self.cells_of(Rect::new(x, y, right - x, bottom - y).intersection(Rect::PLANE))
    }

    fn cells_of(&self, region: Option<Rect>) -> Result<impl Iterator<Item = Cell> + use<>, Error> {
        let cells = match region {
            Some(region) => self.universe.cells(region).map_err(Error::new)?,
            None => Cells::default(),
        };
        // The iterator must own the cells, so it cannot be `cells.iter()`. It lists them one place
        // at a time. A place is 64 cells of a row, and has a strip for each state that is there.
        let mut strips_done = 0;
        let places = std::iter::from_fn(move || {
            let strips_left = &cells.strips()[strips_done..];
            let place = strips_left.chunk_by(|a, b| a.x == b.x && a.y == b.y).next()?;
            strips_done += place.len();
            Some(cells_from_left_to_right(place))
        });
        Ok(places.flatten())
    }

    /// Runs the pattern on, by stepping or by HashLife, whichever proves faster. It uses every core
    /// if that helps. If the pattern reaches a limit, it stays at some generation on the way.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.check_no_paste_within(generations)?;
        let options = EngineOptions::default();
        self.universe.advance(generations, options, &Progress::default()).map_err(Error::new)
    }

    /// Says what the pattern is, by running a copy for at most `max_generations`. Under History and
    /// Super the verdict is about the live cells, whatever marks they leave.
    ///
    /// ```
    /// # use lifelab_core::api as lifelab;
    /// use lifelab::{Kind, Pattern};
    ///
    /// let free: Pattern = "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!".parse()?;
    /// assert_eq!(free.identify(100)?.kind(), Kind::Spaceship);
    /// let mut blocked = free.clone();
    /// let boundary = 6;
    /// blocked.set_state(3, 4, boundary)?;
    /// assert_eq!(blocked.identify(100)?.kind(), Kind::Dies);
    /// # Ok::<(), lifelab::Error>(())
    /// ```
    pub fn identify(&self, max_generations: u64) -> Result<Verdict, Error> {
        self.check_no_paste_within(max_generations)?;
        let verdict = finish(life::identify(&self.universe, max_generations, &Progress::default()));
        Ok(Verdict::new(verdict.map_err(Error::new)?, &self.universe.rule()))
    }

    /// Runs a copy until it settles, for at most `max_generations`, and counts its objects. Fails
    /// for a rule or a size that `lifelab census` refuses.
    pub fn census(&self, max_generations: u64) -> Result<Census, Error> {
        self.check_no_paste_within(max_generations)?;
        let found = finish(census(&self.universe, max_generations, &Progress::default()));
        Ok(Census::new(&found.map_err(Error::new)?))
    }

    /// Refuses a run of `generations` in which the pattern's LifeViewer script would add cells.
    fn check_no_paste_within(&self, generations: u64) -> Result<(), Error> {
        let now = self.generation();
        match LaterPaste::after(&self.notes.comments, now) {
            Some(paste) if paste.generation - now <= generations => Err(Error::new(paste)),
            _ => Ok(()),
        }
    }
}

fn cells_from_left_to_right(strips: &[Strip]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for strip in strips {
        cells.extend(strip.points().map(|Point { x, y }| Cell { x, y, state: strip.state }));
    }
    cells.sort_unstable_by_key(|cell| cell.x);
    cells
}

impl Default for Pattern {
    fn default() -> Self {
        Self::of(life::Pattern::default()).expect("an empty plane is within every limit")
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}

/// Callers may share all of these between threads, so that is part of the promise.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Pattern, Rule, Verdict, Census, Error)>();
};
