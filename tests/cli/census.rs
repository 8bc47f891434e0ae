//! `census` and `search`.

use serde_json::{Value, json};

use super::*;

fn parsed(outcome: Finished) -> Value {
    serde_json::from_str(&outcome.printed()).unwrap()
}

#[test]
fn a_census_lists_objects_commonest_first() {
    let found = parsed(lifelab("census soup:k_lifelab3 --json", ""));
    assert_eq!(found["settled"], true);
    assert_eq!(
        found["objects"],
        json!([
            {"apgcode": "xp2_7", "count": 6, "name": "Blinker", "period": 2},
            {"apgcode": "xs6_696", "count": 1, "name": "Beehive", "period": 1},
        ])
    );
    let words = lifelab("census r-pentomino", "").printed();
    assert!(words.starts_with("Settled at generation 1,103: 25 objects\n  8  Block "), "{words}");
    let early = parsed(lifelab("census r-pentomino -g 100 --json", ""));
    assert_eq!(early["settled"], false);
    assert_eq!(early["generation"], 100);
}

#[test]
fn puffers_and_rakes_are_identified() {
    assert_eq!(
        parsed(lifelab("identify space-rake --json", "")),
        json!({"kind": "rake", "since": 0, "period": 20, "dx": 10, "dy": 0, "name": "Space rake"})
    );
}

#[test]
fn a_search_is_the_same_however_it_is_shared_out() {
    let folder = tempfile::tempdir().unwrap();
    let search =
        |flags: &str| lifelab(&format!("search --root k_lifelab --json {flags}"), "").printed();
    let whole = search("--soups 600 --threads 1");
    assert_eq!(search("--soups 600 --threads 5"), whole);
    for (file, flags) in [
        ("a.json", "--soups 250"),
        ("b.json", "--first 250 --soups 350"),
        ("c.json", "--first 599 --soups 2"),
        ("high.json", "--first 900 --soups 2 --rule HighLife"),
    ] {
        std::fs::write(folder.path().join(file), search(flags)).unwrap();
    }
    std::fs::write(folder.path().join("other.json"), "{}").unwrap();
    let merge = |files: &str| lifelab_in(&folder, &format!("search --json --merge {files}"), "");
    assert_eq!(merge("b.json a.json").printed(), whole);
    for (files, message) in [
        ("a.json b.json c.json", "b.json and c.json overlap: both have the soup k_lifelab599"),
        ("a.json high.json", "a.json is a search of B3/S23, but high.json is one of B36/S23"),
        ("a.json other.json", "other.json: this is not what `lifelab search --json` writes"),
    ] {
        let refusal = merge(files);
        assert_eq!(refusal.code, Some(2), "{files}");
        assert!(refusal.errors.contains(message), "{}", refusal.errors);
    }
}

#[test]
fn a_find_opens_as_the_soup_that_made_it() {
    let found = parsed(lifelab("search --soups 200 --json", ""));
    let rarest = found["objects"].as_array().unwrap().last().unwrap();
    let soup = rarest["soup"].as_str().unwrap();
    assert!(soup.starts_with(found["root"].as_str().unwrap()));
    let census = lifelab(&format!("census soup:{soup}"), "").printed();
    assert!(census.contains(rarest["apgcode"].as_str().unwrap()), "{soup}: {census}");
}

#[test]
fn a_rule_that_explodes_is_refused() {
    let refusal = lifelab("search --rule Seeds", "");
    assert_eq!(refusal.code, Some(2));
    assert!(refusal.errors.contains("B2/S explodes"), "{}", refusal.errors);
}

/// The program listens for Ctrl+C once it has a third thread, and only Linux shows that.
#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_search_reports_the_soups_that_it_ran() {
    // Tests that run in the background inherit an ignored Ctrl+C, which Lifelab would respect.
    let mut command = Command::new("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_lifelab")]);
    command.args("search --root k_lifelab --soups 1e12 --threads 2 --json".split(' '));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    while !std::fs::read_to_string(&status).unwrap().contains("Threads:\t3") {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let stopped = finish(child);
    assert_eq!(stopped.code, Some(130));
    let soups = &serde_json::from_str::<Value>(&stopped.out).unwrap()["soups"];
    assert_eq!(
        lifelab(&format!("search --root k_lifelab --soups {soups} --json"), "").printed(),
        stopped.out
    );
}

#[test]
fn every_pattern_of_a_stream_and_every_input_gets_a_line() {
    let stream = format!("#N Pair\nx = 2, y = 1\n2o!\n{}", "x = 3, y = 1\n3o!\n".repeat(150));
    let identified = lifelab("identify -", &stream).printed();
    assert_eq!(identified.lines().count(), 151);
    assert!(identified.starts_with("- #1, Pair: Dies"), "{identified}");
    assert!(identified.ends_with("- #151: Oscillator, period 2 (Blinker)\n"), "{identified}");

    let counted = lifelab("census block no-such.rle - --json", &stream);
    let lines: Vec<Value> =
        counted.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((counted.code, lines.len()), (Some(2), 153));
    assert_eq!(lines[0]["objects"][0]["name"], "Block");
    assert!(lines[1]["error"].is_string());
    assert_eq!(
        (&lines[3]["pattern"], &lines[3]["objects"][0]["apgcode"]),
        (&json!(2), &json!("xp2_7"))
    );
}

#[test]
fn an_oscillator_says_how_many_cells_have_each_period() {
    let periods = |input: &str, text: &str| {
        parsed(lifelab(&format!("identify {input} --json"), text))["cell_periods"].take()
    };
    assert_eq!(periods("toad", ""), json!({"1": 2, "2": 8}));
    assert_eq!(periods("pulsar", ""), json!({"1": 24, "3": 64}));
    assert_eq!(periods("glider", ""), Value::Null);
    // A blinker beside a pentadecathlon has period 30, though none of its cells has.
    let both = periods("-", "x = 30, y = 1\n3o17b10o!");
    assert_eq!((&both["2"], &both["30"]), (&json!(4), &Value::Null));
}

#[test]
fn a_symmetric_search_names_soups_that_open_with_their_symmetry() {
    let folder = tempfile::tempdir().unwrap();
    let search = |flags: &str| lifelab(&format!("search --root k_a --soups 40 {flags}"), "");
    let found = parsed(search("--symmetry D4_+2 --json"));
    assert_eq!(found["symmetry"], "D4_+2");
    let longest = &found["longest"][0];
    let soup = format!("soup:{}/D4_+2", longest["soup"].as_str().unwrap());
    assert_eq!(
        parsed(lifelab(&format!("census {soup} --json"), ""))["generation"],
        longest["lifespan"]
    );
    assert!(search("--symmetry D4_+2").printed().contains(&soup));

    std::fs::write(folder.path().join("a.json"), found.to_string()).unwrap();
    std::fs::write(folder.path().join("b.json"), search("--first 40 --json").printed()).unwrap();
    let refusal = lifelab_in(&folder, "search --merge a.json b.json", "");
    assert!(refusal.errors.contains("D4_+2 soups, but b.json is one of C1"), "{}", refusal.errors);
}
