//! Posts and zip archives that hold several patterns.

use super::{rules::zipped, *};

const NAMED_GLIDER: &str = "#N G\nx = 3, y = 3\nbo$2bo$\n3o!";
const BLOCK: &str = "x = 2, y = 2\n2o$2o!";

/// The population of each pattern on offer, or its title and why it cannot be read.
fn offered(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |candidate: Candidate| match candidate.loaded {
        Ok(loaded) => loaded.pattern.shape.population().to_string(),
        Err(why) => format!("{}: {why}", candidate.title.unwrap_or_default()),
    };
    let all = candidates(bytes.as_ref(), ReadOptions::default()).unwrap_or_default();
    all.into_iter().map(describe).collect()
}

#[test]
fn patterns_are_found_in_blocks_of_code_and_among_prose() {
    for post in [
        format!("Look!\n[code]{NAMED_GLIDER}[/code] and [code]make all[/code][code]{BLOCK}[/code]"),
        format!("Look!\n{NAMED_GLIDER}\nWow! Then:\n\n{BLOCK}\nBye").replace('\n', "\r\n"),
        format!("```\n{NAMED_GLIDER}\n{BLOCK}\n```").replace('\n', "\n> "),
        "xq4_153\nand\nxs4_33".into(),
    ] {
        assert_eq!(offered(&post), ["5", "4"], "{post}");
    }
    assert!(offered(format!("Look!\n[code]{NAMED_GLIDER}[/code][code]ls[/code]")).is_empty());
}

#[test]
fn a_pattern_whose_rule_is_unknown_is_listed_with_the_reason() {
    let creeper = "#N Creeper\nx = 1, y = 1, rule = Creep\nA!";
    let post = format!("[code]{creeper}[/code] and [code]{BLOCK}[/code]");
    let listed = offered(&post);
    assert!(listed[0].starts_with("Creeper: ") && listed[0].contains("\"Creep\""), "{listed:?}");
    assert_eq!(listed[1], "4");

    let rule = "@RULE Creep\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n010001";
    assert_eq!(offered(format!("{post} with [code]{rule}[/code]")), ["1", "4"]);
}

#[test]
fn every_pattern_of_a_zip_is_offered() {
    let block = ("block.rle", BLOCK.as_bytes());
    let listed = offered(zipped(&[("deep/bad.rle", b"x = 1, y = 1\n?!"), block, ("a.lua", b"")]));
    assert_eq!(listed[0], "4");
    assert!(listed.len() == 2 && listed[1].starts_with("deep/bad.rle: "), "{listed:?}");
    assert!(offered(zipped(&[block, ("README", b"Hello")])).is_empty());
}

#[test]
fn pasted_text_is_a_rule_only_if_no_pattern_comes_first() {
    let rule = "@RULE Creep\n@TABLE\n";
    assert_eq!(rule_text_in(&format!("\n {rule}")), Some(rule));
    assert_eq!(rule_text_in(&format!("Try it:\n[code]{rule}[/code]")), Some(rule));
    assert_eq!(rule_text_in(&format!("{BLOCK}\n{rule}")), None);
}
