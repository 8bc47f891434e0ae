//! Who gets to move when wanderers are in each other's way.
//!
//! Each wanderer wants one square. Start at any of them and keep asking "who stands on the square
//! that this one wants?". The chain ends in one of three ways:
//!
//! ```text
//! → → → .     at an empty square:  the whole queue moves
//! → → →|      at a wall:           nobody in the queue moves
//! → ↓         in a ring:           the ring moves round, unless it is
//! ↑ ←                              two wanderers that meet head on
//! ```
//!
//! Where several want the same square, the [`Contest`] picks one, and the queues behind the others
//! wait. Wanderers that merge are never in each other's way.
//!
//! In this file a wanderer is named by its index in the swarm's list.

use super::{Wanderer, index_at, reading_order};
use crate::life::{Contest, Point, Random};

/// A wanderer's wish for a square. Claims sort by square, and then by wanderer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    square: (i64, i64),
    wanderer: usize,
}

/// Whether each wanderer moves. `targets` holds the square that each wants, or `None` at a wall.
pub fn settle(
    wanderers: &[Wanderer],
    targets: &[Option<Point>],
    contest: Contest,
    random: &mut Random,
) -> Vec<bool> {
    if contest == Contest::Merge {
        return targets.iter().map(Option::is_some).collect();
    }
    // For each wanderer, the one that stands on the square that it wants.
    let ahead: Vec<Option<usize>> =
        targets.iter().map(|target| target.and_then(|cell| index_at(wanderers, cell))).collect();
    let mut moves = moving_rings(&ahead);

    // A leader has won an empty square. A follower has won a square that somebody stands on.
    let mut leaders = Vec::new();
    let mut follower_of = vec![None; wanderers.len()];
    for rivals in sorted_claims(targets).chunk_by(|one, next| one.square == next.square) {
        let occupant = ahead[rivals[0].wanderer];
        let belongs_to_a_ring = occupant.is_some_and(|occupant| moves[occupant]);
        if belongs_to_a_ring {
            continue;
        }
        let Some(winner) = winner_among(rivals, contest, random) else { continue };
        match occupant {
            Some(occupant) => follower_of[occupant] = Some(winner),
            None => leaders.push(winner),
        }
    }

    // Each leader moves, which makes room for its follower, and so on down the queue.
    for leader in leaders {
        let mut next = Some(leader);
        while let Some(wanderer) = next {
            moves[wanderer] = true;
            next = follower_of[wanderer];
        }
    }
    moves
}

fn sorted_claims(targets: &[Option<Point>]) -> Vec<Claim> {
    let mut claims = Vec::with_capacity(targets.len());
    for (wanderer, &target) in targets.iter().enumerate() {
        if let Some(target) = target {
            claims.push(Claim { square: reading_order(target), wanderer });
        }
    }
    claims.sort_unstable();
    claims
}

/// The wanderer that gets a square, of those that claim it.
fn winner_among(rivals: &[Claim], contest: Contest, random: &mut Random) -> Option<usize> {
    let is_contested = rivals.len() > 1;
    match contest {
        Contest::Lot if is_contested => {
            let lot = random.below(rivals.len() as u64);
            Some(rivals[lot as usize].wanderer)
        }
        Contest::Wait if is_contested => None,
        _ => Some(rivals[0].wanderer),
    }
}

/// Whether each wanderer is in a ring that moves. On a torus one cell wide, a ring can be of one.
fn moving_rings(ahead: &[Option<usize>]) -> Vec<bool> {
    let mut moves = vec![false; ahead.len()];
    let mut is_visited = vec![false; ahead.len()];
    let mut chain = Vec::new();
    for start in 0..ahead.len() {
        // Follow the chain until it ends, or comes to a wanderer that has been visited.
        chain.clear();
        let mut next = Some(start);
        while let Some(wanderer) = next
            && !is_visited[wanderer]
        {
            is_visited[wanderer] = true;
            chain.push(wanderer);
            next = ahead[wanderer];
        }
        // If that wanderer is in this very chain, the rest of the chain is a ring.
        let Some(entry) = chain.iter().position(|&wanderer| Some(wanderer) == next) else {
            continue;
        };
        let ring = &chain[entry..];
        let meets_head_on = ring.len() == 2;
        if !meets_head_on {
            for &wanderer in ring {
                moves[wanderer] = true;
            }
        }
    }
    moves
}
