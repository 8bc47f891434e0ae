//! One pass: finding what can change, stepping it, and putting the new tiles in place.

use std::{cell::RefCell, sync::Arc};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use rustc_hash::FxHashMap;

use super::{
    Bytewise, include,
    method::Layout,
    parts,
    tile::Tile,
    window::{LINE, Window},
};
use crate::life::{
    Error, Point, Rect, Topology,
    engine::{Pass, threads},
};

thread_local! {
    static WINDOW: RefCell<Window> = RefCell::default();
}

/// A pass that was too long for one call. The old tiles stand until it has ended.
#[derive(Debug)]
pub struct Unfinished {
    pass: Pass,
    updates: Vec<Update>,
    done: usize,
}

/// What becomes of one tile.
#[derive(Debug)]
struct Update {
    corner: Point,
    /// The part that may change.
    due: Rect,
    /// `None` if the old one stands.
    tile: Option<Arc<Tile>>,
    /// In the last generation.
    changed: Option<Rect>,
    births: u64,
}

impl Bytewise {
    /// The most generations that a pass can take. A margin can be stepped only where it behaves as
    /// the cells that it stands for do.
    pub fn longest_pass(&self, ageing: bool) -> usize {
        if self.topology.is_uniform() && !(ageing && self.keeps_ages) {
            self.method.longest_run()
        } else {
            1
        }
    }

    /// Does about `work` of a pass from `generation`, and gives the generations stepped: 0 if it has
    /// to be called again. `refusal` is the error for passing `max_bytes`.
    pub fn pass(
        &mut self,
        generation: u64,
        pass: Pass,
        work: u64,
        (max_bytes, refusal): (usize, Error),
    ) -> Result<u64, Error> {
        let serves = |begun: &Unfinished| {
            begun.pass.generations <= pass.generations
                && (begun.pass.ageing, begun.pass.counting) == (pass.ageing, pass.counting)
        };
        let mut begun = match self.unfinished.0.take().filter(serves) {
            Some(begun) => begun,
            None => Unfinished { pass, updates: self.plan(pass.generations)?, done: 0 },
        };
        if (self.tiles.len() + begun.updates.len()).saturating_mul(self.tile_bytes()) > max_bytes {
            return Err(refusal);
        }
        let (left, mut taken) = (&mut begun.updates[begun.done..], 0);
        let affordable = left.iter().take_while(|update| {
            taken += self.work_for(update.due) * begun.pass.generations as u64;
            taken <= work
        });
        let count = affordable.count().max(pass.threads).min(left.len());
        threads::for_each(pass.threads, &mut left[..count], |_, update| {
            WINDOW.with_borrow_mut(|window| self.step(update, window, generation, begun.pass));
        });
        begun.done += count;
        if begun.done < begun.updates.len() {
            self.unfinished.0 = Some(begun);
            return Ok(0);
        }
        let generations = begun.pass.generations as u64;
        self.commit(begun.updates, generations);
        Ok(generations)
    }

    fn plan(&self, generations: usize) -> Result<Vec<Update>, Error> {
        let mut due = FxHashMap::default();
        // The cell across a twisted edge is only nearly the one that sees back.
        let slack = i64::from(matches!(self.topology, Topology::Twisted(..)));
        for changed in self.changed.values() {
            let reach = changed.grown(self.rule.range() * generations as i64);
            if self.topology.size().is_none() && !Rect::PLANE.encloses(reach) {
                return Err(Error::Coordinates);
            }
            self.topology.each_piece(reach, |cells, _| {
                let cells =
                    cells.grown(slack).intersection(self.topology.extent()).unwrap_or(cells);
                parts(self.side, cells)
                    .for_each(|(square, part)| include(&mut due, square.top_left(), part));
            });
        }
        let update = |(corner, due)| Update { corner, due, tile: None, changed: None, births: 0 };
        let mut updates: Vec<Update> = due.into_iter().map(update).collect();
        // Neighbours go to the same thread, which has their cells in its cache.
        updates.sort_unstable_by_key(|update| (update.corner.y, update.corner.x));
        Ok(updates)
    }

    fn commit(&mut self, updates: Vec<Update>, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
        self.changed.clear();
        self.births = updates.iter().map(|update| update.births).sum();
        for Update { corner, tile, changed, .. } in updates {
            self.changed.extend(changed.map(|part| (corner, part)));
            match tile {
                Some(tile) if tile.is_empty() => drop(self.tiles.remove(&corner)),
                Some(tile) => drop(self.tiles.insert(corner, tile)),
                None => {}
            }
        }
        // What stood still under one rule may not under the other.
        if self.rule.alternates() {
            for (&corner, tile) in &self.tiles {
                tile.summary()
                    .bounds
                    .into_iter()
                    .for_each(|part| include(&mut self.changed, corner, part));
            }
        }
    }

    fn step(&self, update: &mut Update, window: &mut Window, generation: u64, pass: Pass) {
        let (due, margin) = (update.due, self.rule.range() * pass.generations as i64);
        let layout = self.method.layout(due);
        self.gather(due.grown(margin), layout, window.cells[0].first(layout.length));
        self.method.run(window, due, generation, pass.generations);

        let first = layout.first + margin as usize * (layout.stride + 1);
        let [now, before] =
            [0, 1].map(|ago| &window.cells[(pass.generations + ago) % 2].bytes()[first..]);
        update.changed =
            dispatch!(Level::new(), simd => difference(simd, now, before, layout.stride, due));
        let old = self.tiles.get(&update.corner);
        let rows = || {
            now.chunks(layout.stride)
                .take(due.height as usize)
                .map(|row| &row[..due.width as usize])
        };
        let is_empty = || rows().all(|row| row.iter().fold(0, |any, state| any | state) == 0);
        if update.changed.is_none() && (pass.generations == 1 || (old.is_none() && is_empty())) {
            return;
        }
        let square = Rect::new(update.corner.x, update.corner.y, self.side, self.side);
        if due == square && !self.keeps_ages && !pass.counting {
            update.tile = Some(Arc::new(Tile::of_rows(square, rows())));
            return;
        }
        let mut tile = old.map_or_else(|| Tile::new(square, self.clock), |old| Tile::clone(old));
        if self.keeps_ages && pass.ageing {
            tile.settle_ages(self.clock);
        }
        for (old, new) in tile.rows_mut(due).zip(rows()) {
            if pass.counting {
                update.births +=
                    old.iter().zip(new).filter(|&(&old, &new)| old == 0 && new != 0).count() as u64;
            }
            old.copy_from_slice(new);
        }
        update.tile = Some(Arc::new(tile));
    }

    /// Copies the cells that `region` stands for into `buffer`.
    fn gather(&self, region: Rect, Layout { first, stride, .. }: Layout, buffer: &mut [u8]) {
        buffer[first..][..stride * region.height as usize].fill(0);
        self.topology.each_piece(region, |cells, at| {
            for (square, part) in parts(self.side, cells) {
                let Some(tile) = self.tiles.get(&square.top_left()) else { continue };
                let Point { x, y } = part.top_left() - cells.top_left() + (at - region.top_left());
                let rows = buffer[first + y as usize * stride + x as usize..].chunks_mut(stride);
                rows.zip(tile.rows(part))
                    .for_each(|(to, from)| to[..from.len()].copy_from_slice(from));
            }
        });
    }
}

/// The bounds of the cells of `region` that differ between two buffers, which start at its corner.
#[inline(always)]
fn difference<S: Simd>(simd: S, a: &[u8], b: &[u8], stride: usize, region: Rect) -> Option<Rect> {
    let (width, height) = (region.width as usize, region.height as usize);
    let differs = |&y: &usize| a[y * stride..][..width] != b[y * stride..][..width];
    let (top, bottom) = ((0..height).find(differs)?, (0..height).rfind(differs)?);
    let (mut left, mut right) = (width, 0);
    for y in top..=bottom {
        // What lies between the changes found so far need not be looked at.
        for x in (0..width).step_by(LINE) {
            if x < left || (x + LINE).min(width) > right + 1 {
                let (a, b) = (&a[y * stride + x..][..LINE], &b[y * stride + x..][..LINE]);
                let same = u8x64::from_slice(simd, a).simd_eq(u8x64::from_slice(simd, b));
                let changes = !same.to_bitmask() & u64::MAX >> (LINE - LINE.min(width - x));
                if changes != 0 {
                    left = left.min(x + changes.trailing_zeros() as usize);
                    right = right.max(x + changes.ilog2() as usize);
                }
            }
        }
    }
    let corner = |x: usize, y: usize| region.top_left() + Point::new(x as i64, y as i64);
    Some(Rect::spanning(corner(left, top), corner(right, bottom)))
}
