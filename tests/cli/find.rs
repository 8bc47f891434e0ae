//! `lifelab find`.

use serde_json::{Value, json};

use super::{lifelab, lifelab_in};

fn lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The cells that `rle` has after some generations.
fn cells_after(generations: &Value, rle: &Value) -> Value {
    let run = lifelab(&format!("run - -g {generations} --format life106"), rle.as_str().unwrap());
    let cell = |line: &str| {
        let (x, y) = line.split_once(' ')?;
        Some(json!({"x": x.parse::<i64>().ok()?, "y": y.parse::<i64>().ok()?}))
    };
    run.printed().lines().filter_map(cell).collect()
}

#[test]
fn a_parent_and_a_collision_become_the_input_where_it_is() {
    let boat = json!("#CXRLE Pos=-7,40\nx = 3, y = 3\n2o$obo$bo!");
    for question in ["parent - -g 2", "collision - --gliders 2"] {
        let out = lifelab(&format!("find {question} --json"), boat.as_str().unwrap()).printed();
        let [find] = &lines(&out)[..] else { panic!("{out}") };
        assert_eq!(find["result"], "found");
        assert_eq!(find.get("proved"), None);
        assert_eq!(find["cells"], cells_after(&json!(0), &find["rle"]));
        assert_eq!(cells_after(&find["generations"], &find["rle"]), cells_after(&json!(0), &boat));
    }
}

#[test]
fn the_best_find_is_last_and_only_it_is_proved() {
    let out = lifelab("find cycle --size 4x4 --most --count 3 --json", "").printed();
    let summary = |find: &Value| (find["population"].as_u64(), find["proved"].as_bool());
    let finds: Vec<_> = lines(&out).iter().map(summary).collect();
    assert_eq!(finds.len(), 3);
    assert_eq!(finds[2], (Some(8), Some(true)));
    assert_eq!(finds[0], (Some(7), Some(false)));
}

#[test]
fn every_find_is_listed_once() {
    for (question, count) in [
        ("parent block --margin 1", 51),
        ("cycle --size 5x5 --period 2", 5),
        ("cycle --size 5x5 --period 4 --shift -1,1", 1),
        ("cycle --size 4x4 --symmetry D8_1", 1),
    ] {
        let out = lifelab(&format!("find {question} --count all --json"), "").printed();
        assert_eq!(lines(&out).len(), count, "{question}");
    }
}

#[test]
fn on_a_board_the_box_is_the_board_with_its_edges() {
    // Round a torus of five, a full row has two neighbours for each cell, and gives birth beside it.
    let row = "x = 5, y = 1\n5o!";
    let wrapping = lifelab("find stable - --size 5x2 --edges wrap --fewest --json", row).printed();
    assert_eq!(lines(&wrapping)[0]["population"], 5);
    assert_eq!(lifelab("find stable - --size 5x2 --edges dead", row).code, Some(1));
}

#[test]
fn none_is_a_proof_and_unknown_is_not() {
    let none = lifelab("find cycle --size 6x6 --period 3 --json", "");
    assert_eq!((none.code, &lines(&none.out)[0]["result"]), (Some(1), &json!("none")));
    let none = lifelab("find cycle --size 6x6 --period 3", "");
    assert_eq!(none.out, "No oscillator of period 3 fits in a 6x6 box.\n");

    let unknown = lifelab("find cycle --size 30x30 --period 19 --seconds 0 --json", "");
    assert_eq!((unknown.code, lines(&unknown.out)), (Some(2), vec![json!({"result": "unknown"})]));
}

#[test]
fn a_loose_search_proves_a_garden_of_eden() {
    // Under Seeds no cell outlives a generation, so a solid square has too few cells to be born of.
    let orphan = lifelab("find parent - --rule B2/S --loose", "x = 3, y = 3\n3o$3o$3o!");
    assert_eq!(orphan.code, Some(1));
    assert!(orphan.out.contains("Garden of Eden"), "{}", orphan.out);
}

#[test]
fn a_file_gets_the_find_and_is_left_alone_without_one() {
    let folder = tempfile::tempdir().unwrap();
    let found = lifelab_in(&folder, "find stable - --fewest -o still.rle", "x = 2, y = 2\n2o$o!");
    assert_eq!(found.printed(), "");
    assert_eq!(lifelab_in(&folder, "find cycle --size 1x1 -o still.rle", "").code, Some(1));
    assert!(lifelab_in(&folder, "identify still.rle", "").printed().contains("Block"));
}

#[test]
fn a_dash_for_the_file_means_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let printed = lifelab_in(&folder, "find stable block --fewest -o -", "").printed();
    assert!(printed.ends_with("2o$2o!\n"), "{printed}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_question_that_cannot_be_searched_is_refused() {
    for (question, reason) in [
        ("parent glider --rule B2/S/3", "two states"),
        ("parent glider --margin 4000000000", "too large"),
        ("stable glider --size 8x8 --edges klein", "dead or wrap"),
        ("cycle --size 5x5 --symmetry D3", "no symmetry"),
        ("cycle --size 5x5 --count 0", "count"),
        ("collision block --gliders 4", "gliders"),
    ] {
        let refused = lifelab(&format!("find {question}"), "");
        assert_eq!((refused.code, &*refused.out), (Some(2), ""), "{question}");
        assert!(refused.errors.contains(reason), "{}", refused.errors);
    }
}
