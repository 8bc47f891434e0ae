use std::path::Path;

use serde_json::Value;

use super::{lifelab, lifelab_in};

/// Runs a written circuit to `generation`, and gives the names of the lamps that hold cells.
fn lit_lamps(folder: &Path, file: &str, summary: &Value, generation: u64) -> Vec<String> {
    lifelab_in(folder, &format!("run {file} -g {generation} -o later.lif"), "").printed();
    let listing = std::fs::read_to_string(folder.join("later.lif")).unwrap();
    let cell = |line: &str| {
        let (x, y) = line.split_once(' ')?;
        Some((x.parse::<i64>().ok()?, y.parse::<i64>().ok()?))
    };
    let cells: Vec<(i64, i64)> = listing.lines().filter_map(cell).collect();

    let mut lit = Vec::new();
    for output in summary["outputs"].as_array().unwrap() {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|field| output["lamp"][field].as_i64().unwrap());
        let is_inside =
            |it: &(i64, i64)| (x..x + width).contains(&it.0) && (y..y + height).contains(&it.1);
        if cells.iter().any(is_inside) {
            lit.push(output["name"].as_str().unwrap().into());
        }
    }
    lit
}

fn build(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&lifelab_in(folder, arguments, "").printed()).unwrap()
}

#[test]
fn a_written_half_adder_lights_the_lamps_that_the_json_names() {
    let folder = tempfile::tempdir().unwrap();
    for (set, file, lit) in [("a=1,b=0", "adder.rle", "sum"), ("a=1,b=1", "adder.mc", "carry")] {
        let command = format!("circuit sum=(a)xor(b) carry=(a)and(b) --set {set} -o {file} --json");
        let summary = build(folder.path(), &command);
        let generation = summary["generation"].as_u64().unwrap();
        assert_eq!(lit_lamps(folder.path(), file, &summary, generation), [lit]);
    }
}

#[test]
fn life_in_life_shows_the_next_generation_after_a_period() {
    let folder = tempfile::tempdir().unwrap();
    let summary = build(folder.path(), "circuit --life blinker --size 3x1 -o life.mc --json");
    let first = summary["generation"].as_u64().unwrap();
    let next = first + summary["period"].as_u64().unwrap();
    assert_eq!(lit_lamps(folder.path(), "life.mc", &summary, first), ["0,0", "1,0", "2,0"]);
    assert_eq!(lit_lamps(folder.path(), "life.mc", &summary, next), ["1,0"]);
}

#[test]
fn without_a_file_the_pattern_goes_to_standard_output() {
    let rle = lifelab("circuit lamp=not(a)", "").printed();
    assert!(rle.contains("rule = B3/S23") && rle.contains("#C Lifelab lamp:"));
}

#[test]
fn what_cannot_be_built_is_refused() {
    for (arguments, part) in [
        ("circuit x=a y=a&b", "formula 2, column 4"),
        ("circuit x=a --set b=1", "no input `b`"),
        ("circuit x=a --set a=2", "0 or 1"),
        ("circuit x=a --set a=1,a=0", "two values"),
        ("circuit x=a --size 8x8", "go with --life"),
        ("circuit x=a -o circuit.png", "use .rle or .mc"),
        ("circuit --life glider --size 17x8", "at most 16x16"),
    ] {
        let finished = lifelab(arguments, "");
        assert_eq!(finished.code, Some(2), "{arguments}");
        assert!(finished.errors.contains(part), "{}", finished.errors);
    }
}
