//! Who gets to move when wanderers are in each other's way.
//!
//! Each wanderer points at one square, so following "who stands on my target" leads to an empty
//! square, to a wall, or round a ring. A queue that ends on an empty square moves as one, with a
//! [`Contest`] wherever it forks. A ring moves unless it is a pair meeting head on. Everyone else stays.
//! Wanderers that merge are never in each other's way.

use super::{Wanderer, index_at, row_major};
use crate::life::{Contest, Point, Random};

/// Whether each wanderer moves. `targets` holds the square it wants, or `None` at a wall.
pub fn settle(
    wanderers: &[Wanderer],
    targets: &[Option<Point>],
    contest: Contest,
    random: &mut Random,
) -> Vec<bool> {
    if contest == Contest::Merge {
        return targets.iter().map(Option::is_some).collect();
    }
    let ahead: Vec<Option<usize>> =
        targets.iter().map(|target| target.and_then(|cell| index_at(wanderers, cell))).collect();
    let mut moves = moving_rings(&ahead);

    let mut claims: Vec<((i64, i64), usize)> = targets
        .iter()
        .enumerate()
        .filter_map(|(i, &target)| Some((row_major(target?), i)))
        .collect();
    claims.sort_unstable();

    let mut leaders = Vec::new();
    let mut follower = vec![None; wanderers.len()];
    for rivals in claims.chunk_by(|a, b| a.0 == b.0) {
        let occupant = ahead[rivals[0].1];
        if occupant.is_some_and(|occupant| moves[occupant]) {
            continue; // A ring keeps its own squares.
        }
        let pick = match contest {
            Contest::Lot if rivals.len() > 1 => random.below(rivals.len() as u64),
            Contest::Wait if rivals.len() > 1 => continue,
            _ => 0,
        };
        let winner = rivals[pick as usize].1;
        match occupant {
            Some(occupant) => follower[occupant] = Some(winner),
            None => leaders.push(winner),
        }
    }
    for leader in leaders {
        std::iter::successors(Some(leader), |&i| follower[i]).for_each(|i| moves[i] = true);
    }
    moves
}

/// Marks the members of every ring but pairs. On a torus one cell wide, a ring can be of one.
fn moving_rings(ahead: &[Option<usize>]) -> Vec<bool> {
    let mut in_ring = vec![false; ahead.len()];
    let mut reached_from = vec![None; ahead.len()];
    for start in 0..ahead.len() {
        let mut walker = Some(start);
        while let Some(i) = walker.filter(|&i| reached_from[i].is_none()) {
            reached_from[i] = Some(start);
            walker = ahead[i];
        }
        if let Some(entry) = walker.filter(|&i| reached_from[i] == Some(start)) {
            let ring = || std::iter::successors(Some(entry), |&i| ahead[i].filter(|&i| i != entry));
            if ring().count() != 2 {
                ring().for_each(|i| in_ring[i] = true);
            }
        }
    }
    in_ring
}
