use super::{
    gliders::{Lane, gliders_in},
    parts::PARTS,
    *,
};
use crate::{
    life::{EngineOptions, Progress, job::finish},
    model::Setup,
};

fn board(cells: &Cells) -> Snapshot {
    Setup::default().build(Some(cells.clone().into())).unwrap().snapshot
}

fn after(cells: &Cells, generations: u64) -> Cells {
    let mut board = board(cells);
    finish(board.advance(generations, EngineOptions::default(), &Progress::default())).unwrap();
    board.cells(Rect::PLANE).unwrap()
}

fn challenge(lines: &[&str]) -> Result<Challenge, String> {
    let comments: Vec<String> = lines.iter().map(|line| format!("Lifelab {line}")).collect();
    Ok(Challenge::read(&comments)?.unwrap())
}

/// A glider on `lane`, 20 cells before the place that the lane goes through.
fn glider_on(lane: Lane) -> Cells {
    let place = lane.after(-40);
    let near = Rect::new(place.x / 2, place.y / 2, 1, 1).grown(3);
    let shapes: Vec<Cells> = Cells::drawn(".o./..o/ooo").orientations().collect();
    let mut all = near.points().flat_map(|at| shapes.iter().map(move |it| it.translated(at)));
    all.find(|cells| gliders_in(cells)[0].lane.is_same_as(lane)).unwrap()
}

#[test]
fn a_glider_keeps_to_its_lane_in_every_phase() {
    for start in Cells::drawn(".o./..o/ooo").orientations() {
        let first = gliders_in(&start)[0];
        for generations in 1..=8 {
            let [later] = gliders_in(&after(&start, generations))[..] else { panic!() };
            assert!(later.lane.is_same_as(first.lane));
        }
        assert_eq!(after(&start, 4), start.translated(first.lane.heading));
    }
    assert!(gliders_in(&Cells::drawn(".o.o/..o./ooo.")).is_empty());
}

#[test]
fn every_part_takes_and_sends_gliders_on_the_lanes_that_it_shows() {
    for piece in PARTS.iter().flat_map(|part| part.orientations()) {
        let incoming = piece.entry.map(glider_on).unwrap_or_default();
        let end = after(&piece.cells.over(&incoming), 240);
        let gliders = gliders_in(&end);
        let name = piece.part.name;
        assert_eq!(gliders.is_empty(), piece.exit.is_none(), "{name}");
        assert!(gliders.iter().all(|it| it.lane.is_same_as(piece.exit.unwrap())), "{name}");

        let is_used_up = matches!(name, "Boat" | "Glider");
        let left = if is_used_up { 0 } else { piece.cells.population() };
        assert_eq!(end.population(), left + 5 * gliders.len() as u64, "{name}");
    }
}

#[test]
fn only_whole_parts_from_the_stock_may_be_placed() {
    let lines = ["challenge: area=0,0,20,20 budget=2", "parts: Eater 1, boat  2", "goal: dies"];
    let challenge = challenge(&lines).unwrap();
    let mut drawn = Cells::default();
    for stock in &challenge.parts {
        let more = drawn.over(&challenge.place_for(stock, &drawn).unwrap().cells);
        assert_eq!(challenge.objection(&drawn, &more), None);
        drawn = more;
    }
    assert_eq!(challenge.score(&drawn), 2);

    let objection = |picture| challenge.objection(&drawn, &drawn.over(&Cells::drawn(picture)));
    assert!(objection("o").unwrap().contains("whole parts"));
    assert!(objection("oo../o.o./..o./..oo").unwrap().contains("whole parts"));
    assert!(objection("oo./o.o/.o.").unwrap().contains("You may use 2 parts"));
}

#[test]
fn fixed_cells_are_not_the_players() {
    let lines = ["challenge: area=0,0,3,3 budget=1", "fixed: 0,0 1,0 0,1", "goal: still"];
    let challenge = challenge(&lines).unwrap();
    let block = Cells::drawn("oo/oo");
    assert_eq!(challenge.objection(&challenge.fixed, &block), None);
    assert!(challenge.objection(&block, &Cells::drawn(".o/oo")).unwrap().contains("given"));

    let judgement = finish(challenge.judge(&board(&block), &Progress::default())).unwrap();
    assert_eq!((judgement.score, judgement.failure), (1, None));
}

#[test]
fn a_wrong_list_of_parts_is_quoted() {
    for parts in ["eater", "eater 0", "eater 21", "anvil 1", "boat 1, boat 2"] {
        let line = format!("parts: {parts}");
        let why =
            challenge(&["challenge: area=0,0,9,9 budget=2", "goal: dies", &line]).unwrap_err();
        assert!(why.contains(&line), "{why}");
    }
}

#[test]
fn the_outlook_has_the_paths_of_a_route_and_none_from_a_crash() {
    let level = crate::model::campaign::find("About turn").unwrap();
    let paths = |drawn: &Cells| {
        let start = level.document().with_drawing(drawn).start;
        finish(level.challenge.outlook(&start, &Progress::default())).unwrap().paths.len()
    };
    assert_eq!(paths(&level.challenge.solution), 3);
    assert_eq!(paths(&Cells::drawn(".oo/o.o/.o.").translated(Point::new(18, 17))), 1);
}
