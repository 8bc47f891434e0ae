//! A hash set that gives each distinct key a number, and that threads add to without locks.
//!
//! ```text
//! slots    | 0 | hash, 2 | 0 | 0 | hash, 1 | hash, 3 | 0 |     open addressing, linear probing
//! entries  | zeros | key, notes | key, notes | key, notes | ...     in order of arrival
//! ```
//!
//! A slot holds a key's hash in its high half and the key's number in its low half. The number is
//! the index of the key's entry.
//!
//! # Invariants
//!
//! - An entry is written before its slot is claimed, and its key never changes.
//! - Entries are in their order of arrival. Those that arrive together are used together, so they
//!   share cache lines.
//! - Slots are in the order of their hashes, so growing is one pass that reads no entry.
//! - Number 0 is the key that is all zeros. It has no slot.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{
        AtomicU64, AtomicUsize,
        Ordering::{AcqRel, Acquire, Relaxed},
    },
};

use crate::{life::engine::monitor::Monitor, platform::memory::Words};

const SLOTS_PER_ENTRY: usize = 2;
/// A search first *glances* at this many slots, without branching. Only if that fails does it loop.
const GLANCE: usize = 3;
/// Threads take this many numbers at a time, so that they seldom write to the same cache line.
pub const SPARE_NUMBERS: usize = 64;
/// Numbers fit 31 bits, with some left over for marks.
const MAX_CAPACITY: usize = (1 << 31) - 16;
/// The words that growing moves between looks at the clock.
const WORDS_AT_A_TIME: usize = 1 << 16;
/// A block of fewer words has no huge pages, so it is copied to a new one and not extended.
const SMALL_BLOCK: usize = 1 << 18;
const WORDS_PER_CACHE_LINE: usize = 8;
/// 2^64 divided by the golden ratio. Multiplying by it mixes bits well.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each entry has `SIZE` words, of which the first `KEY` are its key.
#[derive(Debug)]
pub struct Table<const KEY: usize, const SIZE: usize> {
    slots: Words,
    entries: Words,
    capacity: usize,
    taken: Count,
}

/// The numbers that have been given out. It has a cache line of its own, because all threads write
/// to it.
#[derive(Debug)]
#[repr(align(128))]
struct Count(AtomicUsize);

impl<const KEY: usize, const SIZE: usize> Table<KEY, SIZE> {
    /// The memory that each unit of capacity takes.
    pub const ENTRY_BYTES: usize = (SIZE + SLOTS_PER_ENTRY) * size_of::<u64>();

    pub fn new() -> Option<Self> {
        let capacity = 4 * SPARE_NUMBERS;
        Some(Self {
            slots: Words::zeroed(capacity * SLOTS_PER_ENTRY)?,
            entries: Words::zeroed(capacity * SIZE)?,
            capacity,
            taken: Count(1.into()),
        })
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_, KEY, SIZE> {
        View { slots: &self.slots, entries: self.entries.as_chunks().0, table: self }
    }

    pub fn len(&self) -> usize {
        self.taken.0.load(Relaxed)
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn is_full(&self) -> bool {
        self.len() + SPARE_NUMBERS > self.capacity
    }

    /// Reserves some numbers for one thread. `None` if the table is full.
    #[cold]
    fn take_numbers(&self) -> Option<Range<u32>> {
        let more = |taken| Some(taken + SPARE_NUMBERS).filter(|&end| end <= self.capacity);
        let start = self.taken.0.fetch_update(Relaxed, Relaxed, more).ok()?;
        Some(start as u32..(start + SPARE_NUMBERS) as u32)
    }

    /// Makes room for `capacity` entries. `None` if the system has no room or the work is
    /// cancelled; the table then holds what it did.
    pub async fn grow(&mut self, capacity: usize, monitor: Monitor<'_>) -> Option<()> {
        if capacity > MAX_CAPACITY {
            return None;
        }
        let words = capacity.checked_mul(SIZE)?;
        let has_room = words <= self.entries.len()
            || (self.entries.len() >= SMALL_BLOCK && self.entries.try_extend(words));
        if !has_room {
            let entries = Words::zeroed(words)?;
            let used = self.entries[..self.len() * SIZE].chunks(WORDS_AT_A_TIME);
            for (new_block, old_block) in entries.chunks(WORDS_AT_A_TIME).zip(used) {
                monitor.yield_if_due().await.ok()?;
                for (new, old) in new_block.iter().zip(old_block) {
                    new.store(old.load(Relaxed), Relaxed);
                }
            }
            self.entries = entries;
        }
        let grown = Words::zeroed(capacity * SLOTS_PER_ENTRY)?;
        let slots = &*grown;
        for block in self.slots.chunks(WORDS_AT_A_TIME) {
            monitor.yield_if_due().await.ok()?;
            for slot in block.iter().map(|slot| slot.load(Relaxed)).filter(|&slot| slot != 0) {
                let mut place = home(hash_in(slot), slots);
                while slots[place].load(Relaxed) != 0 {
                    place = following(place, slots);
                }
                slots[place].store(slot, Relaxed);
            }
        }
        self.slots = grown;
        self.capacity = capacity;
        Some(())
    }
}

/// One thread's keys on their way into a table. Searching for many at once overlaps their cache
/// misses, which are most of what HashLife waits for.
#[derive(Debug, Default)]
pub struct Queue<const KEY: usize> {
    keys: Vec<[u64; KEY]>,
    hashes: Vec<u32>,
    /// The keys that were not found at a glance.
    missing: Vec<u32>,
    /// Numbers that this thread has taken and not yet used.
    spare: Range<u32>,
}

impl<const KEY: usize> Queue<KEY> {
    #[inline(always)]
    pub fn extend<const N: usize>(&mut self, keys: [[u64; KEY]; N]) {
        self.keys.extend_from_slice(&keys);
    }
}

/// A view through which a table is read and added to. It is small enough to stay in registers.
#[derive(Clone, Copy)]
pub struct View<'a, const KEY: usize, const SIZE: usize> {
    slots: &'a [AtomicU64],
    entries: &'a [[AtomicU64; SIZE]],
    table: &'a Table<KEY, SIZE>,
}

impl<'a, const KEY: usize, const SIZE: usize> View<'a, KEY, SIZE> {
    #[inline(always)]
    pub fn entry(self, number: u32) -> &'a [AtomicU64; SIZE] {
        &self.entries[number as usize]
    }

    #[inline(always)]
    pub fn key(self, number: u32) -> [u64; KEY] {
        let mut key = [0; KEY];
        for (word, held) in key.iter_mut().zip(self.entry(number)) {
            *word = held.load(Relaxed);
        }
        key
    }

    /// Starts loading an entry into the processor's cache.
    #[inline(always)]
    pub fn prefetch(self, number: u32) {
        for word in self.entry(number).iter().step_by(WORDS_PER_CACHE_LINE) {
            prefetch(word);
        }
    }

    /// Empties `queue`, adding the keys that are new, and appends each key's number to `numbers`.
    /// `None`, with nothing appended, if the table is full.
    #[inline(never)]
    pub fn intern(self, queue: &mut Queue<KEY>, numbers: &mut Vec<u32>) -> Option<()> {
        let Queue { keys, hashes, missing, spare } = queue;
        let start = numbers.len();
        let count = keys.len();

        // Hash every key, and start loading its slots.
        hashes.clear();
        hashes.extend(keys.iter().map(|key| {
            let hash = hash(key);
            let glanced = &self.slots[home(hash, self.slots)..][..GLANCE];
            prefetch(&glanced[0]);
            prefetch(&glanced[GLANCE - 1]);
            hash
        }));
        // Guess every key's number from its slots, and start loading that entry.
        numbers.extend(hashes.iter().map(|&hash| {
            let number = self.glance(hash);
            self.prefetch(number);
            number
        }));
        // List the wrong guesses. There is no `if`, because the processor could not predict it.
        let found = &mut numbers[start..];
        missing.resize(missing.len().max(count), 0);
        let mut misses = 0;
        for (i, (key, &number)) in (0..).zip(keys.iter().zip(&*found)) {
            missing[misses] = i;
            misses += usize::from(!self.holds(number, key));
        }
        // Search properly for those keys, and add the ones that are new.
        for &i in &missing[..misses] {
            let i = i as usize;
            let Some(number) = self.find_or_add(&keys[i], hashes[i], spare) else {
                keys.clear();
                numbers.truncate(start);
                return None;
            };
            found[i] = number;
        }
        keys.clear();
        Some(())
    }

    /// The likeliest number for a key with this hash, or 0.
    #[inline(always)]
    fn glance(self, hash: u32) -> u32 {
        self.slots[home(hash, self.slots)..][..GLANCE].iter().fold(0, |number, slot| {
            let slot = slot.load(Acquire);
            select_unpredictable(hash_in(slot) == hash, number_in(slot), number)
        })
    }

    /// Whether the entry with this number has this key.
    #[inline(always)]
    fn holds(self, number: u32, key: &[u64; KEY]) -> bool {
        let words = self.entry(number).iter().zip(key);
        words.fold(0, |differences, (held, word)| differences | (held.load(Relaxed) ^ word)) == 0
    }

    #[inline(always)]
    fn find_or_add(self, key: &[u64; KEY], hash: u32, spare: &mut Range<u32>) -> Option<u32> {
        // The key of zeros gets here if another key with the same hash was found at a glance.
        if self.holds(0, key) {
            return Some(0);
        }
        let mut place = home(hash, self.slots);
        loop {
            let slot = self.slots[place].load(Acquire);
            if slot == 0 {
                if spare.start == spare.end {
                    *spare = self.table.take_numbers()?;
                }
                let number = spare.start;
                for (held, &word) in self.entry(number).iter().zip(key) {
                    held.store(word, Relaxed);
                }
                // If another thread claims the slot first, the loop looks at the same slot again.
                let slot = u64::from(hash) << 32 | u64::from(number);
                if self.slots[place].compare_exchange(0, slot, AcqRel, Relaxed).is_ok() {
                    return spare.next();
                }
            } else if hash_in(slot) == hash && self.holds(number_in(slot), key) {
                return Some(number_in(slot));
            } else {
                place = following(place, self.slots);
            }
        }
    }
}

#[inline(always)]
fn hash_in(slot: u64) -> u32 {
    (slot >> 32) as u32
}

#[inline(always)]
fn number_in(slot: u64) -> u32 {
    slot as u32
}

/// Multiplies the key's words in pairs, each pair with a salt of its own, and adds up the products.
#[inline(always)]
fn hash<const KEY: usize>(key: &[u64; KEY]) -> u32 {
    let mut salt = GOLDEN_RATIO;
    let mut sum = 0u64;
    for &[a, b] in key.as_chunks().0 {
        salt = salt.wrapping_mul(GOLDEN_RATIO);
        let product = u128::from(a ^ salt) * u128::from(b ^ salt.rotate_left(29));
        sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    (sum.wrapping_mul(GOLDEN_RATIO) >> 32) as u32
}

/// The slot at which a search starts. It leaves room after it for a whole glance.
#[inline(always)]
fn home(hash: u32, slots: &[AtomicU64]) -> usize {
    ((u64::from(hash) * (slots.len() - GLANCE) as u64) >> 32) as usize
}

/// The slot that a search tries after `place`.
#[inline(always)]
fn following(place: usize, slots: &[AtomicU64]) -> usize {
    if place + 1 == slots.len() { 0 } else { place + 1 }
}

/// Starts loading `word` into the processor's cache, so that several misses can overlap.
/// Metacatacryst takes 1.5 times as long without it.
#[inline(always)]
fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the standard library has no stable prefetch")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(word.load(Relaxed));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Progress, job::finish};

    #[test]
    fn growing_keeps_the_numbers_and_reserves_only_the_capacity() {
        let mut table = Table::<2, 4>::new().unwrap();
        let mut queue = Queue::default();
        let mut numbers = Vec::new();
        for capacity in [1000, 1 << 17, 1 << 18] {
            queue.extend([[1, 2], [3, 4]]);
            table.view().intern(&mut queue, &mut numbers).unwrap();
            finish(table.grow(capacity, Monitor::new(&Progress::default()))).unwrap();
            let reserved = size_of_val(&*table.entries) + size_of_val(&*table.slots);
            assert_eq!(reserved, capacity * Table::<2, 4>::ENTRY_BYTES);
        }
        assert_eq!(numbers, [1, 2, 1, 2, 1, 2]);
        assert_eq!(table.view().key(2), [3, 4]);
    }
}
