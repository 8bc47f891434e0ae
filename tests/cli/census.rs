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
