//! `lifelab check` on a class's printouts, and on those with several sections.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{lifelab, lifelab_in};

const MARK: &str = "check test-board class --every 2 -g 10";

fn run(arguments: &str) -> String {
    lifelab(&format!("run {arguments}"), "").printed()
}

/// A folder `class` with a printout of each kind.
fn class() -> TempDir {
    let folder = TempDir::new().unwrap();
    let right = run("test-board --every 2 -g 10");
    fs::create_dir_all(folder.path().join("class/eve")).unwrap();
    for (name, text) in [
        ("ada.txt", &right[..]),
        ("bo, jr.txt", &run("test-board --every 2 -g 10 --edges wrap")),
        ("cy.txt", &run("test-board --every 2 -g 4")),
        ("di.txt", "Error: could not find or load main class Life\n"),
        (".DS_Store", "\0"),
    ] {
        fs::write(folder.path().join("class").join(name), text).unwrap();
    }
    folder
}

#[test]
fn a_folder_gets_a_line_for_each_student_and_totals() {
    let folder = class();
    let outcome = lifelab_in(&folder, MARK, "");
    let totals = "5 printouts: 1 right, 1 short, 2 unreadable, 1 wrong\n    1  wraps-edges\n";
    assert!(outcome.out.ends_with(totals), "{}", outcome.out);
    assert_eq!(outcome.code, Some(2));

    let out = lifelab_in(&folder, &format!("{MARK} --json"), "").out;
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["file"].as_str().unwrap().ends_with("ada.txt"));
    assert_eq!((&lines[0]["ok"], &lines[0]["untested"]), (&json!(true), &json!([])));
    assert_eq!(
        (&lines[1]["mistakes"], &lines[1]["certain"]),
        (&json!(["wraps-edges"]), &json!(true))
    );
    assert_eq!(lines[2]["stops"], json!({"generation": 4, "line": 23}));
    assert!(lines[3]["error"].as_str().unwrap().contains("no board"));
    assert!(lines[4]["error"].as_str().unwrap().contains("no printout in this folder"));

    let code = |files| lifelab_in(&folder, &MARK.replace("class", files), "").code;
    assert_eq!(code("class/ada.txt class/ada.txt"), Some(0));
    assert_eq!(code("class/cy.txt class/ada.txt"), Some(1));
}

#[test]
fn names_stay_text_in_the_table() {
    let folder = class();
    let inside = folder.path().join("class");
    for name in ["=1+1", "007"] {
        fs::copy(inside.join("ada.txt"), inside.join(name)).unwrap();
    }
    let out = lifelab_in(&inside, "check test-board =1+1 007 ../class --every 2 --csv", "").out;
    let rows: Vec<_> =
        csv::Reader::from_reader(out.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((&rows[0][0], &rows[1][0], &rows[1][1]), ("'=1+1", "'007", "true"));
    let wrong = rows.iter().find(|row| row[0].ends_with("bo, jr.txt")).unwrap();
    assert_eq!((&wrong[2], &wrong[5], &wrong[6]), ("wrong", "wraps-edges", "true"));
}

#[test]
fn a_mistake_is_named_only_when_it_is_certain() {
    // Many mistakes empty a blinker's board.
    let empty = "+ + + + +\n".repeat(5);
    let check = "check blinker - --size 5x5 --every 20";
    let report: Value =
        serde_json::from_str(&lifelab(&format!("{check} --json"), empty.clone()).out).unwrap();
    assert_eq!(report["certain"], false);
    assert_eq!(report["mistake"], Value::Null);
    assert_eq!(report["mistakes"], json!([]));
    assert!(report["alternatives"].as_array().unwrap().contains(&json!(["short-loops"])));

    let table = lifelab(&format!("{check} --csv"), empty).out;
    let mut table = csv::Reader::from_reader(table.as_bytes());
    let row: BTreeMap<String, String> = table.deserialize().next().unwrap().unwrap();
    assert_eq!(row["result"], "wrong");
    assert_eq!(row["mistakes"], "");
    assert!(row["alternatives"].contains("short-loops"), "{row:?}");
}

#[test]
fn sections_take_their_starts_from_a_file_or_from_the_printout() {
    let folder = TempDir::new().unwrap();
    let shapes = ["block --size 4x4", "toad --size 6x6", "beacon --size 6x6"];
    fs::write(folder.path().join("shapes.txt"), shapes.map(run).join("\n")).unwrap();
    let section =
        |shape| format!("Next\n{}", run(&format!("{shape} -g 3 --every 1 --include-start")));
    let text = shapes.map(section).concat();
    for start in ["shapes.txt", "auto"] {
        let out = lifelab_in(&folder, &format!("check {start} - -g 3 --strict"), &text).printed();
        assert!(out.starts_with("All 12 boards in 3 sections are right"), "{out}");
    }
    let outcome = lifelab_in(&folder, "check auto - --strict --json", text.replace("+\n", "+ \n"));
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!((outcome.code, &report["format"]["line"]), (Some(1), &json!(2)));
    assert_eq!(report["format"]["column"], 8);
}
