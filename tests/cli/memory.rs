//! `--max-memory`, in every subcommand that steps a board.

use std::fs;

use crate::{lifelab, lifelab_in};

#[test]
fn every_subcommand_that_steps_a_board_takes_the_cap() {
    let printout = lifelab("run blinker --size 5x5 -g 2 --every 1 --include-start", "").printed();
    for (arguments, input) in [
        ("run acorn -g 200", ""),
        ("identify glider", ""),
        ("census glider", ""),
        ("search --root a --soups 2 --json", ""),
        ("check blinker - --size 5x5", &printout),
        ("infect --size 3", ""),
        ("find parent glider", ""),
        ("circuit x=a", ""),
        ("mark week-1 ada-1.handin", ""),
    ] {
        let capped = lifelab(&format!("{arguments} --max-memory 8"), input).printed();
        assert!(!capped.is_empty(), "{arguments}");
    }
}

#[test]
fn a_board_past_the_cap_is_refused_by_every_subcommand_that_reads_one() {
    for subcommand in ["run", "identify", "census"] {
        let refused =
            lifelab(&format!("{subcommand} --random 50% --size 16384 --max-memory 8"), "");
        assert_eq!(refused.code, Some(2), "{subcommand}");
        assert!(refused.errors.contains("cap of 8 MiB; --max-memory"), "{}", refused.errors);
    }
}

#[test]
fn code_that_knows_nothing_of_the_cap_is_stopped_and_leaves_no_file_behind() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.png");
    fs::write(&output, "earlier").unwrap();

    // The board is tiny, but its picture has 64 million pixels.
    let arguments = "run blinker --size 120x120 --cell 64 -o out.png --max-memory 1";
    let stopped = lifelab_in(&folder, arguments, "");

    assert_eq!(stopped.code, Some(2));
    assert_eq!(
        stopped.errors,
        "error: the pattern needs more than the memory cap of 1 MiB; --max-memory raises it\n"
    );
    assert_eq!(fs::read_to_string(output).unwrap(), "earlier");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_board_of_wanderers_counts_towards_the_cap() {
    let arguments = "run --random 50% --size 1024x1024 --mode wander -g 1 --format json";
    let refused = lifelab(&format!("{arguments} --max-memory 1"), "");
    assert_eq!(refused.code, Some(2));
    assert!(refused.errors.contains("cap of 1 MiB; --max-memory"), "{}", refused.errors);
}

#[test]
fn tiles_that_fill_the_cap_are_still_saved() {
    let folder = tempfile::tempdir().unwrap();
    // Under Seeds, each domino sends out two spaceships, and each of those comes to need new tiles.
    let dominoes = format!("x = 0, y = 0, rule = B2/S\n{}!", "2o198b".repeat(2500));
    let arguments = "run - -g 1000 --engine step --max-memory 24 -o out.rle";
    let stopped = lifelab_in(&folder, arguments, &dominoes);
    assert_eq!(stopped.code, Some(2));

    let (_, saved) = stopped.errors.split_once("is saved as ").expect(&stopped.errors);
    let summary = lifelab_in(&folder, &format!("run {saved} --format json"), "").printed();
    let generation = &serde_json::from_str::<serde_json::Value>(&summary).unwrap()["generation"];
    let uncapped = lifelab(&format!("run - -g {generation} --format json"), &dominoes);
    assert_eq!(summary, uncapped.printed());
}

#[test]
fn hashlife_gives_the_same_answer_under_a_low_cap() {
    let arguments = "run acorn -g 3000 --engine hashlife --format json";
    let capped = lifelab(&format!("{arguments} --max-memory 1"), "").printed();
    assert_eq!(capped, lifelab(arguments, "").printed());
}

#[test]
fn a_search_that_reaches_the_cap_keeps_its_finds() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "find parent glider --margin 4 --count all -o finds.rle --max-memory 2";
    let stopped = lifelab_in(&folder, arguments, "");
    assert_eq!(stopped.code, Some(2));

    let saved = fs::read_to_string(folder.path().join("finds.rle")).expect(&stopped.errors);
    let finds = saved.matches('!').count();
    let message = format!("cap of 2 MiB after {finds} finds; --max-memory");
    assert!(stopped.errors.replace(',', "").contains(&message), "{}", stopped.errors);
}
