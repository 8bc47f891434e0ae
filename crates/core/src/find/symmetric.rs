//! The symmetries that an oscillator or a spaceship can be asked to have.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::life::{Cells, Point, Rect};

/// A symmetry about the middle of the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetric {
    /// `C1`: none is asked for.
    #[default]
    None,
    /// `D2|`: the left half mirrors the right.
    LeftRight,
    /// `D2-`: the top half mirrors the bottom.
    TopBottom,
    /// `D2\`: a mirror from the top left to the bottom right.
    Diagonal,
    /// `D2/`: a mirror from the bottom left to the top right.
    OtherDiagonal,
    /// `C2`: the same after a half turn.
    HalfTurn,
    /// `C4`: the same after a quarter turn.
    QuarterTurn,
    /// `D4+`: both the upright and the level mirror.
    BothAxes,
    /// `D4X`: both diagonal mirrors.
    BothDiagonals,
    /// `D8`: every turn and mirror of a square.
    Full,
}

/// One of the eight ways to turn or reflect the plane about (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub swaps_axes: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Orientation {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { swaps_axes: n & 4 != 0, flips_x: n & 2 != 0, flips_y: n & 1 != 0 })
    }

    pub fn apply(self, point: Point) -> Point {
        let Point { x, y } = if self.swaps_axes { Point::new(point.y, point.x) } else { point };
        Point::new(if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }

    pub fn apply_to_all(self, cells: &Cells) -> Cells {
        cells.iter().map(|(cell, _)| self.apply(cell)).collect()
    }

    /// Where `cell` goes when `region` is turned about its middle.
    pub fn apply_within(self, region: Rect, cell: Point) -> Point {
        // The middle may lie between cells, so distances from it are counted in half cells.
        let last = Point::new(region.width - 1, region.height - 1);
        let offset = cell - region.top_left();
        let doubled = self.apply(offset + offset - last) + last;
        region.top_left() + Point::new(doubled.x / 2, doubled.y / 2)
    }
}

/// What a symmetry's name says about one side of the box.
enum Parity {
    /// The middle is a cell.
    Odd,
    /// The middle lies between two cells.
    Even,
    Any,
}

impl Parity {
    /// The longest side of this parity that is no longer than `side`.
    fn trim(self, side: i64) -> i64 {
        let is_even = side % 2 == 0;
        match self {
            Self::Odd if is_even => side - 1,
            Self::Even if !is_even => side - 1,
            _ => side,
        }
    }
}

impl Symmetric {
    pub const ALL: [Self; 10] = [
        Self::None,
        Self::LeftRight,
        Self::TopBottom,
        Self::Diagonal,
        Self::OtherDiagonal,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::BothAxes,
        Self::BothDiagonals,
        Self::Full,
    ];

    /// The orientations in which a pattern with this symmetry looks the same.
    pub(super) fn orientations(self) -> impl Iterator<Item = Orientation> {
        Orientation::all().filter(move |&Orientation { swaps_axes, flips_x, flips_y }| {
            let flips_both_or_neither = flips_x == flips_y;
            match self {
                Self::None => !swaps_axes && !flips_x && !flips_y,
                Self::LeftRight => !swaps_axes && !flips_y,
                Self::TopBottom => !swaps_axes && !flips_x,
                Self::Diagonal => !flips_x && !flips_y,
                Self::OtherDiagonal => flips_both_or_neither && swaps_axes == flips_x,
                Self::HalfTurn => !swaps_axes && flips_both_or_neither,
                Self::QuarterTurn => swaps_axes != flips_both_or_neither,
                Self::BothAxes => !swaps_axes,
                Self::BothDiagonals => flips_both_or_neither,
                Self::Full => true,
            }
        })
    }

    /// Reads a symmetry's name, or Catagolue's name for it. Catagolue's also says whether the middle
    /// is a cell or lies between cells, so a row or a column of `region` may have to be dropped.
    pub(crate) fn read(text: &str, region: Rect, shift: Point) -> Result<(Self, Rect), String> {
        use Parity::{Any, Even, Odd};
        let moves_up_or_down = shift.y != 0;
        let (symmetric, width, height) = match text.trim().to_ascii_uppercase().as_str() {
            "C2_1" => (Self::HalfTurn, Odd, Odd),
            "C2_2" => (Self::HalfTurn, Even, Odd),
            "C2_4" => (Self::HalfTurn, Even, Even),
            "C4_1" => (Self::QuarterTurn, Odd, Odd),
            "C4_4" => (Self::QuarterTurn, Even, Even),
            "D2_+1" if moves_up_or_down => (Self::LeftRight, Odd, Any),
            "D2_+2" if moves_up_or_down => (Self::LeftRight, Even, Any),
            "D2_+1" => (Self::TopBottom, Any, Odd),
            "D2_+2" => (Self::TopBottom, Any, Even),
            "D2_X" if shift.x != shift.y => (Self::OtherDiagonal, Any, Any),
            "D2_X" => (Self::Diagonal, Any, Any),
            "D4_+1" => (Self::BothAxes, Odd, Odd),
            "D4_+2" => (Self::BothAxes, Even, Odd),
            "D4_+4" => (Self::BothAxes, Even, Even),
            "D4_X1" => (Self::BothDiagonals, Odd, Odd),
            "D4_X4" => (Self::BothDiagonals, Even, Even),
            "D8_1" => (Self::Full, Odd, Odd),
            "D8_4" => (Self::Full, Even, Even),
            _ => (text.parse()?, Any, Any),
        };
        let width = width.trim(region.width);
        let height = height.trim(region.height);
        Ok((symmetric, Rect { width, height, ..region }))
    }

    /// Whether only a square box has this symmetry.
    pub fn needs_a_square(self) -> bool {
        self.orientations().any(|orientation| orientation.swaps_axes)
    }

    /// Whether something with this symmetry can move by `shift`.
    pub fn keeps(self, shift: Point) -> bool {
        self.orientations().all(|orientation| orientation.apply(shift) == shift)
    }
}

impl fmt::Display for Symmetric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "C1",
            Self::LeftRight => "D2|",
            Self::TopBottom => "D2-",
            Self::Diagonal => "D2\\",
            Self::OtherDiagonal => "D2/",
            Self::HalfTurn => "C2",
            Self::QuarterTurn => "C4",
            Self::BothAxes => "D4+",
            Self::BothDiagonals => "D4X",
            Self::Full => "D8",
        })
    }
}

impl FromStr for Symmetric {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |it: &Self| it.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(|it| it.to_string()).join(" ");
            format!("{text:?} is no symmetry: use one of {names}, or Catagolue's name, as in D2_+1")
        })
    }
}
