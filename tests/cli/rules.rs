//! Rules and grids beyond Life's.

use std::fs;

use super::*;

/// A rule under which a lone cell goes to `state`, and stays there.
fn rule_file(name: &str, state: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:6\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n"
    )
}

#[test]
fn a_rule_is_looked_for_in_the_file_then_beside_it_then_in_the_named_folder() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let run = || lifelab_in(&folder, "run in/a.rle --rules shelf -g 1 --format rle", "");
    let pattern = "x = 1, y = 1, rule = Lonely-Test\nA!\n";
    write("in/a.rle", pattern);
    write("shelf/Other.rule", "");
    let missing = run();
    assert!(
        missing.code == Some(2) && missing.errors.contains("Lonely-Test.rule in in, in shelf, "),
        "{}",
        missing.errors
    );

    write("shelf/Lonely-Test.rule", &rule_file("Lonely-Test", 2));
    assert!(run().printed().contains("\nB!\n@RULE Lonely-Test\n"));
    write("in/Lonely-Test.table", rule_file("", 3).split_once("@TABLE").unwrap().1);
    assert!(run().printed().contains("\nC!"));
    write("in/a.rle", &(pattern.to_owned() + &rule_file("Lonely-Test", 4)));
    assert!(run().printed().contains("\nD!"));

    write("shelf/Lonely-Test.rule", &rule_file("Lonely-Test", 9));
    let malformed = lifelab_in(&folder, "run glider --rule shelf/Lonely-Test.rule", "");
    assert!(
        malformed.errors.contains("Lonely-Test.rule, line 6: there is no state 9"),
        "{}",
        malformed.errors
    );
}

#[test]
fn edges_and_grids_are_chosen_by_flag_or_after_the_rule() {
    for (flags, grid) in [
        ("--size 9x8 --edges klein", ":K9,8*"),
        ("--size 9x8 --edges cross", ":C9,8"),
        ("--size 9 --edges sphere", ":S9"),
        ("--rule Life:T0,8", ":T0,8"),
        ("--rule B3/S23:T9+2,8", ":T9+2,8"),
    ] {
        let saved = lifelab(&format!("run glider {flags} --format rle"), "").printed();
        assert!(saved.contains(&format!("rule = B3/S23{grid}\n")), "{saved}");
        assert_eq!(lifelab("run - --format rle", &saved).printed(), saved);
    }
    for (command, cause) in [
        ("run glider --size 9x8 --edges sphere", "square"),
        ("run glider --size 30 --edges klein --rule Bosco", "plain torus"),
        ("run glider --rule Life:T9,9 --edges dead", "takes no"),
        ("run glider --rule Life:T0,2", "does not fit"),
        ("check glider - --size 9 --edges klein", "dead or wrapping"),
    ] {
        let refusal = lifelab(command, "");
        assert!(
            refusal.code == Some(2) && refusal.errors.contains(cause),
            "{command}: {}",
            refusal.errors
        );
    }
}

#[test]
fn identify_allows_for_a_flashing_background_and_for_tubes() {
    let verdict = |flags: &str, rle: &str| lifelab(&format!("identify - {flags}"), rle).printed();
    let ship = "x = 3, y = 2, rule = B013568/S01\n2o$2bo!";
    let odd = lifelab("run - -g 1 --format rle", ship).printed();
    assert!(
        [ship, &odd].iter().all(|rle| verdict("", rle).starts_with("Spaceship, c/2 orthogonal"))
    );
    assert!(
        verdict("--rule Life:T0,12", "bo2bo$o$o3bo$4o!").starts_with("Spaceship, c/2 orthogonal")
    );
}

#[test]
fn the_rule_flag_outranks_an_unknown_name_and_gives_the_states() {
    for rle in ["x = 2, y = 1, rule = Unheard\nAC!", "x = 2, y = 1\nAC!"] {
        let saved = lifelab("run - --rule WireWorld -g 1 --format rle", rle).printed();
        assert!(saved.ends_with("rule = WireWorld\nBA!\n"), "{saved}");
    }
}
