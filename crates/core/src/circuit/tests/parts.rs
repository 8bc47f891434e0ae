//! Each part, in each heading, is fed random gliders. What comes out must be right glider for
//! glider, and afterwards the part must be as it was.

use crate::{
    circuit::{
        grid::{Hand, Heading, PERIOD, PITCH, TILE_TIME, Tile, is_in_tile},
        kit::{LONGEST_DELAY, Logic, Part, advanced},
    },
    life::{Cells, Point, Random},
};

/// The gliders that each input may get. Every pair of inputs comes up many times among them.
const SLOTS: usize = 40;
/// The empty slots before and after those, which is more than any part's delay.
const QUIET: usize = 16;

/// One glider in the tile beside (0, 0), at the near end of the lane that leads in or out.
fn glider(heading: Heading, is_coming: bool) -> Cells {
    let direction = if is_coming { -1 } else { 1 };
    let neighbour = Tile::default().ahead(heading, direction).centre();
    let stream = Part::Lane.cells(heading, true).translated(neighbour);
    let is_nearest = |cell: &Point| cell.x.abs() + cell.y.abs() < PITCH + PERIOD as i64 / 2;
    stream.iter().map(|(cell, _)| cell).filter(is_nearest).collect()
}

fn random_slots(random: &mut Random) -> Vec<bool> {
    let busy = (0..SLOTS).map(|_| random.below(2) == 1);
    [false; QUIET].into_iter().chain(busy).chain([false; QUIET]).collect()
}

/// Sends a glider along each input in each of its true slots, and notes what leaves by each exit.
fn exercise(rest: &Cells, inputs: &[(Heading, &[bool])], exits: &[Heading]) -> Vec<Vec<bool>> {
    let coming: Vec<Cells> = inputs.iter().map(|input| glider(input.0, true)).collect();
    let leaving: Vec<Cells> = exits.iter().map(|&exit| glider(exit, false)).collect();
    let mut outputs = vec![Vec::new(); exits.len()];
    let mut cells = rest.clone();
    for slot in 0..SLOTS + 2 * QUIET {
        for ((_, slots), glider) in inputs.iter().zip(&coming) {
            if slots[slot] {
                cells = cells.over(glider);
            }
        }
        cells = advanced(cells, PERIOD);
        for (output, glider) in outputs.iter_mut().zip(&leaving) {
            output.push(glider.outside(&cells).is_empty());
            cells = cells.outside(glider);
        }
        assert!(cells.iter().all(|(cell, _)| is_in_tile(cell)), "something has left the tile");
    }
    assert_eq!(cells, *rest, "the part is damaged");
    outputs
}

/// The slots by which the main and the side input are late, if `output` is their `logic`.
fn delays(
    output: &[bool],
    main: &[bool],
    side: &[bool],
    logic: impl Fn(bool, bool) -> bool,
) -> Option<(usize, usize)> {
    let late = |slots: &[bool], slot: usize, by: usize| slot >= by && slots[slot - by];
    let fits = |&(main_by, side_by): &(usize, usize)| {
        let expected = |slot| logic(late(main, slot, main_by), late(side, slot, side_by));
        output.iter().enumerate().all(|(slot, &is_on)| is_on == expected(slot))
    };
    let slowest = ((TILE_TIME + LONGEST_DELAY).div_ceil(PERIOD)) as usize;
    (0..=slowest).flat_map(|main_by| (0..=slowest).map(move |by| (main_by, by))).find(fits)
}

/// Calls `check` with each heading and hand, and with random slots for two inputs.
fn in_every_position(check: impl Fn(Heading, Hand, &[bool], &[bool])) {
    let mut random = Random::new(1970);
    for heading in Heading::ALL {
        for hand in Hand::BOTH {
            check(heading, hand, &random_slots(&mut random), &random_slots(&mut random));
        }
    }
}

#[test]
fn every_gate_follows_its_truth_table() {
    let tables = [
        (Logic::And, [false, false, false, true]),
        (Logic::Or, [false, true, true, true]),
        (Logic::Xor, [false, true, true, false]),
        (Logic::AndNot, [false, false, true, false]),
    ];
    for (logic, table) in tables {
        in_every_position(|heading, hand, main, side| {
            let rest = Part::Gate(logic, hand).cells(heading, false);
            let out = exercise(&rest, &[(heading, main), (heading.turned(hand), side)], &[heading]);
            let result = |main: bool, side: bool| table[2 * usize::from(main) + usize::from(side)];
            assert!(
                delays(&out[0], main, side, result).is_some(),
                "{logic:?} {heading:?} {hand:?}"
            );
        });
    }
}

#[test]
fn a_turn_and_a_split_pass_every_glider_on() {
    in_every_position(|heading, hand, main, _| {
        let side = heading.turned(hand);
        for (part, exits) in
            [(Part::Turn(hand), vec![side]), (Part::Split(hand), vec![heading, side])]
        {
            for out in exercise(&part.cells(heading, false), &[(heading, main)], &exits) {
                assert!(delays(&out, main, main, |main, _| main).is_some(), "{part:?} {heading:?}");
            }
        }
    });
}

#[test]
fn streams_cross_in_an_empty_tile() {
    in_every_position(|heading, hand, main, side| {
        let across = heading.turned(hand);
        let inputs = [(heading, main), (across, side)];
        let out = exercise(&Cells::default(), &inputs, &[heading, across]);
        let crossing = (TILE_TIME / PERIOD) as usize;
        assert_eq!(out[0][crossing..], main[..main.len() - crossing]);
        assert_eq!(out[1][crossing..], side[..side.len() - crossing]);
    });
}

#[test]
fn a_gun_fires_an_eater_eats_and_a_not_inverts() {
    in_every_position(|heading, _, main, _| {
        let fired = exercise(&Part::Gun.cells(heading, false), &[], &[heading]);
        assert!(!fired[0].contains(&false));

        let eaten = exercise(&Part::Eater.cells(heading, false), &[(heading, main)], &[heading]);
        assert!(!eaten[0].contains(&true));

        let inverted = exercise(&Part::Not.cells(heading, false), &[(heading, main)], &[heading]);
        assert!(delays(&inverted[0], main, main, |main, _| !main).is_some());
    });
}
