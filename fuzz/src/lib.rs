//! What must hold for any input. Each function panics if it does not.

use std::{
    io::{Cursor, Write},
    time::Duration,
};

use flate2::{Compression, write::GzEncoder};
use lifelab_core::{
    circuit::{Formulas, compile},
    formats::{self, Format, ReadOptions},
    lab::checker,
    life::{Family, Pattern, Progress, Rect, Rule, Table, Topology, job::Job},
    marking::{Marker, Sheet},
    model::{
        Document, Mode, Notes,
        assignment::{paper, weeks},
        backup::Backup,
        link,
        tour::Tour,
    },
};
use web_time::Instant;
use zip::{ZipWriter, write::SimpleFileOptions};

/// Larger patterns are only read, so that the fuzzer stays quick.
const MAX_SAVED: u128 = 2000;
/// A job gets only one slice of this length, so that the fuzzer stays quick.
const SLICE: Duration = Duration::from_millis(5);

/// Any bytes are refused with a printable message, or read to a pattern that survives saving.
pub fn read(bytes: &[u8]) {
    formats::candidates(bytes, ReadOptions::default());
    match formats::read(bytes) {
        Err(error) => assert_printable(error),
        Ok(loaded) if loaded.pattern.shape.population() <= MAX_SAVED => {
            survives_saving(loaded.pattern)
        }
        Ok(_) => {}
    }
}

fn survives_saving(pattern: Pattern) {
    let cells = pattern.shape.cells().unwrap();
    let extent = pattern.topology.unwrap_or(Topology::Open).extent();
    assert!(cells.bounds().is_none_or(|bounds| extent.encloses(bounds)));
    let rule = pattern.rule.clone().unwrap_or(Rule::LIFE);
    assert!(pattern.wander.is_some() || cells.top_state() <= rule.top_state());

    let mut rle = Vec::new();
    formats::write(&pattern, Format::Rle, &mut rle).unwrap();
    let again = formats::read(&rle).unwrap().pattern;
    assert_eq!(again.shape.cells().unwrap(), cells);
    assert_eq!(again.rule.clone().unwrap_or(Rule::LIFE), rule);
    let rest = |p: Pattern| (p.topology, p.generation, p.wander, p.name, p.author, p.comments);
    assert_eq!(rest(again), rest(pattern.clone()));
}

/// Any text is refused, or is a rule whose own spelling reads back to it.
pub fn rule(text: &str) {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

/// Any text is refused with a message, or is formulas that can be built. Read as the comment lines
/// of a tour, it is refused or has stops.
pub fn circuit(text: &str) {
    match Formulas::parse(text) {
        Err(error) => assert!(error.column <= text.chars().count() + 1),
        Ok(formulas) => {
            let console = compile(&formulas, &[]).console;
            assert_eq!(console.switches.len(), formulas.inputs.len());
            assert_eq!(console.lamps.len(), formulas.lines.len());
        }
    }
    let lines = text.lines().map(|line| line.trim_start_matches("#C").into()).collect();
    if let Ok(Some(tour)) = Tour::read(&Notes::read(None, None, lines).tour) {
        assert!(!tour.stops.is_empty());
    }
}

/// Any rule file is refused, or is a table that gives only its own states.
pub fn table(text: &str) {
    match Table::read("Fuzzed", text) {
        Err(error) => assert!(error.line <= text.lines().count() + 1),
        Ok(rule) => {
            let Family::Table(table) = rule.family() else { panic!("a table is another rule") };
            for state in 0..=rule.top_state() {
                assert!(table.next(|at| if at.x == 0 { state } else { 0 }) <= rule.top_state());
                if let Some(icons) = rule.icons() {
                    assert_eq!(icons.picture(state, [0; 3]).count(), icons.side * icons.side);
                }
            }
        }
    }
}

/// Reads a zip archive of the files in `bytes`. A zero byte ends each, and its first line names it.
pub fn zip(bytes: &[u8]) {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in bytes.split(|&byte| byte == 0).map(String::from_utf8_lossy) {
        let (name, content) = file.split_once('\n').unwrap_or(("pattern.rle", &file));
        // The writer refuses a name that it has had.
        if archive.start_file(name, SimpleFileOptions::default()).is_ok() {
            archive.write_all(content.as_bytes()).unwrap();
        }
    }
    let mut archive = archive.finish().unwrap().into_inner();
    read(&archive);
    // The input also chooses the byte that is damaged, so that a failure can be repeated.
    let damaged = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % archive.len();
    archive[damaged] ^= 0xff;
    read(&archive);
}

/// A link to any file is refused, or opens a board whose challenge can be judged and whose own link
/// opens the same cells.
pub fn link(file: &[u8]) {
    let mode = Mode::ALL[file.len() % Mode::ALL.len()];
    let header = serde_json::json!({ "mode": mode, "compare": file.len().is_multiple_of(7) });
    let linked = [
        link::packed("", 1, &[format!("{header}\n").as_bytes(), file].concat()),
        link::packed("", link::VERSION, file),
    ];
    for address in linked {
        match link::read(&address.unwrap()) {
            Ok(linked) if linked.document.start.bytes() < 1 << 20 => play_link(&linked.document),
            Ok(_) => {}
            Err(error) => assert_printable(error),
        }
    }
}

fn play_link(document: &Document) {
    if let Some(challenge) = &document.challenge {
        let progress = Progress::default();
        let judging = challenge.judge(&document.start, &progress);
        Job::new(judging, progress.clone()).poll(Instant::now() + SLICE);
    }
    if document.start.population() <= MAX_SAVED {
        let sharing =
            link::Sharing { site: String::new(), view: Rect::new(0, 0, 9, 9), with_solution: true };
        let again = link::read(&link::write(&document.rewound(), &sharing).unwrap());
        let cells = again.unwrap().document.start.cells(Rect::PLANE);
        assert_eq!(cells, document.start.cells(Rect::PLANE));
    }
}

/// Any bytes are refused as a paper or survive being written again, and marking them does no harm.
pub fn paper(bytes: &[u8]) {
    for read in paper::read_all(bytes) {
        match read {
            Ok(paper) => assert_eq!(paper::read_all(&paper.to_file()), [Ok(paper)]),
            Err(why) => assert_printable(why),
        }
    }
    let marker = Marker::of_assignment(weeks::all()[0].clone()).unwrap();
    let sheet = Sheet { name: String::new(), bytes: Ok(bytes.into()) };
    let progress = Progress::default();
    let marking = marker.mark(&sheet, &progress);
    if let Some(Ok(rows)) = Job::new(marking, progress.clone()).poll(Instant::now() + SLICE) {
        for row in rows {
            assert_printable(row.pupil + &row.note);
        }
    }
}

/// Any text is refused as a printout or gets a report, and both are printable.
pub fn printout(text: &str) {
    let options = checker::Options { strict: text.len().is_multiple_of(2), ..Default::default() };
    let progress = Progress::default();
    let checking = checker::check(&[], text, &options, &progress);
    match Job::new(checking, progress.clone()).poll(Instant::now() + SLICE) {
        Some(Ok(report)) => {
            for line in report.to_string().lines() {
                assert_printable(line);
            }
        }
        Some(Err(error)) => assert_printable(error),
        None => {}
    }
}

fn assert_printable(message: impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}

/// Any content of a backup is refused with a message, or survives being written again.
pub fn backup(content: &[u8]) {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
    gzip.write_all(content).unwrap();
    match Backup::read(&gzip.finish().unwrap()) {
        Ok(backup) => assert_eq!(Backup::read(&backup.write().unwrap()).unwrap(), backup),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
