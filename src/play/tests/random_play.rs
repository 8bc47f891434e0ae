//! Commands at random, and what must hold after each.

use super::*;
use crate::{
    life::{Coverage, Edges, NAMED_RULES, Random, Symmetry},
    simulation::exercises::EXERCISES,
};

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize].clone()
}

pub fn random_command(random: &mut Random) -> Command {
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
    match random.below(36) {
        0 => Command::SetMode(pick(random, &Mode::ALL)),
        1 => Command::ToggleRun,
        2 => Command::PauseOrStep,
        3 => Command::Step,
        4 => Command::StepBack,
        5 => Command::GoTo(random.below(60)),
        6 => Command::SetSpeed(Speed::Rate(pick(random, &[1, 10, 60]))),
        7 => Command::PauseWhenSettled(seed % 2 == 0),
        8 => Edit::Reset.into(),
        9 => Edit::Clear.into(),
        10 => Edit::Preset(preset).into(),
        11 => Edit::Random { coverage, seed, size }.into(),
        12 => Edit::SetRule(pick(random, NAMED_RULES).1.parse().unwrap()).into(),
        13 => Edit::SetTopology(Topology::new(
            pick(random, &[Edges::Dead, Edges::Wrap, Edges::Open]),
            size,
        ))
        .into(),
        14 => Edit::SetTurnChance(random.below(101) as u8).into(),
        15 => Edit::Compare(seed % 2 == 0).into(),
        16 | 17 => Command::Undo,
        18 => Command::Redo,
        19 | 20 => Command::BeginStroke(a),
        21 | 22 => Command::ExtendStroke(a),
        23 => Command::EndStroke,
        24 => Command::Select(Some(Rect::spanning(a, b))),
        25 => pick(random, &[Command::SelectAll, Command::Cancel, Command::Pause]),
        26 => pick(random, &[Command::Copy, Command::Cut, Command::EraseSelection]),
        27 => Command::FillSelection(coverage, seed),
        28 => Command::Transform(pick(
            random,
            &[Symmetry::Clockwise, Symmetry::Anticlockwise, Symmetry::FlipX, Symmetry::FlipY],
        )),
        29 => Command::Lift,
        30 => Command::Float(Source::Pattern(preset)),
        31 => Command::Float(Source::Text(text)),
        32 | 33 => Command::Place(a),
        34 => Command::Open(Source::Text(text)),
        _ => Command::Open(Source::Start(
            Box::new(EXERCISES[random.below(EXERCISES.len() as u64) as usize].start()),
            None,
        )),
    }
}

pub fn assert_invariants(simulation: &Simulation) {
    let (session, snapshot) = (simulation.session(), simulation.snapshot());
    let (cells, extent) = (snapshot.cells(Rect::PLANE).unwrap(), snapshot.topology().extent());
    assert_eq!(
        (u128::from(cells.population()), cells.bounds()),
        (snapshot.population(), snapshot.bounds())
    );
    assert!(
        cells.bounds().into_iter().chain(session.selection).all(|region| extent.encloses(region))
    );
    assert!(cells.top_state() <= snapshot.rule().map_or(8, Rule::top_state));
    assert_eq!(snapshot.swarm().is_some(), simulation.mode() == Mode::Wander);
    assert!(simulation.mode() != Mode::Infection || snapshot.rule() == Some(Rule::INFECTION));
    let setup = &session.board.setup;
    assert_eq!((setup.rule(), setup.topology()), (snapshot.rule(), snapshot.topology()));

    if !simulation.is_drawing() {
        assert!(session.timeline.span().contains(&snapshot.generation()));
        assert_eq!(
            session.graph.samples().last().map(|sample| sample.population),
            Some(snapshot.population())
        );
        let mut replayed = Snapshot::clone(&session.board.origin);
        replayed
            .advance(
                snapshot.generation() - replayed.generation(),
                Default::default(),
                &Default::default(),
            )
            .unwrap();
        assert_eq!(fingerprint(&replayed, false), fingerprint(snapshot, false));
    }
}
