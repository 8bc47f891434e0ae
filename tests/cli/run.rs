//! `lifelab run`, as a user runs it.

use std::{fs, io::Read, path::Path};

use serde_json::{Value, json};

use crate::{Finished, SAMPLES, finish, lifelab_in, spawn};

const GLIDER_IN_A_CORNER: &str = "x = 0, y = 0, rule = B3/S23:P8,8\nbo$2bo$3o!";

fn run_in(folder: impl AsRef<Path>, arguments: &str, input: &str) -> Finished {
    lifelab_in(folder, &format!("run {arguments}"), input)
}

fn run(arguments: &str, input: &str) -> Finished {
    run_in(SAMPLES, arguments, input)
}

#[track_caller]
fn printed(arguments: &str, input: &str) -> String {
    run(arguments, input).printed()
}

#[track_caller]
fn summaries(arguments: &str, input: &str) -> Vec<Value> {
    let lines = printed(&format!("{arguments} --format json"), input);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn populations(arguments: &str, input: &str) -> Vec<u64> {
    summaries(arguments, input).iter().map(|line| line["population"].as_u64().unwrap()).collect()
}

/// A board as the homework prints it, from rows such as `+o/o+`.
fn board(rows: &str) -> String {
    let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n";
    rows.split('/').map(spaced).collect()
}

#[test]
fn the_homework_prints_exactly() {
    for (name, size, rows) in [
        ("block", "4x4", "++++/+oo+/+oo+/++++"),
        ("boat", "5x5", "+++++/+oo++/+o+o+/++o++/+++++"),
        ("loaf", "6x6", "++++++/++oo++/+o++o+/++o+o+/+++o++/++++++"),
        ("beehive", "6x5", "++++++/++oo++/+o++o+/++oo++/++++++"),
        ("blinker", "5x5", "+++++/+++++/+ooo+/+++++/+++++"),
        ("beacon", "6x6", "++++++/+oo+++/+o++++/++++o+/+++oo+/++++++"),
        ("toad", "6x6", "++++++/++++++/++ooo+/+ooo++/++++++/++++++"),
    ] {
        let five = vec![board(rows); 5].join("\n");
        assert_eq!(printed(&format!("{name} --size {size} -g 100 --every 20"), ""), five, "{name}");
        assert_eq!(printed("- -g 100 --every 20", &board(rows)), five, "{name}");
    }
    assert_eq!(
        printed("glider.txt -g 4", ""),
        board("+++++++/+++++++/+++o+++/++++o++/++ooo++/+++++++")
    );
    assert_eq!(
        printed("glider.txt -g 20", ""),
        board("+++++++/+++++++/+++++++/+++++++/++++oo+/++++oo+")
    );
}

#[test]
fn wrapping_and_dead_edges_part_at_generation_21() {
    let boards = |edges: &str| {
        let arguments = format!("- --edges {edges} -g 32 --every 1 --include-start");
        let text = printed(&arguments, GLIDER_IN_A_CORNER);
        text.split("\n\n").map(|board| board.trim_end().to_owned()).collect::<Vec<_>>()
    };
    let dead = boards("dead");
    let wrap = boards("wrap");
    assert_eq!((0..).find(|&generation| dead[generation] != wrap[generation]), Some(21));
    assert_eq!((1..).find(|&generation| wrap[generation] == wrap[0]), Some(32));
    let block = board(&format!("{}++++++oo/++++++oo", "++++++++/".repeat(6)));
    assert_ne!(dead[22], dead[23]);
    assert!(dead[23..].iter().all(|board| board == block.trim_end()));

    let oblong = GLIDER_IN_A_CORNER.replace("P8,8", "T8,6");
    assert_eq!(printed("- -g 96", &oblong), printed("-", &oblong));
}

#[test]
fn the_diagonal_infects_the_board_in_seven_steps() {
    let diagonal = "o$bo$2bo$3bo$4bo$5bo$6bo$7bo!";
    let arguments = "- --mode infection -g 7 --every 1 --include-start";
    assert_eq!(populations(arguments, diagonal), [8, 22, 34, 44, 52, 58, 62, 64]);
    assert!(
        printed(&format!("{arguments} --format csv"), diagonal)
            .starts_with("generation,population\n0,8\n1,22\n")
    );
    let slowest = "2bo3bo$bo2bo$7bo$o2$7bo2$o!";
    let counts = populations("- --mode infection -g 38 --every 1", slowest);
    assert!(counts[36] < 64 && counts[37] == 64);
    assert_eq!(
        populations("- --mode infection --edges wrap -g 40", &diagonal.replace("$7bo", "")),
        [64]
    );
}

#[test]
fn saved_wanderers_continue_identically() {
    let start = "--mode wander --random 30% --size 12x10 --seed 7 --format rle";
    let halfway = printed(&format!("{start} -g 20"), "");
    assert_eq!(printed("- -g 30 --format rle", &halfway), printed(&format!("{start} -g 50"), ""));
    assert_eq!(populations("- -g 30 --every 10", &halfway), [36; 3]);
    assert_eq!(printed("-", &halfway).matches('o').count(), 36);
}

#[test]
fn json_is_one_line_for_each_output() {
    let line = r#"{"generation":4,"population":5,"rule":"B3/S23","bounds":{"x":1,"y":1,"width":3,"height":3}}"#;
    assert_eq!(printed("- -g 4 --format json", "bo$2bo$3o!"), format!("{line}\n"));
    assert_eq!(summaries("- -g 1", "o!")[0]["bounds"], Value::Null);
    assert_eq!(
        populations("gosper-glider-gun -g 100 --every 30 --include-start", ""),
        [36, 41, 46, 51]
    );
    assert_eq!(populations("- --rule /2/3 -g 1", "2o!"), [6]);
}

#[test]
fn engines_and_threads_agree() {
    let run = |flags| printed(&format!("r-pentomino -g 2e2 --format mc {flags}"), "");
    for flags in ["--engine step --threads 1", "--engine step --threads 3", "--engine hashlife"] {
        assert_eq!(run(flags), run(""), "{flags}");
    }
}

#[test]
fn files_that_other_programs_misread_are_read_rightly() {
    let bounds = |text| summaries("-", text)[0]["bounds"].clone();
    let rows = board("++++/+o++/++++");
    assert_eq!(printed("-", &rows), rows);
    assert_eq!(printed("-", "4o!"), board("oooo"));
    assert_eq!(printed("-", "x=3, y=3, rule=B3/S23\nbo$2bo$3o!"), board("+o+/++o/ooo"));
    assert_eq!(printed("-", "3o12$3o!"), board(&format!("ooo/{}ooo", "+++/".repeat(11))));
    assert_eq!(printed("- -g 1", "x = 2, y = 1, rule = B2/S\n2o!"), board("oo/++/oo"));
    assert_eq!(printed("-", "!Name: Glider\n.*.\n..*\n***\n"), board("+o+/++o/ooo"));
    assert_eq!(
        bounds("#Life 1.06\n-5 7\n-3 8\n"),
        json!({"x": -5, "y": 7, "width": 3, "height": 2})
    );
    assert_eq!(printed("-", "    x = 3, y = 3\n    bo$2bo$\n    3o!"), board("+o+/++o/ooo"));
    assert_eq!(printed("xs4_33", ""), board("oo/oo"));
}

/// These files were saved by the first release, and every later one has to read them.
#[test]
fn saved_samples_are_read_and_written_unchanged() {
    for (file, format, population) in [
        ("glider.rle", "rle", 5),
        ("glider.cells", "cells", 5),
        ("glider.txt", "board", 5),
        ("glider.lif", "life106", 5),
        ("glider.mc", "mc", 5),
        ("brain.rle", "rle", 4),
        ("brain.mc", "mc", 4),
        ("wanderers.rle", "rle", 6),
    ] {
        let saved = fs::read_to_string(Path::new(SAMPLES).join(file)).unwrap();
        let written = printed(&format!("{file} --format {format}"), "");
        // A macrocell file's first line names the release.
        let content = |text: &str| {
            text.lines().filter(|l| !l.starts_with("[M2]")).map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(content(&written), content(&saved), "{file}");
        assert_eq!(populations(file, ""), [population], "{file}");
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (file, opening) in [
        ("a.rle", &b"#CXRLE Pos=1,1 Gen=4"[..]),
        ("a.mc.gz", b"\x1f\x8b"),
        ("a.json", b"{\"generation\":4"),
        ("a.csv", b"generation,population\n4,5\n"),
        ("a.PNG", b"\x89PNG"),
        ("a.gif", b"GIF89a"),
    ] {
        let output = run_in(folder.path(), &format!("- -g 4 -o {file}"), "bo$2bo$3o!");
        assert_eq!((output.code, output.out + &output.errors), (Some(0), String::new()), "{file}");
        assert!(fs::read(folder.path().join(file)).unwrap().starts_with(opening), "{file}");
    }
    let lossy = run_in(folder.path(), "a.rle --rule HighLife -o a.cells", "");
    assert!(lossy.errors.contains("does not keep the rule B36/S23"));

    let before = fs::read(folder.path().join("a.cells")).unwrap();
    assert_eq!(run_in(folder.path(), "a.rle --rule /2/3 -o a.cells", "").code, Some(2));
    assert_eq!(fs::read(folder.path().join("a.cells")).unwrap(), before);
}

#[test]
fn the_rule_flag_outranks_the_file() {
    let unknown = "x = 3, y = 1, rule = Nobody-Knows\n3o!";
    assert_eq!(summaries("- --rule B36/S23", unknown)[0]["rule"], "B36/S23");
    assert_eq!(populations("- --rule WireWorld -g 1", "x = 4, y = 1\nBA2C!"), [4]);
    assert!(run("-", unknown).errors.contains("--rules"));
}

#[test]
fn no_command_passes_a_scripts_later_paste() {
    let script = "#C [[ PASTET 10 PASTE 2o$2o! 20 20 ]]\nx = 3, y = 1\n3o!";
    assert_eq!(populations("- -g 9", script), [3]);
    for arguments in ["run - -g 10", "run - --loop --format gif", "identify -", "census -"] {
        let refusal = lifelab_in(SAMPLES, arguments, script);
        assert_eq!(refusal.code, Some(2), "{arguments}");
        assert!(refusal.errors.contains("at generation 10"), "{arguments}: {}", refusal.errors);
    }
}

#[test]
fn the_input_is_written_over_only_if_nothing_in_it_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let write_over = |file: &str, text: &str, flags: &str| {
        let path = folder.path().join(file);
        fs::write(&path, text).unwrap();
        let run = run_in(&folder, &format!("{file} -o ./{file} {flags}"), "");
        (run, fs::read_to_string(path).unwrap())
    };
    for (file, text, flags) in [
        ("named.txt", "#N Mine\nx = 3, y = 1\n3o!\n", ""),
        ("old.lif", "#Life 1.05\n#D A note\n#P 0 0\n***\n", ""),
        ("high.cells", "x = 3, y = 1, rule = B36/S23\n3o!\n", ""),
        ("outside.rle", "x = 9, y = 1, rule = B3/S23:P2,2\n9o!\n", ""),
        ("summary.rle", "3o!\n", "--format json"),
    ] {
        let (run, after) = write_over(file, text, flags);
        assert_eq!(run.code, Some(2), "{file}");
        assert!(run.errors.contains("is left as it was"), "{file}: {}", run.errors);
        assert_eq!(after, text);
    }
    let (run, after) = write_over("board.txt", &board("+++/ooo/+++"), "-g 1");
    assert_eq!(run.code, Some(0), "{}", run.errors);
    assert_eq!(after, board("+o+/+o+/+o+"));
    let (run, after) =
        write_over("a.rle", "#N Mine\n#C A note\nx = 3, y = 1\n3o!\nMore.\n", "-g 1");
    assert_eq!(run.code, Some(0), "{}", run.errors);
    assert!(["Mine", "A note", "More."].iter().all(|words| after.contains(words)), "{after}");
}

#[test]
fn a_run_that_reaches_a_limit_saves_its_last_generation_beside_the_output() {
    let near_the_edge = format!("#CXRLE Pos={},0\nx = 3, y = 3\nbo$2bo$3o!", (1u64 << 61) - 500);
    for (flags, input, output) in [
        ("--engine step", &near_the_edge[..], "a.rle"),
        ("--engine hashlife", &near_the_edge, "a.png"),
        ("--rule Seeds --engine step --max-memory 1", "2o$bo$o!", "a.csv"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(output), "earlier").unwrap();
        let stopped = run_in(&folder, &format!("- {flags} -g 1e6 -o {output}"), input);
        assert_eq!(stopped.code, Some(2), "{flags}");
        assert_eq!(fs::read(folder.path().join(output)).unwrap(), b"earlier");

        let (_, saved) = stopped.errors.split_once("is saved as ").expect(&stopped.errors);
        let last = run_in(&folder, &format!("{saved} --format json"), "").printed();
        let last: Value = serde_json::from_str(&last).unwrap();
        let generation = &last["generation"];
        assert_ne!(*generation, 0);
        assert!(saved.starts_with(&format!("{output}.stopped-at-{generation}.")));
        let uncapped = flags.replace("--max-memory 1", "");
        assert_eq!(summaries(&format!("- {uncapped} -g {generation}"), input), [last]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_are_written_in_place() {
    assert_eq!(printed("- -o /dev/stdout", "2o!"), "o o\n");
    let full = run("- -o /dev/full", "2o!");
    assert_eq!(full.code, Some(2));
    assert!(full.errors.contains("cannot write /dev/full"));
}

#[test]
fn bad_input_gets_one_message_and_exit_2() {
    for (arguments, input, cause) in [
        ("blinkr", "", "linker"),
        ("blinker --rule B9/S23", "", "only 8 neighbours"),
        ("blinker --size 0x5", "", "at least 1"),
        ("blinker --size 1000000x1000000", "", "too large"),
        ("blinker --edges wrap", "", "need a board size, such as --size 80x50"),
        ("missing.rle", "", "missing.rle"),
        ("-", "+ o +\n+ o", "line 2, column 1: the board is ragged"),
        ("-", "x = 1, y = 1, rule = 8/0/3\no!", "B0"),
        ("-", "999999999999o!", "too many cells"),
        (
            "- --rule /2/256 -g 1 --engine step --format json --max-memory 4",
            &("2o998b".repeat(2000) + "!"),
            "cap of 4 MiB; --max-memory",
        ),
        ("--random 50% --size 16384 --max-memory 8", "", "cap of 8 MiB; --max-memory"),
        ("-", "o999999999999bo!", "use RLE"),
        ("- --rule /2/3 -g 1e18", "2o!", "use RLE"),
        ("blinker --size 5x5 -g 1 --engine hashlife", "", "HashLife cannot"),
        ("- -g 2", "#CXRLE Gen=18446744073709551614\n3o!", "generations are counted up to"),
        ("blinker -g 1e6 --format gif", "", "limit is 2000"),
        ("blinker -o a.jpg", "", "no format has the extension .jpg"),
        ("blinker -g 1 --every 2 -o a.rle", "", "nothing to write"),
        ("blinker -o missing/a.rle", "", "cannot write missing/a.rle"),
    ] {
        let Finished { code, out, errors } = run(arguments, input);
        assert_eq!((code, errors.lines().count()), (Some(2), 1), "{arguments}: {errors}");
        assert!(out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
    for arguments in ["blinker -g 1.5", "blinker --every 0", "blinker --threads 0"] {
        assert_eq!(run(arguments, "").code, Some(2), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for format in ["board", "json", "csv", "gif"] {
        // A GIF has a limit on its frames.
        let every = if format == "gif" { 1001 } else { 1 };
        let arguments = format!("run blinker -g 2e6 --every {every} --format {format}");
        let mut child = spawn(SAMPLES, &arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let outcome = finish(child);
        assert_eq!((outcome.code, &outcome.errors[..]), (Some(0), ""), "{format}");
    }
}

#[test]
fn coordinates_that_golly_misreads_get_a_warning() {
    for (arguments, warns) in [
        ("-g 2^40 -o far.rle", true),
        ("-g 2^40 -o far.lif", true),
        ("-g 2^40 -o far.mc", false),
        ("-g 3e9 -o near.rle", false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let outcome = run_in(&folder, &format!("glider {arguments}"), "");
        assert_eq!(outcome.code, Some(0));
        let is_warned = outcome.errors.contains("±10^9") && outcome.errors.contains(".mc");
        assert_eq!(is_warned, warns, "{arguments}: {}", outcome.errors);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_the_old_file_and_nothing_else() {
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.csv");
    fs::write(&path, "earlier").unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    let mut command = Command::new("env");
    // Tests that run in the background inherit an ignored Ctrl+C, which Lifelab would respect.
    if cfg!(target_os = "linux") {
        command.arg("--default-signal");
    }
    command.arg(env!("CARGO_BIN_EXE_lifelab")).current_dir(&folder);
    let arguments = "run glider --size 512 --edges wrap -g 9e6 --every 1 -o a.csv";
    let mut child = command.args(arguments.split(' ')).spawn().unwrap();
    while files() == 1 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    let signal = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(signal.unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((files(), fs::read(&path).unwrap()), (1, b"earlier".to_vec()));
}

#[test]
fn a_link_is_not_taken_for_a_file() {
    for command in ["run", "identify", "find parent"] {
        let refused =
            lifelab_in(SAMPLES, &format!("{command} https://example.org/#pattern=glider"), "");
        assert_eq!(refused.code, Some(2));
        assert!(refused.errors.contains("takes no links"), "{}", refused.errors);
    }
}
