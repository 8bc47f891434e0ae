//! A tile: its cells in two phases, their decay and their ages.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    place::{Place, QUAD_ROWS},
    quads::{Change, QUADS},
};
use crate::life::{
    MAX_AGE,
    engine::{
        logic::Sum,
        planes::{Ages, Ink, Vector},
    },
};
use crate::wire;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tile {
    /// The live plane at even and at odd times.
    #[serde(with = "wire::raw")]
    pub phases: [[Vector; QUADS]; 2],
    /// The present decay planes. Dying cells never sleep, so they need no phases.
    #[serde(with = "wire::raw")]
    pub decay: Box<[Vector]>,
    /// The ages when the clock read `aged_at`. `None` means that they were all 1.
    #[serde(with = "wire::raw")]
    pub ages: Option<Arc<[Ages; QUADS]>>,
    pub aged_at: u64,
    /// Where cells have been painted since the last pass. There, the present phase does not follow
    /// from the earlier one.
    pub painted: Change,
    pub place: Place,
}

/// The phase that is the present one at this time.
pub fn phase(clock: u64) -> usize {
    (clock % 2) as usize
}

impl Tile {
    pub fn bytes(decay_planes: usize, keeps_ages: bool) -> usize {
        let ages = if keeps_ages { size_of::<[Ages; QUADS]>() } else { 0 };
        size_of::<Self>() + decay_planes * size_of::<[Vector; QUADS]>() + ages
    }

    /// Makes every live cell's age 1.
    pub fn restart_ages(&mut self, clock: u64) {
        self.ages = None;
        self.aged_at = clock;
    }

    /// Records the `ages` of `quads`, which include all the quads that have cells. With `None`, the
    /// pass did not keep ages, and the old ones are forgotten.
    #[inline(always)]
    pub fn set_ages(&mut self, quads: Range<usize>, ages: Option<&[Ages]>, clock: u64) {
        match ages {
            Some(ages) => {
                let stored = Arc::make_mut(self.ages.get_or_insert_default());
                stored[quads].copy_from_slice(ages);
            }
            None => self.ages = None,
        }
        self.aged_at = clock;
    }

    /// A quad's decay planes.
    #[inline(always)]
    pub fn decay(&self, quad: usize) -> &[Vector] {
        let planes = self.decay.len() / QUADS;
        &self.decay[quad * planes..][..planes]
    }

    /// A quad's cells in any state but 0.
    #[inline(always)]
    pub fn cells(&self, quad: usize, phase: usize) -> Vector {
        self.phases[phase][quad].or_any(self.decay(quad))
    }

    /// A quad's present ages. If it has slept, the cells alive in both phases have aged all the
    /// while, and the others have just been born.
    #[inline(always)]
    pub fn ages(&self, quad: usize, clock: u64) -> Ages {
        let live = self.phases[phase(clock)][quad];
        let mut ages = self.ages.as_ref().map_or_else(|| live.newborn(), |ages| ages[quad]);
        let slept = clock.wrapping_sub(self.aged_at).min(MAX_AGE.into());
        if slept == 0 {
            return ages;
        }
        let still = live.zip(self.phases[1 - phase(clock)][quad], |now, before| now & before);

        // Add `slept` to every age, one binary digit at a time.
        let mut carry = Vector::ZERO;
        for (digit, plane) in ages.iter_mut().enumerate() {
            // The digit of `slept`, copied to all 64 bits.
            let addend = (slept >> digit & 1).wrapping_neg();
            let bits = *plane;
            *plane = bits.zip(carry, |bit, carry| Sum::of_three(bit, addend, carry).ones);
            carry = bits.zip(carry, |bit, carry| Sum::of_three(bit, addend, carry).twos);
        }
        // An age that overflowed stays at the maximum. Only the still cells keep their ages.
        for plane in &mut ages {
            *plane = plane.or_any(&[carry]).zip(still, |saturated, still| saturated & still);
        }
        let newborn = live.zip(still, |live, still| live & !still);
        ages[0] = ages[0].or_any(&[newborn]);
        ages
    }

    /// Works out the present ages of every quad, and stores them.
    pub fn store_ages(&mut self, clock: u64) {
        self.ages = Some(Arc::new(std::array::from_fn(|quad| self.ages(quad, clock))));
        self.aged_at = clock;
    }

    /// Paints the cells of `word` in one row, and says where that changed the tile.
    pub fn paint(
        &mut self,
        row: usize,
        word: u64,
        ink: Ink,
        clock: u64,
        keeps_ages: bool,
    ) -> Change {
        let are_ages_outdated = self.aged_at != clock;
        let needs_first_ages = self.ages.is_none() && ink.age > 1;
        if keeps_ages && (are_ages_outdated || needs_first_ages) {
            self.store_ages(clock);
        }
        let quad = row / QUAD_ROWS;
        let planes = self.decay.len() / QUADS;
        let live = &mut self.phases[phase(clock)][quad];
        let decay = &mut self.decay[quad * planes..][..planes];
        let ages: &mut [Vector] = match &mut self.ages {
            Some(ages) => &mut Arc::make_mut(ages)[quad],
            None => &mut [],
        };
        ink.apply((row % QUAD_ROWS, word), live, decay, ages);
        let change = Change::of(quad, word);
        self.painted.add(change);
        change
    }
}
