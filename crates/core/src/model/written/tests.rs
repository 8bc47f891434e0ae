//! Random documents go along every route, and must arrive whole.

use std::{path::PathBuf, sync::Arc};

use super::{Limits, board_file};
use crate::{
    formats::{self, Format},
    library,
    life::{
        Cells, Contest, Coverage, Edges, EngineOptions, NAMED_RULES, Point, Progress, Random, Rect,
        Rule, Size, Topology, WanderState, job::finish,
    },
    model::{
        BuiltIn, Challenge, Digest, Document, Edit, Exercise, Label, Mode, Moment, Notes,
        OpenedFile, Provenance, PutAside, Route, SavedView, Setup, Snapshot, campaign::levels,
        exercises::EXERCISES, link, link::Sharing,
    },
};

const DOCUMENTS: u64 = 400;
const VIEW: Rect = Rect::new(-3, 2, 40, 30);
const TEACHERS_CHALLENGE: &str = include_str!("../../../../../tests/samples/challenge-1.rle");

/// Everything in a document but its id, in a form that can be compared.
#[derive(Debug, PartialEq)]
struct Whole {
    mode: Mode,
    /// The start, the origin and the generation on show.
    snapshots: [WholeSnapshot; 3],
    notes: Notes,
    challenge: Option<Challenge>,
    built_in: Option<BuiltIn>,
    provenance: Provenance,
    put_aside: Option<(Box<Whole>, Mode)>,
    file: Option<(PathBuf, Option<Digest>)>,
    unsaved: bool,
}

#[derive(Debug, PartialEq)]
struct WholeSnapshot {
    generation: u64,
    rule: Option<Rule>,
    topology: Topology,
    cells: Cells,
    wander: Option<WanderState>,
    /// The other board of a comparison, and when the two first differed.
    twin: Option<(Cells, Topology, Option<u64>)>,
}

fn whole(document: &Document) -> Whole {
    // Every field is named, so that a new one cannot be left out of the comparison.
    let Document {
        id: _,
        mode,
        current,
        start,
        origin,
        notes,
        challenge,
        built_in,
        provenance,
        put_aside,
        file,
        unsaved,
    } = document.clone();
    Whole {
        mode,
        snapshots: [&start, &origin, &current].map(|snapshot| whole_snapshot(snapshot)),
        notes: Notes::clone(&notes),
        challenge: challenge.as_deref().cloned(),
        built_in,
        provenance,
        put_aside: put_aside.map(|aside| (Box::new(whole(&aside.board)), aside.mode_on_show)),
        file: file.map(|file| (file.path().to_owned(), file.last_seen())),
        unsaved,
    }
}

fn whole_snapshot(snapshot: &Snapshot) -> WholeSnapshot {
    let twin = snapshot.comparison().map(|both| {
        (both.twin.cells(Rect::PLANE).unwrap(), both.twin.topology(), both.first_difference)
    });
    WholeSnapshot {
        generation: snapshot.generation(),
        rule: snapshot.rule(),
        topology: snapshot.topology(),
        cells: snapshot.cells(Rect::PLANE).unwrap(),
        wander: snapshot.swarm().map(|swarm| swarm.state),
        twin,
    }
}

fn pick<'a, T>(random: &mut Random, choices: &'a [T]) -> &'a T {
    &choices[random.below(choices.len() as u64) as usize]
}

fn opened(file: &[u8]) -> Document {
    let pattern = formats::read(file).unwrap().pattern;
    Document::opened(Setup::default().build(Some(pattern)).unwrap(), &mut Vec::new())
}

fn advanced(document: &Document, generations: u64) -> Document {
    let mut snapshot = Snapshot::clone(&document.current);
    finish(snapshot.advance(generations, EngineOptions::default(), &Progress::default())).unwrap();
    Document { current: Arc::new(snapshot), ..document.clone() }
}

fn random_edit(random: &mut Random, document: &Document) -> Edit {
    let size = Size::fixed(4 + random.below(12) as u32, 4 + random.below(12) as u32);
    let area = document.challenge.as_ref().map_or(size.rect(), |challenge| challenge.area);
    let cell = *pick(random, &area.points().collect::<Vec<Point>>());
    match random.below(11) {
        0 => Edit::Clear,
        1 => Edit::Preset(Box::new(library::find("Glider").unwrap().pattern.clone())),
        2 => Edit::Solution(Box::new(Cells::drawn("o./.o").into())),
        3 => Edit::Random { coverage: Coverage::new(0.4), seed: random.word(), size },
        4 => Edit::SetRule(pick(random, NAMED_RULES).notation.parse().unwrap()),
        5 => {
            let edges = [Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein];
            Edit::SetTopology(Topology::new(*pick(random, &edges), size))
        }
        6 => Edit::Compare(true),
        7 => Edit::SetContest(*pick(random, &Contest::ALL)),
        8 => Edit::SetNotes(Arc::new(Notes {
            // These titles once had a meaning.
            name: Some(pick(random, &["A solution", "Pulsar", "Blinker", "Woche 3 ✓"]).to_string()),
            author: Some("A teacher".into()),
            comments: vec!["What happens?".into()],
            exercise: Some(Exercise { hides_answers: true, ..Exercise::default() }),
            labels: vec![Label { at: cell, text: "Here".into(), is_switch: true }],
            views: vec![SavedView { name: "Close up".into(), region: VIEW }],
            console: Notes::read(None, None, vec!["Lifelab input: 3,4 a".into()]).console,
            tour: vec!["Lifelab tour: version=1 at=0".into(), "stop: one".into(), "latch:".into()],
        })),
        _ => Edit::Stamp {
            erased: Cells::default(),
            cells: [cell].into_iter().collect(),
            is_borrowed: random.below(4) == 0,
        },
    }
}

/// `document` after a few random edits and runs.
fn played(random: &mut Random, mut document: Document) -> Document {
    for _ in 0..random.below(7) {
        if random.below(3) == 0 {
            document = advanced(&document, 1 + random.below(9));
        } else if let Ok(edited) = random_edit(random, &document).apply(&document) {
            document = edited.document;
        }
    }
    if random.below(2) == 0 {
        let digest = Digest::of(&random.word().to_le_bytes());
        document.file = Some(Arc::new(OpenedFile::new("work/a.rle".into(), Some(digest))));
    }
    document
}

fn random_document(seed: u64) -> Document {
    let random = &mut Random::new(seed);
    let first = match random.below(6) {
        0 => pick(random, levels()).document(),
        1 => opened(TEACHERS_CHALLENGE.as_bytes()),
        2 | 3 => pick(random, EXERCISES).document(),
        _ => Document::blank(*pick(random, &Mode::ALL)),
    };
    let mut document = played(random, first);
    if document.challenge.is_some() {
        let board = Arc::new(played(random, Document::blank(document.mode)));
        document.put_aside = Some(PutAside { board, mode_on_show: *pick(random, &Mode::ALL) });
    }
    document
}

fn by_board_file(document: &Document, route: Route) -> Document {
    let bytes = board_file::write(document, route).unwrap();
    board_file::read(&bytes, None, Limits::default()).unwrap()
}

fn by_link(document: &Document, with_solution: bool) -> Document {
    let sharing = Sharing { site: "https://example.org/".into(), view: VIEW, with_solution };
    let linked = link::read(&link::write(document, &sharing).unwrap()).unwrap();
    assert_eq!(linked.view, Some(VIEW));
    linked.document
}

#[test]
fn the_random_documents_have_every_feature() {
    let documents: Vec<Document> = (0..DOCUMENTS).map(random_document).collect();
    let features: [fn(&Document) -> bool; 7] = [
        |it| it.put_aside.is_some(),
        |it| it.provenance == Provenance::Solver,
        |it| matches!(it.built_in, Some(BuiltIn::Challenge(_))) && it.unsaved,
        |it| it.challenge.is_some() && it.built_in.is_none(),
        |it| it.current.comparison().is_some_and(|both| both.first_difference.is_some()),
        |it| it.current.swarm().is_some() && !it.is_at_start(),
        |it| {
            it.start.generation() < it.origin.generation() && !Arc::ptr_eq(&it.origin, &it.current)
        },
    ];
    for (index, has_feature) in features.iter().enumerate() {
        assert!(documents.iter().any(has_feature), "feature {index}");
    }
}

#[test]
fn the_autosave_leaves_out_nothing() {
    for seed in 0..DOCUMENTS {
        let document = random_document(seed);
        assert_eq!(whole(&by_board_file(&document, Route::Autosave)), whole(&document), "{seed}");
    }
}

#[test]
fn a_kept_board_lacks_only_the_board_that_it_put_aside() {
    for seed in 0..DOCUMENTS {
        let document = random_document(seed);
        let expected = Whole { put_aside: None, ..whole(&document) };
        assert_eq!(whole(&by_board_file(&document, Route::Kept)), expected, "{seed}");
    }
}

#[test]
fn a_link_lacks_only_what_is_private() {
    for seed in 0..DOCUMENTS {
        let document = random_document(seed);
        let shown = if document.is_attempt() { document.rewound() } else { document.clone() };
        let mut expected = Whole { put_aside: None, file: None, unsaved: false, ..whole(&shown) };
        if expected.provenance == Provenance::Own && document.start.population() > 0 {
            expected.provenance = Provenance::Borrowed;
        }
        assert_eq!(whole(&by_link(&document, true)), expected, "{seed}");
    }
}

#[test]
fn a_pattern_file_has_the_start_with_its_notes_and_its_comparison() {
    for seed in 0..DOCUMENTS {
        let document = random_document(seed);
        let mut file = Vec::new();
        formats::write(&document.to_pattern(Moment::Start), Format::Rle, &mut file).unwrap();
        let pattern = formats::read(&file).unwrap().pattern;
        let topology = Some(pattern.topology.unwrap_or(Topology::Open));
        let setup = Setup { mode: Some(document.mode), topology, ..Setup::default() };
        let again = Document::opened(setup.build(Some(pattern)).unwrap(), &mut Vec::new());
        assert_eq!(whole_snapshot(&again.start), whole_snapshot(&document.start), "{seed}");
        assert_eq!(again.notes, document.notes, "{seed}");
        assert_eq!(again.built_in, None, "{seed}");
    }
}

#[test]
fn a_link_holds_a_solution_only_if_its_sender_says_so() {
    let has_solution =
        |document: &Document| document.notes.comments.iter().any(|line| line.contains("solution:"));
    let challenge = opened(TEACHERS_CHALLENGE.as_bytes());
    assert!(has_solution(&by_link(&challenge, true)));

    let received = by_link(&challenge, false);
    assert!(!has_solution(&received));
    assert!(received.challenge.unwrap().solution.is_empty());

    for level in levels() {
        let received = by_link(&level.document(), false);
        assert_eq!(has_solution(&received), level.challenge.is_guided, "{}", level.title);
        assert_eq!(received.challenge.as_deref(), Some(&level.challenge));
    }
}

#[test]
fn another_task_under_a_built_in_name_is_not_built_in() {
    let built_in = Some(BuiltIn::Challenge("Pulsar".into()));
    let impostor = Document { built_in, ..opened(TEACHERS_CHALLENGE.as_bytes()) };
    assert_eq!(by_link(&impostor, false).built_in, None);
}

#[test]
fn a_written_document_that_is_cut_short_is_refused() {
    let document = advanced(&EXERCISES[4].document(), 3);
    let bytes = super::write(&document, Route::Autosave, None).unwrap();
    for length in 0..bytes.len() {
        assert!(super::read(&bytes[..length], Limits::default()).is_err(), "{length}");
    }
}
