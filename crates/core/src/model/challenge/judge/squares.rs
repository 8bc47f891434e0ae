//! The goals that are about particular squares.

use super::{AFTERMATH, Ruling, Trial};
use crate::{
    life::{Cells, Error, Point, Rect, number::counted},
    model::Snapshot,
};

impl Trial<'_> {
    /// Whether the targets are all taken at once, in some generation up to `last`.
    pub(super) async fn fills(&self, last: u64, targets: &[Point]) -> Result<Ruling, Error> {
        let empty_ones = |now: &Snapshot| -> Cells {
            targets.iter().copied().filter(|&cell| now.state(cell) == 0).collect()
        };
        // The first generation that takes the most targets, and those that it leaves empty.
        let mut best_at = last;
        let mut left_empty: Cells = targets.iter().copied().collect();
        let rings = left_empty.population();
        let is_decided = |at, now: &Snapshot| {
            let empty = empty_ones(now);
            if at > 0 && empty.population() < left_empty.population() {
                best_at = at;
                left_empty = empty;
            }
            left_empty.is_empty() || now.population() == 0
        };
        let decided = self.first(last, is_decided).await?;

        let taken = rings - left_empty.population();
        if taken == rings {
            Ok(Ruling::met(best_at))
        } else if taken > 0 {
            let why = format!("This was the nearest, with {taken} of the {rings} rings taken");
            Ok(Ruling::blamed(best_at, why, left_empty))
        } else if let Some((died_at, _)) = decided {
            Ok(Ruling::missed(died_at, "Everything died out, and nothing reached a ring"))
        } else {
            Ok(Ruling::blamed(last, "Nothing reached a ring in time", left_empty))
        }
    }

    /// Whether the targets are empty in every generation from `from` to `last`.
    pub(super) async fn keeps_clear(
        &self,
        from: u64,
        last: u64,
        targets: &[Point],
    ) -> Result<Ruling, Error> {
        let taken = |now: &Snapshot| -> Cells {
            targets.iter().copied().filter(|&cell| now.state(cell) != 0).collect()
        };
        let is_broken = |at, now: &Snapshot| at >= from && !taken(now).is_empty();
        Ok(match self.first(last, is_broken).await? {
            Some((at, now)) => {
                Ruling::blamed(at, "The squares marked in red should have been empty", taken(&now))
            }
            None => Ruling::met(last),
        })
    }

    pub(super) async fn stays_still(&self) -> Result<Ruling, Error> {
        let before = self.start.cells(Rect::PLANE)?;
        let after = self.cells_after(1).await?;
        let died = before.unlike(&after);
        let born = after.outside(&before);
        let why = match (died.is_empty(), born.is_empty()) {
            (true, true) => return Ok(Ruling::met(AFTERMATH)),
            (false, true) => "The cells marked in red died. Each needs two or three neighbours",
            (true, false) => {
                "The squares marked in red had exactly three neighbours, and were born"
            }
            (false, false) => "It changed: the squares marked in red died or were born",
        };
        Ok(Ruling::blamed(1, why, died.over(&born)))
    }

    /// Whether the board is exactly `picture` in generation `at`.
    pub(super) async fn becomes(&self, at: u64, picture: &[Point]) -> Result<Ruling, Error> {
        let wanted: Cells = picture.iter().copied().collect();
        let (_, board) = self.first(at, |now, _| now == at).await?.expect("it gets that far");
        let cells = board.cells(Rect::PLANE)?;
        let missing = wanted.outside(&cells);
        let extra = cells.outside(&wanted);

        let lacks = format!("The picture lacks {}", counted(missing.population(), "cell"));
        let surplus = format!("{} too many", counted(extra.population(), "cell"));
        let why = match (missing.is_empty(), extra.is_empty()) {
            (true, true) => return Ok(Ruling::met(at)),
            (false, true) => lacks,
            (true, false) => format!("The picture is all there, but with {surplus}"),
            (false, false) => format!("{lacks}, and the board has {surplus}"),
        };
        Ok(Ruling::blamed(at, why, missing.over(&extra)))
    }
}
