//! A hash set that gives each distinct key a number, and that threads add to without locks.
//!
//! ```text
//! slots    | 0 | hash, 2 | 0 | 0 | hash, 1 | hash, 3 | 0 |     open addressing, linear probing
//! entries  | zeros | key, notes | key, notes | key, notes | ...     in order of arrival
//! ```
//!
//! An entry is written before its slot is claimed, and its key never changes. Entries that arrive
//! together are used together, so they share cache lines. Slots are in the order of their hashes,
//! so growing is one pass that reads no entry. Number 0 is the key of zeros, which has no slot.

use std::{
    ops::Range,
    sync::atomic::{
        AtomicU64, AtomicUsize,
        Ordering::{AcqRel, Acquire, Relaxed},
    },
};

use super::words::{Words, prefetch};
use crate::life::Watch;

const SLOTS_PER_ENTRY: usize = 2;
/// Threads take this many numbers at a time, so that they seldom write to the same cache line.
const BATCH: usize = 64;
/// Numbers fit 31 bits, with some to spare for marks.
const MAX_CAPACITY: usize = (1 << 31) - 16;

/// Each entry has `SIZE` words, of which the first `KEY` are its key.
#[derive(Debug)]
pub struct Table<const KEY: usize, const SIZE: usize> {
    slots: Words,
    entries: Words,
    capacity: usize,
    taken: Count,
}

/// On a cache line of its own, because the fields beside it are read for every search.
#[derive(Debug)]
#[repr(align(128))]
struct Count(AtomicUsize);

/// Numbers that one thread has taken and not yet used.
pub type Spare = Range<u32>;

impl<const KEY: usize, const SIZE: usize> Table<KEY, SIZE> {
    /// The memory that each unit of capacity takes.
    pub const ENTRY_BYTES: usize = (SIZE + SLOTS_PER_ENTRY) * size_of::<u64>();

    pub fn new() -> Option<Self> {
        let capacity = 4 * BATCH;
        Some(Self {
            slots: Words::zeroed(capacity * SLOTS_PER_ENTRY)?,
            entries: Words::zeroed(capacity * SIZE)?,
            capacity,
            taken: Count(1.into()),
        })
    }

    pub fn len(&self) -> usize {
        self.taken.0.load(Relaxed)
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn is_full(&self) -> bool {
        self.len() + BATCH > self.capacity
    }

    #[inline(always)]
    pub fn entry(&self, number: u32) -> &[AtomicU64; SIZE] {
        &self.entries.as_chunks().0[number as usize]
    }

    #[inline(always)]
    pub fn key(&self, number: u32) -> [u64; KEY] {
        let entry = self.entry(number);
        std::array::from_fn(|i| entry[i].load(Relaxed))
    }

    /// Hashes `key` and starts loading its slot.
    #[inline(always)]
    pub fn prepare(&self, key: &[u64; KEY]) -> u32 {
        let mut salt = GOLDEN_RATIO;
        let mut sum = 0u64;
        for &[a, b] in key.as_chunks().0 {
            salt = salt.wrapping_mul(GOLDEN_RATIO);
            let product = u128::from(a ^ salt) * u128::from(b ^ salt.rotate_left(29));
            sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        let hash = (sum.wrapping_mul(GOLDEN_RATIO) >> 32) as u32;
        prefetch(&self.slots[home(hash, &self.slots)]);
        hash
    }

    /// Starts loading the entry that a search for `hash` is likely to find.
    #[inline(always)]
    pub fn anticipate(&self, hash: u32) {
        let slot = self.slots[home(hash, &self.slots)].load(Relaxed);
        prefetch(&self.entry(if (slot >> 32) as u32 == hash { slot as u32 } else { 0 })[0]);
    }

    /// The number of `key`, which is added if it is new. `None` if the table is full.
    #[inline(always)]
    pub fn intern(&self, key: &[u64; KEY], hash: u32, spare: &mut Spare) -> Option<u32> {
        if key.iter().fold(0, |all, word| all | word) == 0 {
            return Some(0);
        }
        let slots = &*self.slots;
        let mut place = home(hash, slots);
        loop {
            let slot = slots[place].load(Acquire);
            if slot == 0 {
                if spare.start == spare.end {
                    *spare = self.take_batch()?;
                }
                let number = spare.start;
                self.entry(number).iter().zip(key).for_each(|(to, &word)| to.store(word, Relaxed));
                let slot = u64::from(hash) << 32 | u64::from(number);
                if slots[place].compare_exchange(0, slot, AcqRel, Relaxed).is_ok() {
                    return spare.next();
                }
            } else if (slot >> 32) as u32 == hash && self.holds(slot as u32, key) {
                return Some(slot as u32);
            } else {
                place = following(place, slots);
            }
        }
    }

    #[inline(always)]
    fn holds(&self, number: u32, key: &[u64; KEY]) -> bool {
        let words = self.entry(number).iter().zip(key);
        words.fold(0, |differences, (held, word)| differences | held.load(Relaxed) ^ word) == 0
    }

    #[cold]
    fn take_batch(&self) -> Option<Spare> {
        let more = |taken| Some(taken + BATCH).filter(|&end| end <= self.capacity);
        let start = self.taken.0.fetch_update(Relaxed, Relaxed, more).ok()?;
        Some(start as u32..(start + BATCH) as u32)
    }

    /// Makes room for `capacity` entries, in a table that will never hold more than `most`.
    /// `None` if the system has no room or the watch is cancelled; the table is then as it was.
    pub fn grow(&mut self, capacity: usize, most: usize, watch: &Watch) -> Option<()> {
        if capacity > MAX_CAPACITY {
            return None;
        }
        if capacity * SIZE > self.entries.len() {
            // Untouched pages are free, so reserving far ahead saves all but a little copying.
            let ladder = std::iter::successors(Some(most.min(MAX_CAPACITY)), |n| Some(n / 64));
            let ample = ladder.take_while(|&n| n >= capacity).last().unwrap_or(capacity);
            let entries = Words::zeroed(ample * SIZE).or_else(|| Words::zeroed(capacity * SIZE))?;
            let used = &self.entries[..self.len() * SIZE];
            entries.iter().zip(used).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
            self.entries = entries;
        }
        let grown = Words::zeroed(capacity * SLOTS_PER_ENTRY)?;
        let slots = &*grown;
        for block in self.slots.chunks(1 << 16) {
            watch.check().ok()?;
            for slot in block.iter().map(|slot| slot.load(Relaxed)).filter(|&slot| slot != 0) {
                let mut place = home((slot >> 32) as u32, slots);
                while slots[place].load(Relaxed) != 0 {
                    place = following(place, slots);
                }
                slots[place].store(slot, Relaxed);
            }
        }
        (self.slots, self.capacity) = (grown, capacity);
        Some(())
    }
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
fn home(hash: u32, slots: &[AtomicU64]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

#[inline(always)]
fn following(place: usize, slots: &[AtomicU64]) -> usize {
    if place + 1 == slots.len() { 0 } else { place + 1 }
}
