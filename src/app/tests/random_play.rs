//! Requests at random, and what must hold after each.

use std::num::NonZeroU64;

use lifelab_core::{
    export::{Export, ExportKind},
    library,
    life::{Contest, Edges, NAMED_RULES, Pattern, Random, Symmetry, job::finish},
    model::{Notes, Snapshot, campaign::levels, exercises::EXERCISES},
};

use super::*;
use crate::{
    app::challenges::open_level,
    play::{Brush, DrawingTool, Mirror, PasteMode},
};

const TEXTS: [&str; 5] =
    ["bo$2bo$3o!", "x = 2, y = 1, rule = /2/3\nAB!", "o + o\n+ o", "", "xq4_153"];

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize].clone()
}

/// A cell that may lie a little outside a board.
fn point(random: &mut Random) -> Point {
    Point::new(random.below(50) as i64 - 5, random.below(50) as i64 - 5)
}

fn region(random: &mut Random) -> Rect {
    Rect::spanning(point(random), point(random))
}

fn size(random: &mut Random) -> Size {
    Size::fixed(1 + random.below(70) as u32, 1 + random.below(70) as u32)
}

fn coverage(random: &mut Random) -> Coverage {
    Coverage::new(random.below(101) as f64 / 100.0)
}

fn preset(random: &mut Random) -> Box<Pattern> {
    let name = pick(random, &["Glider", "Pulsar", "Glider Gun", "Acorn"]);
    Box::new(library::find(name).unwrap().pattern.clone())
}

fn topology(random: &mut Random) -> Topology {
    if random.below(5) == 0 {
        return Topology::from_grid(pick(random, &["T0,9", "P9,0"]), &Rule::LIFE).unwrap();
    }
    let edges = [Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross, Edges::Sphere];
    Topology::new(pick(random, &edges), size(random))
}

fn exercise_title(random: &mut Random) -> &'static str {
    EXERCISES[random.below(EXERCISES.len() as u64) as usize].title
}

pub fn random_request(random: &mut Random) -> Request {
    match random.below(48) {
        0 => Request::SetMode(pick(random, &Mode::ALL)),
        1 | 2 => Request::Undo,
        3 => Request::Redo,
        4 => pick(random, &[Request::Cancel, Request::LeaveChallenge]),
        5..=12 => random_playback(random),
        13..=23 => random_edit(random).into(),
        24..=42 => random_editing(random).into(),
        43 => open_text(pick(random, &TEXTS)).into(),
        44 => share().into(),
        45 => open_exercise(exercise_title(random)).into(),
        _ => open_level(random.below(levels().len() as u64) as usize),
    }
}

fn random_playback(random: &mut Random) -> Request {
    let request = match random.below(8) {
        0 => GoTo(random.below(60)),
        1 => SetSpeed(Speed::Rate(pick(random, &[1, 10, 60]))),
        2 => pick(random, &[Pause, ShiftSpeed(-1)]),
        3 => SetStep(NonZeroU64::MIN.saturating_add(random.below(3))),
        _ => pick(random, &[Toggle, PauseOrStep, Step, StepBack]),
    };
    request.into()
}

fn random_edit(random: &mut Random) -> Edit {
    match random.below(12) {
        0 => Edit::Reset,
        1 => Edit::Clear,
        2 => Edit::Preset(preset(random)),
        3 => Edit::Random { coverage: coverage(random), seed: random.word(), size: size(random) },
        4 => Edit::SetRule(pick(random, NAMED_RULES).notation.parse().unwrap()),
        5 => Edit::SetTopology(topology(random)),
        6 => Edit::SetTurnChance(random.below(101) as u8),
        7 => Edit::Compare(pick(random, &[false, true])),
        8 => Edit::Switch(point(random)),
        9 => Edit::SetContest(pick(random, &Contest::ALL)),
        10 => Edit::EndExercise,
        _ => {
            Edit::SetNotes(Notes { name: Some(exercise_title(random).into()), ..default() }.into())
        }
    }
}

fn random_editing(random: &mut Random) -> EditorRequest {
    use EditorRequest::*;
    let cell = point(random);
    match random.below(19) {
        0 | 1 => BeginStroke(cell, pick(random, &[1, 1, 2, 3])),
        2 | 3 => pick(random, &[ExtendStroke(cell), RestateStroke(cell, 1)]),
        4 => pick(random, &[EndStroke, AbandonStroke]),
        5 => Select(Some(region(random))),
        6 => SelectAll,
        7 => pick(random, &[Copy, Cut, Erase]),
        8 => Fill(coverage(random), random.word()),
        9 => {
            use Symmetry::*;
            Adjust(Adjustment::Transform(pick(random, &[Clockwise, Anticlockwise, FlipX, FlipY])))
        }
        10 => Adjust(pick(
            random,
            &[Adjustment::Advance, Adjustment::Rewind, Adjustment::Nudge(cell)],
        )),
        11 => Lift,
        12 => Float(Source::Pattern(preset(random))),
        13 => Float(Source::Text(pick(random, &TEXTS).into())),
        14 => SetPasteMode(pick(random, &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor])),
        15 => {
            let tool = pick(random, DrawingTool::ALL);
            let mirrors = [Mirror::None, Mirror::LeftRight, Mirror::Both, Mirror::Turns];
            SetBrush(Brush::new(tool, pick(random, &mirrors), Some(region(random))))
        }
        16 => {
            let direction = cell - point(random);
            pick(random, &[Aim(direction), PlaceGrip(cell)])
        }
        _ => Place(cell),
    }
}

/// A request that writes a file in `folder`.
fn random_writing(random: &mut Random, folder: &Path) -> Request {
    let moment = pick(random, &[Moment::Start, Moment::Current]);
    match random.below(4) {
        0 => EditorRequest::Keep(folder.into(), "Kept".into()).into(),
        1 => {
            let name = pick(random, &["board.rle", "board.mc", "board.cells"]);
            FileRequest::Save(folder.join(name), moment).into()
        }
        2 => FileRequest::SaveAgain(moment).into(),
        _ => {
            use ExportKind::*;
            let (kind, name) =
                pick(random, &[(Csv, "run.csv"), (Png, "run.png"), (Gif, "run.gif")]);
            let export = Export {
                kind,
                generations: random.below(3),
                every: 1,
                style: default(),
                framing: default(),
                options: default(),
            };
            FileRequest::Export(folder.join(name), export).into()
        }
    }
}

fn assert_the_board_is_sound(game: &Game) {
    let snapshot = game.snapshot();
    let cells = game.cells();
    assert_eq!(u128::from(cells.population()), snapshot.population());
    assert_eq!(cells.bounds(), snapshot.bounds());

    let board = snapshot.topology().extent();
    assert!(cells.bounds().is_none_or(|bounds| board.encloses(bounds)));
    assert!(game.editor().selection().is_none_or(|selection| board.encloses(selection)));

    let directions = 8;
    assert!(cells.top_state() <= snapshot.rule().map_or(directions, |rule| rule.top_state()));
    assert_eq!(snapshot.swarm().is_some(), game.mode() == Mode::Wander);
    assert!(game.mode() != Mode::Infection || snapshot.rule() == Some(Rule::INFECTION));

    let start = &game.document().start;
    assert_eq!(start.rule(), snapshot.rule());
    assert_eq!(start.topology(), snapshot.topology());
    if let Some(challenge) = &game.document().challenge {
        assert!(challenge.score(&challenge.drawn(start)) <= challenge.budget);
    }
}

/// This holds except in the middle of a stroke.
fn assert_the_past_leads_here(game: &Game) {
    let session = game.session();
    let snapshot = game.snapshot();
    assert!(session.timeline().span().contains(&snapshot.generation()));
    assert_eq!(session.samples().last().unwrap().population, snapshot.population());

    let mut replayed = Snapshot::clone(&game.document().origin);
    let generations = snapshot.generation() - replayed.generation();
    finish(replayed.advance(generations, default(), &default())).unwrap();
    assert_eq!(fingerprint(&replayed, false), fingerprint(snapshot, false));
}

fn run_and_check(game: &mut Game, request: Request) {
    game.run(request);
    assert!(!game.message().contains("bug"), "{}", game.message());
    assert_the_board_is_sound(game);
    if !game.editor().is_drawing() {
        assert_the_past_leads_here(game);
    }
}

fn play_at_random(requests: usize, seed: u64) {
    let mut game = Game::default();
    let mut random = Random::new(seed);
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..requests {
        if random.below(10) == 0 {
            run_and_check(&mut game, random_writing(&mut random, folder.path()));
        }
        run_and_check(&mut game, random_request(&mut random));
    }
}

#[test]
fn random_requests_keep_the_invariants() {
    play_at_random(1000, 1);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_random_requests_keep_the_invariants() {
    play_at_random(100_000, 2);
}
