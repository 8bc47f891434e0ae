//! Rules and grids beyond Life's, and the rule files and zips that come with patterns.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::life::{Rule, Shape, Topology};

const CARRIED: &str = include_str!("../../../../../tests/samples/carried-rule-1.rle");

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_family_and_grid_survives_saving() {
    let rules = "B03/S23 W30 MAPAAD//w==/3 B2o/S2m34H R2,C3,S1,3-4,B2,N# Bosco WireWorld Hutton32 LifeSuper";
    let grids = ["", ":T0,12", ":P12,0", ":K12*+1,13", ":T12,13-2", ":S13", ":C12,13"];
    for (rule, grid) in rules.split(' ').flat_map(|rule| grids.map(|grid| (rule, grid))) {
        let parsed: Rule = rule.parse().unwrap();
        if parsed.range() > 1 && grid.len() > 1 {
            continue;
        }
        let body = if parsed.states() > 2 { "AB$2.B!" } else { "2o$2bo!" };
        let pattern = load(format!("x = 3, y = 2, rule = {rule}{grid}\n{body}")).pattern;
        assert_eq!(
            (pattern.topology.map_or(String::new(), Topology::suffix), pattern.shape.population()),
            (grid.into(), 3)
        );
        for format in [Format::Rle, Format::Macrocell] {
            let text = written(&pattern, format);
            let again = load(&text).pattern;
            assert_eq!(
                (again.rule, again.topology),
                (Some(parsed.clone()), pattern.topology),
                "{text}"
            );
            assert_eq!(cells(&text), *pattern.shape.cells().unwrap(), "{text}");
        }
    }
}

#[test]
fn a_macrocell_of_many_states_stays_a_tree() {
    let levels: String =
        (2..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1)).collect();
    let pattern = load(format!("[M2]\n#R WireWorld\n1 3 2 0 1\n{levels}")).pattern;
    let Shape::Tree(tree) = &pattern.shape else { panic!() };
    assert_eq!((tree.population(), tree.state(Point::new(1, 1))), (3 << 78, 2));
    assert!(written(&pattern, Format::Macrocell).ends_with(&levels));
}

#[test]
fn a_carried_rule_opens_from_each_format_however_it_was_pasted() {
    let rule = load(CARRIED).pattern.rule.unwrap();
    assert_eq!((rule.state_name(1), rule.colour(1)), ("head".into(), Some([255; 3])));
    for text in [
        include_str!("../../../../../tests/samples/carried-rule-1.mc").into(),
        CARRIED.replace('\n', "\r\n"),
        format!("Try this:\n[code]\n{CARRIED}[/code]\nNice, no?"),
        CARRIED.replace("@TABLE", "x = 1 <b>if</b> ```it``` runs, 2o$2o!\n@TABLE"),
        CARRIED.replace("@RULE", "@RULE Other\n@TABLE\nnonsense\n@RULE"),
    ] {
        let Loaded { pattern, warnings, .. } = load(&text);
        assert_eq!(
            (pattern.rule.as_ref(), pattern.comments.len(), warnings.len()),
            (Some(&rule), 0, 0),
            "{text}"
        );
        assert_eq!(cells(&text), cells(CARRIED));
    }
    let line = 1 + CARRIED.lines().position(|line| line == "1,a,b,2").unwrap();
    assert!(
        refusal(CARRIED.replace("1,a,b,2", "1,a,b,7"))
            .contains(&format!("line {line}: there is no state 7"))
    );
}

#[test]
fn colours_alone_restyle_a_known_rule() {
    let pattern =
        load("x = 1, y = 1, rule = WireWorld\nC!\n@RULE WireWorld\n@COLORS\n3 1 2 3").pattern;
    let again = load(written(&pattern, Format::Rle)).pattern.rule.unwrap();
    assert_eq!((again.colour(3), again.state_name(3)), (Some([1, 2, 3]), "wire".into()));
}

#[test]
fn a_rule_file_with_a_misspelt_heading_is_blamed() {
    let why = refusal(CARRIED.replace("@TABLE", "@Tabel"));
    assert!(why.contains("in its rule file: it has no @TABLE or @TREE"), "{why}");
}

#[test]
fn mcell_games_load_as_in_golly() {
    let larger = load("#MCell 4.20\n#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n#BOARD 4x40\n#WRAP 1\n#L A").pattern;
    assert_eq!(
        (larger.rule.unwrap().name(), larger.topology.unwrap().suffix()),
        (Some("Bosco"), ":T10,40".into())
    );
    let history = "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2,0\n#L ACEH";
    assert_eq!(cells(history), cells("x = 4, y = 1, rule = LifeHistory\nAECD!"));
}

#[test]
fn a_zip_opens_its_pattern_under_its_own_rule() {
    let (pattern, rule) = CARRIED.split_at(CARRIED.find("@RULE").unwrap());
    let clutter: [(&str, &[u8]); 4] = [
        ("__MACOSX/._a", b"\0"),
        ("README", b"Hello"),
        ("a.lua", b"golly()"),
        ("rules/Runner.rule", rule.as_bytes()),
    ];
    let one = load(zipped(&[&clutter[..], &[("runner", pattern.as_bytes())]].concat()));
    assert_eq!((one.pattern.rule, one.warnings.len()), (load(CARRIED).pattern.rule, 0));

    let several = zipped(&[("deep/a.rle", b"3o!"), ("top.rle", b"2o!")]);
    let first = load(&several);
    assert!(first.pattern.shape.population() == 2 && first.warnings[0].contains("deep/a.rle"));
    let chosen =
        |entry| read_with(&several, ReadOptions { entry: Some(entry), ..ReadOptions::default() });
    assert_eq!(chosen("deep/a.rle").unwrap().pattern.shape.population(), 3);
    assert!(chosen("b.rle").unwrap_err().to_string().contains("top.rle, deep/a.rle"));
}

#[test]
fn a_bad_zip_is_refused_with_the_cause() {
    // A zip whose directory gives this as the size of its file.
    let stating = |size: u32| {
        let mut zip = zipped(&[("a.rle", &[b' '; 5000])]);
        let entry = zip.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
        let size_field = entry + 24;
        zip[size_field..size_field + 4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    for (zip, cause) in [
        (zipped(&[("a.lua", b"")]), "does not run scripts (a.lua)"),
        (zipped(&[("Q.rule", b"")]), "no pattern. It has rule files"),
        (zipped(&[("a.pdf", b"")]), "no pattern. It has documents or pictures (a.pdf)"),
        (zipped(&[]), "no pattern. It is empty"),
        (
            zipped(&[("a.rle", b"x = 1, y = 1, rule = Q\no!"), ("Q.table", b"\n?")]),
            "Q.table, line 2",
        ),
        (zipped(&[("[Content_Types].xml", b""), ("xl/a.xml", b"")]), "workbook"),
        (zipped(&[("a.rle", b"x = 1, y = 1\n?!")]), "a.rle, line 2"),
        (
            zipped(&[("a.rle", b"x = 1, y = 1, rule = Q\no!"), ("Q.rule", b"@RULE Q\n@TABLE\n?")]),
            "Q.rule, line 3",
        ),
        (zipped(&[("a.zip", &zipped(&[("a.rle", b"o!")]))]), "inside another"),
        (stating(1 << 30), "limit of 128 MiB"),
        (stating(10), "cannot be unpacked"),
    ] {
        let message = refusal(&zip);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_zip_may_hold_its_rule_in_the_older_files() {
    let pattern = ("a.rle", &b"x = 1, y = 1, rule = Old\no!"[..]);
    let colours = ("Old.colors", &b"# Blue\ncolor = 1 0 0 200"[..]);
    let table = ("r/Old.table", &b"n_states:2\nneighborhood:vonNeumann\n010001"[..]);
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3";
    for transitions in [table, ("Old.tree", tree.as_bytes())] {
        let loaded = load(zipped(&[pattern, colours, transitions])).pattern;
        let saved = load(written(&loaded, Format::Rle)).pattern;
        assert_eq!(saved.rule.unwrap().colour(1), Some([0, 0, 200]));
    }
}

#[test]
fn the_users_rule_outranks_an_unknown_one_and_gives_the_states() {
    let wires: Rule = "WireWorld".parse().unwrap();
    let options = ReadOptions { rule: Some(&wires), ..ReadOptions::default() };
    for text in [
        "x = 1, y = 1\nC!",
        "x = 1, y = 1, rule = B3/S23\nC!",
        "x = 1, y = 1, rule = Unheard:T4,4\nC!",
        "[M2]\n#R Unheard\n1 0 0 0 3",
        "#MCell 4.20\n#GAME Margolus\n#RULE 1\n#L C",
    ] {
        let pattern = read_with(text.as_bytes(), options).unwrap().pattern;
        assert_eq!(pattern.shape.cells().unwrap().top_state(), 3, "{text}");
    }
    let refusal = read_with(b"x = 1, y = 1\nD!", options).unwrap_err().to_string();
    assert!(refusal.contains("states 0 to 3"), "{refusal}");
}

#[test]
fn a_name_that_programs_use_for_different_rules_is_refused() {
    for name in ["Majority", "HexLife", "Hex Life", "HexLifeHistory"] {
        let message = refusal(format!("x = 1, y = 1, rule = {name}\no!"));
        assert!(message.contains(name) && message.contains("different rules"), "{message}");
    }
}
