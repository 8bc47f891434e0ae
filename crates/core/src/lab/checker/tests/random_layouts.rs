//! No right printout is marked wrong, and no wrong one passes, whatever its layout.

use super::{generator::Layout, *};
use crate::life::Random;

/// Generations from 0 on a small board, each with live cells and unlike the one before.
fn lively_boards(random: &mut Random) -> Vec<Rows> {
    loop {
        let width = 5 + random.below(8);
        let height = 4 + random.below(9);
        let percent_alive = 15 + random.below(35);
        let mut row = || (0..width).map(|_| random.below(100) < percent_alive).collect();
        let start: Rows = (0..height).map(|_| row()).collect();
        let mut boards = grow(&start, &[], 2 + random.below(3) as usize, 1);
        boards.insert(0, start);
        let population = |board: &Rows| board.iter().flatten().filter(|&&alive| alive).count();
        let changes = |pair: &[Rows]| {
            let cells = pair[0].iter().flatten().zip(pair[1].iter().flatten());
            cells.filter(|(before, after)| before != after).count()
        };
        // One changed cell must not make a board look like a repeat of the one before.
        if boards.windows(2).all(|pair| population(&pair[1]) > 2 && changes(pair) > 1) {
            return boards;
        }
    }
}

/// `CHECKER_TRIALS=5000 cargo test --release -p lifelab-core random_layouts -- --nocapture` prints
/// the rates.
#[test]
fn right_boards_are_never_wrong_and_a_changed_cell_never_passes() {
    let trials = trials(40);
    let mut faults = Vec::new();
    let mut passes = 0;
    let mut cells_found = 0;
    for seed in 0..trials {
        let mut random = Random::new(seed as u64);
        let layout = Layout::random(&mut random);
        let boards = lively_boards(&mut random);
        let right_text = layout.print(&boards);

        // With `auto` the first board is taken on trust, so a later one is changed.
        let mut changed = boards.clone();
        let board = 1 + random.below(boards.len() as u64 - 1) as usize;
        let y = random.below(boards[0].len() as u64) as usize;
        let x = random.below(boards[0][0].len() as u64) as usize;
        changed[board][y][x] ^= true;
        let wrong_text = layout.print(&changed);

        for starts in [&boards[..1], &[]] {
            let case = format!("seed {seed}, {} start, {layout:?}", starts.len());
            match try_check(starts, &right_text, &Options::default()) {
                Ok(report) if report.passes() => passes += 1,
                Ok(report) => faults.push(format!("{case}\n{}\n{right_text}", report.summary())),
                Err(error) => println!("unreadable: {case}: {error}"),
            }
            match try_check(starts, &wrong_text, &Options::default()).map(|report| report.finding) {
                Ok(Finding::Right(_)) => faults.push(format!("{case} passes\n{wrong_text}")),
                Ok(Finding::Wrong(wrong)) if wrong.cells() == [Point::new(x as i64, y as i64)] => {
                    cells_found += 1;
                }
                _ => {}
            }
        }
    }
    let checks = 2 * trials;
    println!("of {checks} checks, {passes} pass, and {cells_found} find the changed cell");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(100 * passes >= 95 * checks, "only {passes} of {checks} could be read");
    assert!(100 * cells_found >= 85 * checks, "only {cells_found} of {checks} name the cell");
}
