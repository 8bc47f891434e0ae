//! The marks of History and Super, in each command and each kind of output.

use std::fs;

use serde_json::{Value, json};

use crate::{lifelab, lifelab_in};

/// A glider that runs into a boundary cell.
const BLOCKED: &str = "x = 9, y = 5, rule = LifeHistory\n.A$2.A$3A2$3.F!\n";
/// A glider that flies away from one.
const PASSING: &str = "x = 12, y = 3, rule = LifeHistory\n.A9.F$2.A$3A!\n";
/// A glider with marked cells, and a trail behind it.
const MARKED: &str = "x = 3, y = 3, rule = LifeHistory\nBC$.DE$3A!\n";

#[track_caller]
fn json_of(arguments: &str, input: &str) -> Value {
    let run = lifelab(arguments, input);
    assert_eq!(run.errors, "");
    serde_json::from_str(&run.printed()).unwrap()
}

#[test]
fn a_boundary_cell_stops_a_glider_in_every_command() {
    assert_eq!(
        json_of("run - -g 40 --format json", BLOCKED),
        json!({"generation": 40, "population": 0, "rule": "B3/S23", "bounds": null})
    );
    let table = lifelab("run - -g 40 --include-start --format csv", BLOCKED).printed();
    assert_eq!(table, "generation,population\n0,5\n40,0\n");
    assert_eq!(lifelab("run -", BLOCKED).printed(), "+ o +\n+ + o\no o o\n");

    let verdict = json_of("identify - --json", BLOCKED);
    assert_eq!(verdict["kind"], "dies");
    assert_eq!(
        json_of("census - --json", BLOCKED),
        json!({"generation": verdict["since"], "settled": true, "objects": []})
    );
}

#[test]
fn marks_that_touch_nothing_change_no_answer() {
    let plain = "x = 3, y = 3\nbo$2bo$3o!";
    for command in [
        "identify - --json",
        "census - --json",
        "run - -g 2^40 --format json",
        "run - -g 8 --every 4 --format csv",
        "run - -g 8 --format cells",
    ] {
        let expected = lifelab(command, plain).printed();
        assert_eq!(lifelab(command, MARKED).printed(), expected, "{command}");
        assert_eq!(lifelab(command, PASSING).printed(), expected, "{command}");
    }
}

#[test]
fn rle_and_macrocell_keep_the_marks_and_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.rle");
    let marked = "#N Marks\nx = 6, y = 1, rule = LifeHistory\nABCDEF!\n";
    fs::write(&path, marked).unwrap();
    for arguments in ["run m.rle -o m.rle", "run m.rle -o m.mc", "run m.mc -o m.rle"] {
        let run = lifelab_in(&folder, arguments, "");
        assert_eq!(run.errors, "", "{arguments}");
        assert!(fs::read_to_string(&path).unwrap().ends_with(marked), "{arguments}");
    }
    let lossy = lifelab_in(&folder, "run m.rle -o m.cells", "");
    assert!(lossy.errors.contains("does not keep the marks of LifeHistory"), "{}", lossy.errors);
}

#[test]
fn keep_marks_counts_every_state() {
    let summary = json_of("run - --keep-marks --format json", MARKED);
    assert_eq!(summary["population"], 7);
    assert_eq!(summary["rule"], "LifeHistory");
    assert_eq!(json_of("identify - -g 200 --keep-marks --json", MARKED)["kind"], "unknown");
}

#[test]
fn a_plain_rule_takes_the_live_cells_and_says_that_boundary_cells_are_gone() {
    let run = lifelab("run - --rule Life --format rle", BLOCKED);
    assert!(run.errors.contains("boundary cells"), "{}", run.errors);
    assert!(run.printed().ends_with("rule = B3/S23\nbo$2bo$3o!\n"));
}

#[test]
fn live_cells_are_centred_alike_with_and_without_their_marks() {
    let off_centre = "x = 7, y = 3, rule = LifeHistory\n.A4.D$2.A$3A!";
    let saved = lifelab("run - --size 20x20 --format rle", off_centre).printed();
    assert_eq!(
        lifelab("run -", saved).printed(),
        lifelab("run - --size 20x20", off_centre).printed()
    );
}
