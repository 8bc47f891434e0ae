use super::*;
use crate::{
    life::{EngineOptions, Progress, job::finish},
    model::{Document, Edit, Moment, link},
};

/// Every circuit of the tour has settled after this many generations.
const SETTLED: u64 = 30_000;

fn opened(file: &str) -> (Document, Vec<String>) {
    let pattern = formats::read(file.as_bytes()).unwrap().pattern;
    let mut warnings = Vec::new();
    let document = Document::opened(Setup::default().build(Some(pattern)).unwrap(), &mut warnings);
    (document, warnings)
}

fn run(document: &mut Document) {
    let snapshot = std::sync::Arc::make_mut(&mut document.current);
    finish(snapshot.advance(SETTLED, EngineOptions::default(), &Progress::default())).unwrap();
}

#[test]
fn every_task_with_a_goal_starts_undone_and_can_be_done() {
    let solutions = [
        ("wire", "A"),
        ("cancel", "A"),
        ("not", "A"),
        ("and", "B"),
        ("or", "B"),
        ("half-adder", "B"),
        ("adder", "a3 b3"),
        ("memory", "set set"),
    ];
    let tour = built_in();
    assert_eq!(tour.stops.iter().filter(|stop| !stop.goal.is_empty()).count(), solutions.len());
    for (name, flips) in solutions {
        let index = tour.find(name).unwrap();
        let mut document = Document::from(tour.start_at(index, None).unwrap());
        let console = document.notes.console.clone();
        let is_done =
            |it: &Document| tour.stops[index].is_done(&console, it.current.universe().unwrap());
        assert!(!is_done(&document), "{name}");
        run(&mut document);
        for flip in flips.split(' ') {
            assert!(!is_done(&document), "{name}");
            let switch = console.switches.iter().position(|switch| switch.name == flip).unwrap();
            document = Edit::Flip(switch).apply(&document).unwrap().document;
            run(&mut document);
        }
        assert!(is_done(&document), "{name}");
    }
}

#[test]
fn every_stop_is_a_link_whose_board_knows_its_place() {
    for (index, stop) in built_in().stops.iter().enumerate() {
        let linked = link::read(&format!("https://example.org/#tour={}&embed", stop.name)).unwrap();
        let lines = linked.document.to_pattern(Moment::Start).comments;
        let tour = Tour::read(&Notes::read(None, None, lines).tour).unwrap().unwrap();
        assert_eq!(tour.at, Some(index));
        assert_eq!(tour.stops.len(), built_in().stops.len());
    }
    let refusal = link::read("https://example.org/#tour=nowhere").unwrap_err().to_string();
    assert!(refusal.contains("half-adder"));
}

#[test]
fn a_teachers_tour_opens_at_its_first_stop_and_goes_on() {
    let (first, warnings) = opened(include_str!("../../../../../tests/samples/tour-1.rle"));
    assert_eq!(warnings, [""; 0]);
    assert_eq!(first.notes.name.as_deref(), Some("A glider"));
    assert_eq!(first.current.population(), 5);
    assert_eq!(first.notes.labels.len(), 1);

    let second = Edit::Visit { stop: 1, formulas: None }.apply(&first).unwrap().document;
    assert_eq!(second.notes.console.switches.len(), 3);
}

#[test]
fn a_faulty_tour_says_where_it_is_wrong() {
    for (lines, part) in [
        ("version=2/stop: a/latch:", "version=1"),
        ("version=1/stop: a/tilte: A", "stop a: `tilte`"),
        ("version=1/stop: a/text: Nothing", "stop a has no board"),
        ("version=1/stop: a/formulas: x = a b", "stop a: formula 1, column 7"),
        ("version=1/stop: a/latch:/goal: bit", "stop a: a goal"),
        ("version=1/stop: a/formulas: x = a/on: b", "no input `b`"),
    ] {
        let file = format!("#C Lifelab tour: {}\nx = 1, y = 1\no!", lines.replace('/', "\n#C "));
        let (_, warnings) = opened(&file);
        assert!(warnings.concat().contains(part), "{warnings:?}");
    }
}
