use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::{
    lab::board::Board,
    life::{Point, Progress, job::finish},
    model::{
        assignment::{Ask, Assignment, Drawing, HandIn, Paper, Task, Work, weeks},
        challenge::proof::{self, Proof},
    },
};

/// A winning drawing at par for each challenge of the four weeks, by its title.
const SOLUTIONS: [(&str, &str); 11] = [
    ("All alone", "1,1"),
    ("A new cell", "0,0 1,0 0,1"),
    ("Rub out the block", "3,-1"),
    ("Twenty from four", "0,1 1,1 2,1 1,2"),
    ("A still life of five", "0,0 1,0 0,1 2,1 1,2"),
    ("Grow a beehive", "0,1 1,1 2,1 3,1"),
    ("Period two", "0,1 1,1 2,1"),
    ("Against the wall", "0,0 1,0 0,1"),
    ("Send a signal", "1,0 2,1 0,2 1,2 2,2"),
    ("Block the signal", "7,7 8,7 9,7"),
    ("Two signals cancel", "1,0 2,1 0,2 1,2 2,2 9,1 8,2 10,3 9,3 8,3"),
];

fn drawing(text: &str) -> Drawing {
    serde_json::from_value(text.into()).unwrap()
}

/// What a right program prints for a task's board.
fn printout(task: &Task, every: u64, last: u64) -> String {
    let start = task.document().unwrap().start;
    let board = start.topology().extent();
    let row = |y| Vec::from_iter((0..board.width).map(|x| start.state(Point::new(x, y)) == 1));
    let rows = Vec::from_iter((0..board.height).map(row));
    let mut text = Vec::new();
    Board::new(&rows).unwrap().grow(last as usize, every as usize, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn perfect(assignment: &Assignment, name: &str) -> HandIn {
    let work = |task: &Task| match task.ask {
        Ask::Drawing => {
            let (_, cells) = SOLUTIONS.iter().find(|(title, _)| *title == task.title()).unwrap();
            Work { drawing: Some(drawing(cells)), ..Work::default() }
        }
        Ask::Answer => Work { answer: "Because.".into(), ..Work::default() },
        Ask::Printout { every, last } => {
            Work { answer: printout(task, every, last), drawing: None }
        }
    };
    HandIn {
        name: name.into(),
        assignment: assignment.id(),
        title: assignment.title.clone(),
        made: 100,
        work: assignment.tasks.iter().map(work).collect(),
    }
}

fn sheet(name: &str, hand_in: &HandIn) -> Sheet {
    Sheet { name: name.into(), bytes: Ok(Paper::HandIn(hand_in.clone()).to_file().into()) }
}

fn marked(assignment: &Assignment, sheets: &[Sheet]) -> Table {
    let marker = Marker::of_assignment(assignment.clone()).unwrap();
    let mut table = marker.empty_table();
    for sheet in sheets {
        table.add(finish(marker.mark(sheet, &Progress::default())).unwrap());
    }
    table
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_week_can_be_done_with_full_marks() {
    for week in weeks::all() {
        week.check().unwrap();
        let table = marked(week, &[sheet("ada", &perfect(week, "Ada"))]);
        for (mark, task) in table.rows()[0].marks.iter().zip(&week.tasks) {
            let wanted = match task.ask {
                Ask::Drawing => "3 stars",
                Ask::Answer => "answered",
                Ask::Printout { .. } => "right",
            };
            assert_eq!(mark.in_brief(), wanted, "{}: {}", task.title(), mark.message);
        }
    }
}

#[test]
fn a_par_that_a_week_calls_proved_is_proved() {
    for task in weeks::all().iter().flat_map(|week| &week.tasks) {
        let document = task.document().unwrap();
        if let Some(challenge) = document.challenge.as_ref().filter(|it| it.is_proved) {
            let progress = Progress::default();
            let proof = finish(proof::search(challenge, &document.start, challenge.par, &progress));
            assert_eq!(proof, Proof::NoneSmaller, "{}", task.title());
        }
    }
}

#[test]
fn a_drawing_that_breaks_the_terms_earns_nothing() {
    let week = &weeks::all()[0];
    let task = week.tasks.iter().position(|task| task.title() == "Rub out the block").unwrap();
    for (cells, outcome, why) in [
        ("4,2", Outcome::Unsolved, "never die out"),
        ("3,-1 4,2 4,1 2,2", Outcome::Unsolved, "more than 3 cells"),
        ("-2,-1", Outcome::Unreadable, "where a pupil cannot draw"),
        ("3,-1,7", Outcome::Unreadable, "states"),
        ("solved", Outcome::Unreadable, "is not a cell"),
    ] {
        let mut hand_in = perfect(week, "Eve");
        hand_in.work[task].drawing = Some(drawing(cells));
        let table = marked(week, &[sheet("eve", &hand_in)]);
        let mark = &table.rows()[0].marks[task];
        assert_eq!((mark.outcome, mark.stars), (outcome, 0), "{cells}");
        assert!(mark.message.contains(why), "{}", mark.message);
    }
}

#[test]
fn repeats_strays_and_damage_each_get_a_row() {
    let [week, other, ..] = weeks::all() else { panic!() };
    let mut easier = week.clone();
    easier.tasks.remove(0);
    let later = HandIn { made: 200, ..perfect(week, " ada  LOVELACE") };
    let first = sheet("first", &perfect(week, "Ada Lovelace"));
    let table = marked(
        week,
        &[
            Sheet::of_text("cut", "{\"version\": 1, \"lifelab\": \"hand"),
            first.clone(),
            sheet("stray", &perfect(other, "Bo")),
            sheet("easier", &perfect(&easier, "Eve")),
            sheet("second", &later),
            first,
        ],
    );
    let rows: Vec<_> = table.rows().iter().map(|row| (row.file.as_str(), row.status)).collect();
    let wanted = [
        ("second", Status::Marked),
        ("first", Status::Earlier),
        ("stray", Status::OtherAssignment),
        ("cut", Status::Damaged),
        ("easier", Status::OtherAssignment),
    ];
    assert_eq!(rows, wanted);
    assert_eq!(table.summary(), "1 pupil, 1 handed in more than once, 3 files not marked");
}

#[test]
fn names_and_answers_stay_text_in_a_spreadsheet() {
    let week = &weeks::all()[0];
    let mut hand_in = perfect(week, "=SUM(A1)\u{1b}[2J");
    let question = week.tasks.iter().position(|task| task.ask == Ask::Answer).unwrap();
    hand_in.work[question].answer = "@cmd, \"x\"\r\n李明".into();
    let csv = marked(week, &[sheet("-1", &hand_in)]).to_csv();
    let record = csv::Reader::from_reader(&csv[..]).records().next().unwrap().unwrap();
    assert_eq!(&record[0], "'=SUM(A1)[2J");
    assert_eq!(&record[4 + question], "'@cmd, \"x\"\n李明");
    assert_eq!(record.iter().next_back(), Some("'-1"));
}

#[test]
fn a_folder_gives_what_is_in_its_archives_too() {
    let week = &weeks::all()[0];
    let file = |name| Paper::HandIn(perfect(week, name)).to_file();
    let link = Paper::HandIn(perfect(week, "Cy")).to_link("https://example.org/").unwrap();
    let own_zip = zipped(&[("Di.handin", &file("Di"))]);
    let class = zipped(&[
        ("Bo_12/Bo.handin", &file("Bo")),
        ("Cy_13/onlinetext.html", format!("<p>{link}</p>").as_bytes()),
        ("Di_14/work.zip", &own_zip),
        ("__MACOSX/._Bo.handin", b"\0\x05"),
    ]);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Ada.handin"), file("Ada")).unwrap();
    std::fs::write(folder.path().join("class.zip"), &class).unwrap();
    std::fs::write(folder.path().join("cut.zip"), &class[..100]).unwrap();

    assert!(holds_papers(&folder.path().join("class.zip")));
    let table = marked(week, &gather(folder.path()));
    let pupils: Vec<_> = table.rows().iter().map(|row| row.pupil.as_str()).collect();
    assert_eq!(pupils, ["Ada", "Bo", "Cy", "Di", ""]);
    assert!(table.rows()[4].note.contains("cut short"));

    let patterns = folder.path().join("patterns.zip");
    std::fs::write(&patterns, zipped(&[("blinker.txt", b"3o!")])).unwrap();
    assert!(!holds_papers(&patterns));
}

#[test]
fn a_class_is_recognised_when_every_pupil_has_zipped_their_work() {
    let file = Paper::HandIn(perfect(&weeks::all()[0], "Di")).to_file();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    for name in ["Di.handin", "DI.TXT"] {
        std::fs::write(&path, zipped(&[("Di_14/work.zip", &zipped(&[(name, &file)]))])).unwrap();
        assert!(holds_papers(&path), "{name}");
    }
}

#[test]
fn a_file_that_is_too_large_gets_a_row_and_the_rest_are_marked() {
    let week = &weeks::all()[0];
    let file = Paper::HandIn(perfect(week, "Di")).to_file();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    std::fs::write(&path, zipped(&[("film.mov", &vec![0; 9 << 20]), ("Di.handin", &file)]))
        .unwrap();
    let table = marked(week, &gather(&path));
    assert_eq!(table.summary(), "1 pupil, 1 file not marked");
    assert_eq!(table.rows()[1].note, "it is larger than the limit of 8 MiB");
}
