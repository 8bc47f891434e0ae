//! Requests at random, and what must hold after each.

use lifelab_core::{
    export::{Export, Kind},
    library,
    life::{Contest, Edges, NAMED_RULES, Random, Symmetry, job::finish},
    model::{Notes, Snapshot, campaign::levels, exercises::EXERCISES},
};

use super::*;
use crate::play::{Brush, Figure, Mirror, PasteMode};

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize].clone()
}

pub fn random_request(random: &mut Random) -> Request {
    let mut point = || Point::new(random.below(50) as i64 - 5, random.below(50) as i64 - 5);
    let (a, b) = (point(), point());
    let size = Size::fixed(1 + random.below(70) as u32, 1 + random.below(70) as u32);
    let (coverage, seed) = (Coverage::new(random.below(101) as f64 / 100.0), random.word());
    let preset = Box::new(
        library::find(pick(random, &["Glider", "Pulsar", "Glider Gun", "Acorn"]))
            .unwrap()
            .pattern
            .clone(),
    );
    let text = pick(
        random,
        &["bo$2bo$3o!", "x = 2, y = 1, rule = /2/3\nAB!", "o + o\n+ o", "", "xq4_153"],
    )
    .to_owned();
    let rule = pick(random, NAMED_RULES).notation.parse().unwrap();
    let edges = pick(
        random,
        &[Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross, Edges::Sphere],
    );
    let tube = Topology::from_grid(pick(random, &["T0,9", "P9,0"]), &Rule::LIFE).unwrap();
    let turns = [Symmetry::Clockwise, Symmetry::Anticlockwise, Symmetry::FlipX, Symmetry::FlipY];
    let exercise = EXERCISES[random.below(EXERCISES.len() as u64) as usize].title;
    let notes = Notes { name: Some(exercise.into()), ..default() };
    let share = FileRequest::Share {
        site: "https://example.org/".into(),
        view: Rect::spanning(a, b),
        embedded: false,
    };
    use EditorRequest::*;
    match random.below(47) {
        0 => Request::SetMode(pick(random, &Mode::ALL)),
        1..=4 => pick(random, &[Toggle, PauseOrStep, Step, StepBack]).into(),
        5 => GoTo(random.below(60)).into(),
        6 => SetSpeed(Speed::Rate(pick(random, &[1, 10, 60]))).into(),
        7 => pick(random, &[Pause, ShiftSpeed(-1)]).into(),
        8 => Edit::Reset.into(),
        9 => Edit::Clear.into(),
        10 => Edit::Preset(preset).into(),
        11 => Edit::Random { coverage, seed, size }.into(),
        12 => Edit::SetRule(rule).into(),
        13 => {
            Edit::SetTopology(if random.below(5) == 0 { tube } else { Topology::new(edges, size) })
                .into()
        }
        14 => Edit::SetTurnChance(random.below(101) as u8).into(),
        15 => Edit::Compare(seed % 2 == 0).into(),
        16 | 17 => Request::Undo,
        18 => Request::Redo,
        19 | 20 => BeginStroke(a, pick(random, &[1, 1, 2, 3])).into(),
        21 | 22 => pick(random, &[ExtendStroke(a), RestateStroke(a, 1)]).into(),
        23 => pick(random, &[EndStroke, AbandonStroke]).into(),
        24 => Select(Some(Rect::spanning(a, b))).into(),
        25 => pick(random, &[SelectAll.into(), Request::Cancel]),
        26 => pick(random, &[Copy, Cut, Erase]).into(),
        27 => Fill(coverage, seed).into(),
        28 => Adjust(Adjustment::Transform(pick(random, &turns))).into(),
        29 => Lift.into(),
        30 => Float(Source::Pattern(preset)).into(),
        31 => Float(Source::Text(text)).into(),
        32 | 33 => Place(a).into(),
        34 => open_text(&text).into(),
        35 => Edit::Switch(a).into(),
        36 => Edit::SetNotes(notes.into()).into(),
        37 => share.into(),
        38 => {
            Adjust(pick(random, &[Adjustment::Advance, Adjustment::Rewind, Adjustment::Nudge(a)]))
                .into()
        }
        39 => SetPasteMode(pick(random, &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor])).into(),
        40 => {
            let figure =
                pick(random, &[Figure::Freehand, Figure::Line, Figure::Rectangle, Figure::Filled]);
            let mirror =
                pick(random, &[Mirror::None, Mirror::LeftRight, Mirror::Both, Mirror::Turns]);
            SetBrush(Brush { figure, mirror, centre: Some(Rect::spanning(a, b)) }).into()
        }
        41 => pick(random, &[Aim(a - b), PlaceGrip(a)]).into(),
        42 => SetStep(std::num::NonZeroU64::MIN.saturating_add(random.below(3))).into(),
        43 => Edit::SetContest(pick(random, &Contest::ALL)).into(),
        44 | 45 => {
            let start = levels()[random.below(levels().len() as u64) as usize].start();
            FileRequest::Open(Source::Start(Box::new(start), None)).into()
        }
        _ => open_exercise(exercise).into(),
    }
}

/// A request that writes a file in `folder`.
fn random_writing(random: &mut Random, folder: &Path) -> Request {
    let moment = pick(random, &[Moment::Start, Moment::Current]);
    let board = folder.join(pick(random, &["board.rle", "board.mc", "board.cells"]));
    let (kind, name) =
        pick(random, &[(Kind::Csv, "run.csv"), (Kind::Png, "run.png"), (Kind::Gif, "run.gif")]);
    let (style, framing, options) = default();
    let export = Export { kind, generations: random.below(3), every: 1, style, framing, options };
    match random.below(4) {
        0 => EditorRequest::Keep(folder.into(), "Kept".into()).into(),
        1 => FileRequest::Save(board, moment).into(),
        2 => FileRequest::SaveAgain(moment).into(),
        _ => FileRequest::Export(folder.join(name), export).into(),
    }
}

fn assert_invariants(game: &Game) {
    let (session, snapshot) = (game.session(), game.snapshot());
    let (cells, extent) = (snapshot.cells(Rect::PLANE).unwrap(), snapshot.topology().extent());
    assert_eq!(
        (u128::from(cells.population()), cells.bounds()),
        (snapshot.population(), snapshot.bounds())
    );
    assert!(
        cells
            .bounds()
            .into_iter()
            .chain(game.editor().selection())
            .all(|region| extent.encloses(region))
    );
    assert!(cells.top_state() <= snapshot.rule().map_or(8, |rule| rule.top_state()));
    assert_eq!(snapshot.swarm().is_some(), game.mode() == Mode::Wander);
    assert!(game.mode() != Mode::Infection || snapshot.rule() == Some(Rule::INFECTION));
    let start = &game.document().start;
    if let Some(challenge) = &game.document().challenge {
        assert!(start.cells(challenge.area).unwrap().population() <= challenge.budget);
    }
    assert_eq!((start.rule(), start.topology()), (snapshot.rule(), snapshot.topology()));

    if !game.editor().is_drawing() {
        assert!(session.timeline().span().contains(&snapshot.generation()));
        assert_eq!(
            session.samples().last().map(|sample| sample.population),
            Some(snapshot.population())
        );
        let mut replayed = Snapshot::clone(&game.document().origin);
        finish(replayed.advance(
            snapshot.generation() - replayed.generation(),
            Default::default(),
            &Default::default(),
        ))
        .unwrap();
        assert_eq!(fingerprint(&replayed, false), fingerprint(snapshot, false));
    }
}

fn play_at_random(requests: usize, seed: u64) {
    let (mut game, mut random) = (Game::default(), Random::new(seed));
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..requests {
        let writing = (random.below(10) == 0).then(|| random_writing(&mut random, folder.path()));
        for request in writing.into_iter().chain([random_request(&mut random)]) {
            game.run(request);
            assert_invariants(&game);
            assert!(!game.message().contains("bug"), "{}", game.message());
        }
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
