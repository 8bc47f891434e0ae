//! One pass: finding what can change, stepping it, and putting the new tiles in place.

use std::{cell::RefCell, sync::Arc};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use rustc_hash::FxHashMap;

use super::{
    Bytewise, include,
    method::Layout,
    parts,
    tile::{Tile, is_blank},
    window::{LINE, Window},
};
use crate::life::{
    Error, Point, Rect, Topology,
    engine::{EngineOptions, Pass, threads},
};

thread_local! {
    static WINDOW: RefCell<Window> = RefCell::default();
}

/// A pass that was too long for one call. The old tiles stay in place until it has ended.
#[derive(Debug)]
pub struct Unfinished {
    pass: Pass,
    updates: Vec<Update>,
    /// How many of the updates have been stepped.
    done: usize,
}

/// What becomes of one tile.
#[derive(Debug)]
struct Update {
    corner: Point,
    /// The part that may change.
    due: Rect,
    /// The new tile. `None` if the old one stays.
    tile: Option<Arc<Tile>>,
    /// The bounds of the cells that changed in the last generation of the pass.
    changed: Option<Rect>,
    births: u64,
}

impl Bytewise {
    /// The most generations that a pass can take.
    ///
    /// A pass of several generations steps the margin too. That is right only if the margin behaves
    /// like the cells that it is a copy of, which a wall or a twisted edge spoils.
    pub fn longest_pass(&self, ageing: bool) -> usize {
        if self.topology.is_uniform() && !(ageing && self.keeps_ages) {
            self.method.longest_run()
        } else {
            1
        }
    }

    /// Does about `work` of a pass that starts at `generation`. Gives the number of generations
    /// stepped, which is 0 if the pass is not finished and needs another call.
    pub fn pass(
        &mut self,
        generation: u64,
        pass: Pass,
        work: u64,
        options: EngineOptions,
    ) -> Result<u64, Error> {
        let can_go_on = |begun: &Unfinished| {
            begun.pass.generations <= pass.generations
                && begun.pass.ageing == pass.ageing
                && begun.pass.counting == pass.counting
        };
        let mut begun = match self.unfinished.0.take().filter(can_go_on) {
            Some(begun) => begun,
            None => Unfinished { pass, updates: self.plan(pass.generations)?, done: 0 },
        };
        // The old tiles and the new ones are held together until the pass ends.
        let bytes_with = |new: usize| (self.tiles.len() + new).saturating_mul(self.tile_bytes());
        if bytes_with(begun.updates.len()) > options.budget(bytes_with(begun.done)) {
            return Err(options.over_budget());
        }

        let remaining = &mut begun.updates[begun.done..];
        let affordable = self.affordable(remaining, begun.pass.generations, work);
        let count = affordable.max(pass.threads).min(remaining.len());
        threads::for_each(pass.threads, &mut remaining[..count], |_, update| {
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

    /// How many of `updates`, from the first on, can be stepped with this much `work`.
    fn affordable(&self, updates: &[Update], generations: usize, work: u64) -> usize {
        let mut total = 0;
        for (count, update) in updates.iter().enumerate() {
            total += self.work_for(update.due) * generations as u64;
            if total > work {
                return count;
            }
        }
        updates.len()
    }

    /// Finds the part of each tile that can change in the next `generations`.
    fn plan(&self, generations: usize) -> Result<Vec<Update>, Error> {
        let mut due = FxHashMap::default();
        // Across a twisted edge, the cell that sees a change may be one away from the cell that the
        // changed one sees.
        let slack = i64::from(matches!(self.topology, Topology::Twisted(..)));
        for changed in self.changed.values() {
            let reach = changed.grown(self.rule.range() * generations as i64);
            if self.topology.size().is_none() && !Rect::PLANE.encloses(reach) {
                return Err(Error::Coordinates);
            }
            self.topology.each_piece(reach, |cells, _| {
                let cells =
                    cells.grown(slack).intersection(self.topology.extent()).unwrap_or(cells);
                for (square, part) in parts(self.side, cells) {
                    include(&mut due, square.top_left(), part);
                }
            });
        }
        let update = |(corner, due)| Update { corner, due, tile: None, changed: None, births: 0 };
        let mut updates: Vec<Update> = due.into_iter().map(update).collect();
        // In this order, neighbours go to the same thread, which has their cells in its cache.
        updates.sort_unstable_by_key(|update| (update.corner.y, update.corner.x));
        Ok(updates)
    }

    /// Puts the new tiles in place, at the end of a pass.
    fn commit(&mut self, updates: Vec<Update>, generations: u64) {
        self.clock = self.clock.wrapping_add(generations);
        self.changed.clear();
        self.births = updates.iter().map(|update| update.births).sum();
        for Update { corner, tile, changed, .. } in updates {
            if let Some(part) = changed {
                self.changed.insert(corner, part);
            }
            let Some(tile) = tile else { continue };
            if tile.is_empty() {
                self.tiles.remove(&corner);
            } else {
                self.tiles.insert(corner, tile);
            }
        }
        // A rule that alternates is really two rules. What stood still under one may change under
        // the other, so nothing sleeps.
        if self.rule.alternates() {
            for (&corner, tile) in &self.tiles {
                if let Some(bounds) = tile.summary().bounds {
                    include(&mut self.changed, corner, bounds);
                }
            }
        }
    }

    /// Steps the due part of one tile, and fills in the rest of its `update`.
    fn step(&self, update: &mut Update, window: &mut Window, generation: u64, pass: Pass) {
        let due = update.due;
        let margin = self.rule.range() * pass.generations as i64;
        let layout = self.method.layout(due);
        self.gather(due.grown(margin), layout, window.cells[0].first(layout.length));
        self.method.run(window, due, generation, pass.generations);

        let first = layout.first + margin as usize * (layout.stride + 1);
        let now = &window.cells[pass.generations % 2].bytes()[first..];
        let before = &window.cells[1 - pass.generations % 2].bytes()[first..];
        update.changed =
            dispatch!(Level::new(), simd => difference(simd, now, before, layout.stride, due));
        let rows = || {
            let wide_rows = now.chunks(layout.stride).take(due.height as usize);
            wide_rows.map(|row| &row[..due.width as usize])
        };

        // In a longer pass, cells may have changed before its last generation.
        let old = self.tiles.get(&update.corner);
        let stayed_empty = || old.is_none() && rows().all(is_blank);
        if update.changed.is_none() && (pass.generations == 1 || stayed_empty()) {
            return;
        }
        let square = Rect::new(update.corner.x, update.corner.y, self.side, self.side);
        let needs_old_tile = due != square || self.keeps_ages || pass.counting;
        if !needs_old_tile {
            update.tile = Some(Arc::new(Tile::of_rows(square, rows())));
            return;
        }

        let mut tile = match old {
            Some(old) => Tile::clone(old),
            None => Tile::new(square, self.clock),
        };
        if self.keeps_ages && pass.ageing {
            tile.settle_ages(self.clock);
        }
        for (old, new) in tile.rows_mut(due).zip(rows()) {
            if pass.counting {
                let births = old.iter().zip(new).filter(|&(&old, &new)| old == 0 && new != 0);
                update.births += births.count() as u64;
            }
            old.copy_from_slice(new);
        }
        update.tile = Some(Arc::new(tile));
    }

    /// Copies the cells of `region` into `buffer`. Beyond a joined edge, it copies the cells from
    /// the other side.
    fn gather(&self, region: Rect, Layout { first, stride, .. }: Layout, buffer: &mut [u8]) {
        buffer[first..][..stride * region.height as usize].fill(0);
        self.topology.each_piece(region, |cells, at| {
            for (square, part) in parts(self.side, cells) {
                let Some(tile) = self.tiles.get(&square.top_left()) else { continue };
                let piece_in_region = at - region.top_left();
                let part_in_piece = part.top_left() - cells.top_left();
                let Point { x, y } = piece_in_region + part_in_piece;
                let rows = buffer[first + y as usize * stride + x as usize..].chunks_mut(stride);
                for (to, from) in rows.zip(tile.rows(part)) {
                    to[..from.len()].copy_from_slice(from);
                }
            }
        });
    }
}

/// The bounds of the cells of `region` that differ between two buffers, which start at its corner.
#[inline(always)]
fn difference<S: Simd>(simd: S, a: &[u8], b: &[u8], stride: usize, region: Rect) -> Option<Rect> {
    let width = region.width as usize;
    let height = region.height as usize;
    let differs = |&y: &usize| a[y * stride..][..width] != b[y * stride..][..width];
    let top = (0..height).find(differs)?;
    let bottom = (0..height).rfind(differs)?;
    let mut left = width;
    let mut right = 0;
    for y in top..=bottom {
        // What lies between the changes found so far need not be looked at.
        for x in (0..width).step_by(LINE) {
            if x < left || (x + LINE).min(width) > right + 1 {
                let a = u8x64::from_slice(simd, &a[y * stride + x..][..LINE]);
                let b = u8x64::from_slice(simd, &b[y * stride + x..][..LINE]);
                let inside_region = u64::MAX >> (LINE - LINE.min(width - x));
                let changes = !a.simd_eq(b).to_bitmask() & inside_region;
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
