use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::life::{Coverage, reference::seeded, soup};

const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

fn swarm(picture: &str, topology: fn(Size) -> Topology, seed: u64) -> Swarm {
    let rows: Vec<Vec<char>> = picture.split('/').map(|row| row.chars().collect()).collect();
    let size = Size::fixed(rows[0].len() as u32, rows.len() as u32);
    let mut swarm =
        Swarm::new(topology(size), WanderState { random: seed, ..Default::default() }).unwrap();
    swarm.paint(size.rect().points().filter_map(|cell| {
        let arrow =
            ARROWS.iter().position(|&arrow| arrow == rows[cell.y as usize][cell.x as usize])?;
        Some(Strip::single(cell, arrow as u8 + 1))
    }));
    swarm
}

/// The board after one step: an arrow for each that moved, and `o` for each that stayed.
fn after_step(picture: &str, topology: fn(Size) -> Topology, seed: u64) -> (String, u64) {
    let mut swarm = swarm(picture, topology, seed);
    swarm.step();
    let board = swarm.topology().extent();
    let symbol = |cell| match swarm.at(cell) {
        Some(wanderer) => wanderer.last_move().map_or('o', |way| ARROWS[usize::from(way.0)]),
        None => '.',
    };
    let row = |y| (0..board.width).map(|x| symbol(Point::new(x, y))).collect::<String>();
    ((0..board.height).map(row).collect::<Vec<_>>().join("/"), swarm.state.conflicts)
}

#[test]
fn conflicts_without_a_draw_have_one_outcome() {
    for (case, before, after, conflicts) in [
        ("alone", "↘./..", "../.↘", 0),
        ("a wall is no conflict", ".→", ".o", 0),
        ("a queue moves as one", "→→→.", ".→→→", 0),
        ("a queue against the storage order", ".←←←", "←←←.", 0),
        ("a queue behind a wall", "→→→", "ooo", 2),
        ("head on", "→←", "oo", 2),
        ("a ring of three", "→↙/↑.", "↑→/↙.", 0),
        ("an outsider loses to a ring", "→↓←/↑←.", "↑→o/←↓.", 1),
        ("diagonals cross", "↘↙/..", "../↙↘", 0),
    ] {
        for seed in 0..20 {
            assert_eq!(
                after_step(before, Topology::Walled, seed),
                (after.into(), conflicts),
                "{case}"
            );
        }
    }
}

#[test]
fn wanderers_wrap_round_a_torus() {
    assert_eq!(after_step("..→", Topology::Torus, 0).0, "→..");
    assert_eq!(after_step("→→→", Topology::Torus, 0).0, "→→→");
    assert_eq!(after_step("→→", Topology::Torus, 0).0, "oo");
    assert_eq!(after_step("→", Topology::Torus, 0).0, "→");
}

#[test]
fn the_seed_picks_among_rivals_and_the_losers_queue_waits() {
    let outcomes: BTreeSet<_> =
        (0..20).map(|seed| after_step("→→.←←", Topology::Walled, seed)).collect();
    assert_eq!(outcomes, [(".→→oo".into(), 2), ("oo←←.".into(), 2)].into());
}

#[test]
fn a_wanderer_turns_only_at_walls_or_by_the_chosen_chance() {
    let directions = |picture: &str, turn_percent| {
        let turned = (0..100).map(|seed| {
            let mut swarm = swarm(picture, Topology::Walled, seed);
            swarm.state.turn_percent = turn_percent;
            swarm.step();
            swarm.wanderers()[0].direction.state()
        });
        turned.collect::<BTreeSet<_>>().len()
    };
    assert_eq!([directions("→.", 0), directions(".→", 0), directions("→.", 100)], [1, 8, 8]);
}

#[test]
fn directions_turn_with_the_board() {
    let north_east = Direction::from_state(2);
    assert_eq!(north_east.transformed(Symmetry::Clockwise).name(), "south-east");
    assert_eq!(north_east.transformed(Symmetry::FlipX).name(), "north-west");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_population_is_kept_whatever_the_order_of_placing(
        width in 1u32..9, height in 1u32..9, share in 0.0..1.0, wrap: bool, seed: u64,
    ) {
        let size = Size::fixed(width, height);
        let topology = if wrap { Topology::Torus(size) } else { Topology::Walled(size) };
        let strips: Vec<Strip> = soup(size.rect(), Coverage::new(share), 8, seed).collect();
        let mut forwards = Swarm::new(topology, WanderState { random: seed, ..Default::default() }).unwrap();
        let mut backwards = forwards.clone();
        forwards.paint(strips.iter().copied());
        backwards.paint(strips.iter().rev().copied());
        let population = forwards.wanderers().len() as u64;
        for _ in 0..30 {
            forwards.step();
            backwards.step();
            prop_assert_eq!(forwards.cells(size.rect()).population(), population);
            prop_assert_eq!(forwards.wanderers(), backwards.wanderers());
        }
    }
}

#[test]
fn each_way_of_settling_a_contest_does_as_its_intents_say() {
    for (contest, moves, population) in [
        (Contest::First, [true, false], 2),
        (Contest::Wait, [false, false], 2),
        (Contest::Merge, [true, true], 1),
    ] {
        let mut swarm = swarm("→.←", Topology::Walled, 1);
        swarm.state.contest = contest;
        assert_eq!(swarm.intents().iter().map(|it| it.moves).collect::<Vec<_>>(), moves);
        swarm.step();
        assert_eq!(swarm.wanderers().len(), population);
        assert_eq!(swarm.at(Point::new(1, 0)).is_some(), moves[0]);
    }
    for seed in 0..20 {
        let mut swarm = swarm("→.←", Topology::Walled, seed);
        let left_wins = swarm.intents()[0].moves;
        swarm.step();
        assert_eq!(swarm.at(Point::ZERO).is_none(), left_wins);
    }
}

#[test]
fn age_counts_the_steps_since_the_last_turn() {
    let mut swarm = swarm("→...", Topology::Walled, 1);
    let ages = [(); 4].map(|()| {
        swarm.step();
        swarm.wanderers()[0].age
    });
    assert_eq!(ages, [1, 2, 3, 0]);
}
