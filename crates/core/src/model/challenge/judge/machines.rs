//! The goals that are about gliders, and about the parts that handle them.

use super::{Ruling, Trial};
use crate::{
    life::{Cells, Error, Point, Rect, number::counted},
    model::{
        Snapshot,
        challenge::gliders::{Glider, gliders_in, in_half_cells},
    },
};

/// A glider flies over a cell if its lane is within this many half cells of it. Those are the four
/// lanes on which one of the glider's cells lands on it.
const WIDEST_MISS: i64 = 3;
/// Anything that mends itself does so within this many generations.
const TIME_TO_MEND: u64 = 120;
/// A crash is shown this many generations after it began, when there is something to see.
const CRASH_SHOWS_AFTER: u64 = 4;
/// The cells that are this near to where a glider was last seen count as its wreck.
const WRECK_MARGIN: i64 = 2;

/// Something that the player has placed, which has to keep coming back.
struct Watched {
    name: String,
    cells: Cells,
    period: u64,
    /// The last generation in which all of its cells were alive.
    whole_at: u64,
}

impl Trial<'_> {
    /// Whether `wanted` gliders fly over `ring` by the generation `last`.
    pub(super) async fn delivers(
        &self,
        last: u64,
        wanted: u64,
        ring: Point,
    ) -> Result<Ruling, Error> {
        let is_over_the_ring = |glider: &Glider| {
            let miss = glider.lane.distance_aside(in_half_cells(ring));
            miss <= WIDEST_MISS && glider.square().contains(ring)
        };
        let mut delivered = 0;
        let mut was_covered = false;
        let mut last_seen = None;
        let is_done = |at, now: &Snapshot| {
            let gliders = gliders_in(&now.cells(Rect::PLANE).unwrap_or_default());
            let is_covered = gliders.iter().any(is_over_the_ring);
            if is_covered && !was_covered {
                delivered += 1;
            }
            was_covered = is_covered;
            if let Some(&glider) = gliders.first() {
                last_seen = Some((at, glider));
            }
            delivered == wanted
        };
        if let Some((at, _)) = self.first(last, is_done).await? {
            return Ok(Ruling::met(at));
        }

        let the_ring = Cells::from_iter([ring]);
        if delivered > 0 {
            let only = counted(delivered, "glider");
            let why = format!("Only {only} flew over this ring, and it needs {wanted}");
            return Ok(Ruling::blamed(last, why, the_ring));
        }
        // A stream has gaps, so only a single glider can be said to be lost.
        if let Some((at, glider)) = last_seen
            && at < last
            && wanted == 1
        {
            let shows_at = at + CRASH_SHOWS_AFTER;
            let crash_site = glider.square().grown(WRECK_MARGIN);
            let wreck = self.cells_after(shows_at).await?.clipped(crash_site);
            let why = "The last glider crashed here, before it reached its ring";
            return Ok(Ruling::blamed(shows_at, why, wreck));
        }
        let why = "No glider flew over this ring in time. The dotted lines show where they went";
        Ok(Ruling::blamed(last, why, the_ring))
    }

    /// Whether each thing that the player has placed always mends itself, up to the generation `last`.
    pub(super) async fn stays_intact(&self, last: u64) -> Result<Ruling, Error> {
        let mut watched = self.things_placed();
        let mut wrecked = None;
        let is_wrecked = |at: u64, now: &Snapshot| {
            for thing in &mut watched {
                if thing.cells.iter().all(|(cell, _)| now.state(cell) != 0) {
                    thing.whole_at = at;
                }
            }
            wrecked = watched.iter().position(|thing| at - thing.whole_at >= TIME_TO_MEND);
            wrecked.is_some()
        };
        self.first(last, is_wrecked).await?;
        let Some(index) = wrecked else { return Ok(Ruling::met(last)) };

        let thing = &watched[index];
        let shows_at = thing.whole_at + thing.period.max(CRASH_SHOWS_AFTER);
        let lost = thing.cells.outside(&self.cells_after(shows_at).await?);
        let why = format!("Your {} is damaged here, and never mends", thing.name);
        Ok(Ruling::blamed(shows_at, why, lost))
    }

    /// Each of the player's parts, or else the whole drawing.
    fn things_placed(&self) -> Vec<Watched> {
        if !self.challenge.has_parts() {
            let cells = self.drawn.clone();
            return vec![Watched { name: "drawing".into(), cells, period: 1, whole_at: 0 }];
        }
        let pieces = self.challenge.pieces(&self.drawn).into_iter();
        pieces
            .map(|piece| Watched {
                name: piece.part.name.to_lowercase(),
                cells: piece.cells,
                period: piece.part.period,
                whole_at: 0,
            })
            .collect()
    }
}
