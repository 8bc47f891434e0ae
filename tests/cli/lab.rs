//! `lifelab identify`, `check`, `infect` and `patterns`, as a user runs them.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader},
};

use serde_json::{Value, json};

use crate::{Finished, SAMPLES, finish, lifelab, spawn};

const ROW: &str = "+ + + + +\n+ + + + +\n+ o o o +\n+ + + + +\n+ + + + +\n";

#[track_caller]
fn printed(arguments: &str) -> String {
    lifelab(arguments, "").printed()
}

/// The JSON object that is the only line of `line`.
#[track_caller]
fn object(line: &str) -> Value {
    assert_eq!(line.lines().count(), 1, "{line}");
    serde_json::from_str(line).unwrap()
}

#[test]
fn identify_gives_the_known_values() {
    let glider = json!({
        "kind": "spaceship", "since": 0, "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153",
        "name": "Glider", "heat": 4.0, "mod": 2, "min_population": 5, "max_population": 5
    });
    let blinker = json!({
        "kind": "oscillator", "since": 0, "period": 2, "apgcode": "xp2_7", "name": "Blinker",
        "heat": 4.0, "volatility": 0.8, "mod": 1, "min_population": 3, "max_population": 3,
        "cell_periods": {"1": 1, "2": 4}
    });
    let acorn =
        json!({"kind": "settles", "since": 5206, "population": 633, "period": 2, "name": "Acorn"});
    for (input, expected) in [
        ("block", json!({"kind": "still-life", "since": 0, "apgcode": "xs4_33", "name": "Block"})),
        ("xp2_7", blinker),
        ("glider", glider.clone()),
        ("glider --size 8x8 --edges wrap", glider),
        (
            "glider-gun",
            json!({"kind": "gun", "since": 0, "period": 30, "name": "Gosper glider gun"}),
        ),
        ("diehard", json!({"kind": "dies", "since": 130, "name": "Diehard"})),
        ("acorn", acorn),
        ("acorn -g 1e3", json!({"kind": "unknown", "after": 1000, "name": "Acorn"})),
    ] {
        assert_eq!(object(&printed(&format!("identify {input} --json"))), expected, "{input}");
    }
}

#[test]
fn a_generations_object_has_an_apgcode_that_reads_back() {
    for (name, period) in [("brain-oscillator", 3), ("brain-spaceship", 1)] {
        let found = object(&printed(&format!("identify {name} --json")));
        let code = found["apgcode"].as_str().unwrap();
        let again = object(&printed(&format!("identify {code} --rule /2/3 --json")));
        assert_eq!(again["apgcode"], code);
        assert_eq!(again["period"], period);
    }
}

#[test]
fn identify_answers_in_words() {
    assert_eq!(
        printed("identify pentadecathlon"),
        "Oscillator, period 15\napgcode: xp15_4r4z4r4\nname: Pentadecathlon\n\
         population: 12 to 40\nheat: 22.4\nvolatility: 1\nmod: 15\ncells: 80 of period 15\n"
    );
    assert!(
        printed("identify r-pentomino").starts_with("Settles at generation 1,103 with 116 cells\n")
    );
    assert_eq!(
        printed("identify glider.txt"),
        "Still life, from generation 11\napgcode: xs4_33\nname: Block\n"
    );
}

#[test]
fn identify_goes_through_a_folder_and_past_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    for (name, text) in [("a.rle", "3o!"), ("b.rle", "x = 1, y = 1\n?!"), ("in/c.cells", "OO\nOO")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let outcome = crate::lifelab_in(&folder, "identify . glider --json", "");
    let lines: Vec<Value> = outcome.out.lines().map(object).collect();
    let names: Vec<_> = lines.iter().map(|line| line["name"].as_str()).collect();
    assert_eq!(names, [Some("Blinker"), None, Some("Block"), Some("Glider")]);
    assert!(lines[1]["error"].is_string() && lines[1]["file"].as_str().unwrap().ends_with("b.rle"));
    assert_eq!(outcome.code, Some(2));
}

#[test]
fn identify_says_which_file_a_warning_is_about() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("clean.rle"), "3o!").unwrap();
    std::fs::write(folder.path().join("cut.rle"), "x = 9, y = 1, rule = B3/S23:P4,4\n9o!").unwrap();
    let outcome = crate::lifelab_in(&folder, "identify . --json", "");
    let lines: Vec<Value> = outcome.out.lines().map(object).collect();
    assert_eq!(lines[0]["warnings"], json!([]));
    let file = lines[1]["file"].as_str().unwrap();
    let warning = lines[1]["warnings"][0].as_str().unwrap();
    assert!(file.ends_with("cut.rle"));
    assert_eq!(outcome.errors, format!("warning: {file}: {warning}\n"));
}

#[test]
fn the_homeworks_oscillators_have_period_2_on_their_boards() {
    for board in ["blinker --size 5x5", "beacon --size 6x6", "toad --size 6x6"] {
        assert!(printed(&format!("identify {board}")).starts_with("Oscillator, period 2\n"));
    }
}

#[test]
fn check_passes_a_right_printout_in_any_encoding() {
    let printout = [ROW; 5].join("\n");
    // What `>` writes in Windows PowerShell.
    let windows = format!("\u{feff}{}", printout.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [printout.into_bytes(), utf16] {
        let outcome = lifelab("check blinker - --size 5x5 --every 20", bytes);
        assert!(outcome.out.starts_with("All 5 boards are right (generations 20 to 100).\n"));
        assert_eq!(outcome.code, Some(0));
    }
    let outcome = lifelab("check blinker - --size 5x5 --every 20 --json", ROW);
    let report = object(&outcome.out);
    assert_eq!(report["ok"], true);
    assert_eq!(report["boards"], 1);
    assert!(report["untested"].as_array().unwrap().contains(&json!("never-updates")));
}

#[test]
fn check_names_the_mistake_and_exits_with_1() {
    let wrapped = printed("run glider.txt -g 20 --every 4 --edges wrap");
    let outcome = lifelab("check glider.txt - --every 4", &wrapped);
    assert!(outcome.out.contains("The likely mistake is wrapping the edges."), "{}", outcome.out);
    assert_eq!(outcome.code, Some(1));

    let outcome = lifelab("check glider.txt - --every 4 --json", &wrapped);
    let report = object(&outcome.out);
    assert_eq!(report["generation"], 12);
    assert_eq!(report["mistake"], "wraps-edges");

    let outcome = lifelab("check glider.txt - --every 4 --edges wrap", &wrapped);
    assert_eq!(outcome.code, Some(0));
}

#[test]
fn check_guesses_nothing_about_a_stray_cell() {
    let printout = format!("{ROW}\n{}", ROW.replacen("+ +", "+ o", 1));
    let outcome = lifelab("check blinker - --size 5x5 --every 2 --json", printout);
    let expected = json!({
        "ok": false, "generation": 4, "cells": [{"x": 1, "y": 0}], "mistake": null,
        "mistakes": [], "certain": false
    });
    assert_eq!((outcome.code, object(&outcome.out)), (Some(1), expected));
}

#[test]
fn infect_summarises() {
    let summary = |arguments| object(&printed(&format!("infect {arguments} --json")));
    assert_eq!(
        summary("--size 6"),
        json!({"size": 6, "minimum": 6, "starts": 23_140, "fastest": 5, "slowest": 21})
    );
    assert_eq!(summary("--size 4x4 --cells all")["starts"], 50_637);
    assert_eq!(
        summary("--cells 7"),
        json!({"size": 8, "minimum": 8, "starts": 0, "fastest": null, "slowest": null})
    );
    assert!(printed("infect --size 5").contains("Starts with that many that fill it: 1,615\n"));
}

#[test]
fn infect_lists_each_start_once() {
    assert_eq!(printed("infect --size 2 --list"), "+o/o+ 1\no+/+o 1\n");
    let list = printed("infect --size 5 --list");
    assert_eq!(list.lines().count(), 1615);
    assert_eq!(list.lines().collect::<HashSet<_>>().len(), 1615);

    let slowest = list.lines().find_map(|line| line.strip_suffix(" 14")).unwrap();
    let outcome = lifelab("identify - --mode infection", slowest.replace('/', "\n"));
    assert!(outcome.out.starts_with("Still life, from generation 14\napgcode: xs25_"));
}

#[test]
fn a_closed_pipe_ends_the_list_quietly() {
    let mut child = spawn(SAMPLES, "infect --size 7 --list");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.matches('o').count(), 7);
    let outcome = finish(child);
    assert_eq!((outcome.code, &outcome.errors[..]), (Some(0), ""));
}

#[test]
fn patterns_lists_and_searches() {
    assert!(printed("patterns --json").lines().map(object).count() >= 60);
    let acorn = object(&printed("patterns acorn --json"));
    assert_eq!(acorn["category"], "Methuselahs");
    assert_eq!(acorn["population"], 7);
    assert!(printed("patterns period 15").starts_with("Oscillators\n  Pentadecathlon  It "));

    let outcome = lifelab("patterns pulsra", "");
    assert!(outcome.out.is_empty() && outcome.errors.contains("did you mean \"Pulsar\"?"));
}

#[test]
fn bad_input_is_explained_and_exits_with_2() {
    for (arguments, input, explanation) in [
        ("identify glidr", "", "did you mean \"Glider\"?"),
        ("identify glider --mode wander --seed 1", "", "nothing to identify"),
        (
            "check blinker - --size 5x5",
            "Exception in thread \"main\"\n",
            "no board in the printout",
        ),
        ("check blinker - --size 6x6", ROW, "line 1 of the printout has 5 cells"),
        ("check blinker -", ROW, "--size"),
        ("check blinker missing.txt --size 5x5", "", "missing.txt"),
        ("check blinker - --size 5x5 --rule /2/3", ROW, "more states"),
        ("check blinker - --size 5x5 --every 0", ROW, "--every"),
        ("check - -", ROW, "only one"),
        ("infect --cells 9", "", "about 2.8e10 starts"),
        ("infect --size 6 --cells all --list", "", "about 6.9e10 starts"),
        ("infect --size 9", "", "stops at 8x8"),
        ("infect --size 0", "", "at least 1"),
        ("infect --size 4x5", "", "square"),
        ("infect --cells many", "", "a number of cells, or all"),
    ] {
        let Finished { code, out, errors } = lifelab(arguments, input);
        assert_eq!((code, &out[..]), (Some(2), ""), "{arguments}");
        assert!(errors.contains(explanation), "{arguments}: {errors}");
    }
}
