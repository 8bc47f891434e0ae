use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::life::{Coverage, Size, Symmetry, reference::seeded, soup};

/// The directions, in the order of their states.
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

/// The swarm in a picture of arrows, whose rows are parted by slashes.
fn swarm(picture: &str, topology: fn(Size) -> Topology, seed: u64) -> Swarm {
    let rows: Vec<Vec<char>> = picture.split('/').map(|row| row.chars().collect()).collect();
    let size = Size::fixed(rows[0].len() as u32, rows.len() as u32);
    let mut swarm = Swarm::new(topology(size), seeded_with(seed)).unwrap();
    for cell in size.rect().points() {
        let symbol = rows[cell.y as usize][cell.x as usize];
        if let Some(index) = ARROWS.iter().position(|&arrow| arrow == symbol) {
            swarm.paint([Strip::single(cell, index as u8 + 1)]);
        }
    }
    swarm
}

fn seeded_with(seed: u64) -> WanderState {
    WanderState { random: seed, ..Default::default() }
}

/// The board after one step, and the conflicts in that step. The picture has an arrow for each
/// wanderer that moved, and `o` for each that stayed.
fn after_step(picture: &str, topology: fn(Size) -> Topology, seed: u64) -> (String, u64) {
    let mut swarm = swarm(picture, topology, seed);
    swarm.step();
    let symbol = |cell| match swarm.at(cell).map(|wanderer| wanderer.last_move()) {
        Some(Some(way)) => ARROWS[usize::from(way.state() - 1)],
        Some(None) => 'o',
        None => '.',
    };
    let board = swarm.topology().extent();
    let row = |y| (0..board.width).map(|x| symbol(Point::new(x, y))).collect::<String>();
    let rows: Vec<String> = (0..board.height).map(row).collect();
    (rows.join("/"), swarm.state.conflicts)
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
    // How many different ways the wanderer faces after a step, over a hundred seeds.
    let count_directions = |picture: &str, turn_percent| {
        let mut directions = BTreeSet::new();
        for seed in 0..100 {
            let mut swarm = swarm(picture, Topology::Walled, seed);
            swarm.state.turn_percent = turn_percent;
            swarm.step();
            directions.insert(swarm.wanderers()[0].direction.state());
        }
        directions.len()
    };
    assert_eq!(count_directions("→.", 0), 1);
    assert_eq!(count_directions(".→", 0), 8);
    assert_eq!(count_directions("→.", 100), 8);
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
        let strips: Vec<Strip> = soup(size.rect(), Coverage::new(share), Direction::COUNT, seed).collect();
        let mut forwards = Swarm::new(topology, seeded_with(seed)).unwrap();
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
        let foreseen: Vec<bool> = swarm.intents().iter().map(|intent| intent.moves).collect();
        assert_eq!(foreseen, moves);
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
    for age in [1, 2, 3, 0] {
        swarm.step();
        assert_eq!(swarm.wanderers()[0].age, age);
    }
}
