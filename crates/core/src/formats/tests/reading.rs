//! Clean files of each format.

use super::*;
use crate::life::{Shape, Size, Topology};

#[test]
fn rle_gives_position_generation_rule_and_notes() {
    let text = "#CXRLE Pos=-1,4 Gen=20\n#N Odd one\n#O Nobody\n#C first!\n#c  second\n\
                x = 4, y = 3, rule = B36/S23\n2o2$\n#C third\nb3o! free text";
    let Loaded { pattern, warnings, .. } = load(text);
    assert_eq!(cells(text), at(-1, 4, "oo//.ooo"));
    assert_eq!((pattern.generation, pattern.rule), (20, "HighLife".parse().ok()));
    assert_eq!(
        (pattern.name.unwrap(), pattern.author.unwrap()),
        ("Odd one".into(), "Nobody".into())
    );
    assert_eq!(pattern.comments, ["first!", " second", "third", "free text"]);
    assert_eq!((pattern.topology, warnings.len()), (None, 0));
}

#[test]
fn counts_survive_spaces_line_breaks_and_leading_zeros() {
    for body in ["12o!", "1\n2o!", "12 o!", "012o!", "10o2x!"] {
        assert_eq!(cells(format!("x = 0, y = 0\n{body}")), Cells::drawn("oooooooooooo"), "{body}");
    }
}

#[test]
fn the_headers_rule_wins_and_may_hold_spaces() {
    for (text, rule) in [
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S\no!", "B2/S"),
        ("x = 1, y = 1, rule = B2/S\n#r 23/36\no!", "B2/S"),
        ("#R 5 -7\n#P 1 1\nx = 1, y = 1, rule = b3 / s2,\no!", "B3/S2"),
        ("x = 1, y = 1, rule = Life without Death, colour = red\no!", "B3/S012345678"),
        ("x = 1, y = 1, rule = Brian's Brain o!", "/2/3"),
    ] {
        assert_eq!(load(text).pattern.rule.unwrap().to_string(), rule, "{text}");
        assert_eq!(cells(text), Cells::drawn("o"), "{text}");
    }
}

#[test]
fn multistate_letters_take_prefixes() {
    let states = |text| cells(text).iter().map(|(cell, state)| (cell.x, state)).collect::<Vec<_>>();
    let expected = [(1, 1), (2, 24), (3, 25), (4, 25), (5, 255)];
    assert_eq!(states("x = 0, y = 0, rule = /2/256\n.AX2pAyO!"), expected);
    assert_eq!(states("#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L .AX2aAjO"), expected);
}

#[test]
fn bodies_are_placed_on_grids_as_golly_places_them() {
    // The board's top-left cell is Golly's (-5, -3).
    for (header, x, y) in [
        ("#CXRLE Pos=-4,1\nx = 3, y = 2, rule = B3/S23:P10,7", 1, 4),
        ("x = 3, y = 2, rule = B3/S23:P10,7", 4, 2),
        ("x = 0, y = 0, rule = B3/S23:P10,7", 0, 0),
        ("x = 11, y = 2, rule = B3/S23:p10,7", 0, 0),
        ("x = 1000000000, y = 1000000000, rule = B3/S23:P10,7", 0, 0),
        ("#r B3/S23:P10,7", 5, 3),
    ] {
        let text = format!("{header}\n3o$o!");
        assert_eq!(cells(&text), at(x, y, "ooo/o"), "{header}");
        assert_eq!(load(&text).pattern.topology, Some(Topology::Walled(Size::fixed(10, 7))));
    }
    let topology = |grid| load(format!("x = 1, y = 1, rule = Life:{grid}\no!")).pattern.topology;
    assert_eq!(
        [topology("T8"), topology("T0,0")],
        [Some(Topology::Torus(Size::fixed(8, 8))), None]
    );
}

#[test]
fn whatever_is_left_out_is_warned_of() {
    for (text, warning) in [
        ("x = 0, y = 0, rule = B3/S23:T2,2\n5o!", "dropped: 3"),
        ("x = 3, y = 3\nbo$2bo$3", "cut short"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "only the first"),
        ("#C hello\n#CXRLE Pos=5,5\nx = 1, y = 1\no!", "#CXRLE"),
        ("[code]o$o![/code] or [code]2o![/code]", "only the first"),
        ("[M2]\n*$\n**$", "cut short"),
        ("+ + + + o + + + + o + +", "line breaks"),
    ] {
        let warnings = load(text).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{text}: {warnings:?}");
    }
}

#[test]
fn plaintext_counts_blank_and_short_rows() {
    let text = "!Name: Gaps\n!Author: Nobody\n!A note\n\n.O\n\nO.O*o\n";
    assert_eq!(cells(text), Cells::drawn("/.o//o.ooo"));
    let pattern = load(text).pattern;
    assert_eq!((pattern.name.unwrap(), pattern.author.unwrap()), ("Gaps".into(), "Nobody".into()));
    assert_eq!((pattern.comments, pattern.topology), (vec!["A note".into()], None));
}

#[test]
fn life_105_has_many_blocks() {
    let blocks = "#D Two\n#R 23/36\n#P -2 -1\n.*\n\n.\n**\n#P 10 0\n*\n#P\n*\n";
    let expected: Cells = [(-1, -1), (-2, 1), (-1, 1), (10, 0), (10, 1)]
        .map(|(x, y)| Point::new(x, y))
        .into_iter()
        .collect();
    for text in [format!("#Life 1.05\n{blocks}"), blocks.into()] {
        assert_eq!(
            (cells(&text), load(&text).pattern.rule),
            (expected.clone(), "HighLife".parse().ok())
        );
    }
}

#[test]
fn cells_far_apart_cost_nothing() {
    let far = [Point::new(0, 0), Point::new(1_000_000_000_000, 0)].into_iter().collect::<Cells>();
    assert_eq!(cells("o999999999999bo!"), far);
    assert_eq!(cells("#Life 1.06\n1000000000000 0\n0 0\n0 0"), far);
}

#[test]
fn a_macrocell_root_is_centred_one_row_down() {
    assert_eq!(cells("[M2]\n*$\n4 0 0 0 1"), at(0, 1, "o"));
    assert_eq!(cells("[M2]\n*$"), at(-4, -3, "o"));
    assert_eq!(cells("[M2]\n#R B3/S23:T4,4\n*$\n4 0 0 0 1"), at(2, 3, "o"));
    let states: Cells = [(Point::new(0, 1), 1), (Point::new(1, 2), 2)].into_iter().collect();
    assert_eq!(cells("[M2]\n#R /2/3\n1 1 0 0 2\n2 0 0 0 1"), states);
}

/// A full square of side `2^level`.
pub fn dense_macrocell(level: usize) -> String {
    let branches = (4..=level).map(|k| format!("{k} {n} {n} {n} {n}\n", n = k - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}

#[test]
fn a_macrocell_stays_a_tree() {
    let pattern = load(dense_macrocell(40)).pattern;
    assert!(matches!(pattern.shape, Shape::Tree(_)));
    assert_eq!(load(written(&pattern, Format::Macrocell)).pattern.shape.population(), 1 << 80);
    for format in [Format::Rle, Format::Cells, Format::Board, Format::Life106] {
        let mut out = Vec::new();
        let message = write(&pattern, format, &mut out).unwrap_err().to_string();
        assert!(message.contains("macrocell") && out.is_empty(), "{message}");
    }
}

#[test]
fn mcell_centres_a_pattern_on_its_board() {
    let text =
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 10x6\n#WRAP 1\n#D Hi\n#L .A$..A\n#L $3A";
    assert_eq!(cells(text), at(4, 2, GLIDER));
    assert_eq!(load(text).pattern.topology, Some(Topology::Torus(Size::fixed(10, 6))));
}

#[test]
fn apgcodes_hold_columns_of_five() {
    for (code, picture) in [
        ("xs4_33", "oo/oo"),
        ("xp2_7", "o/o/o"),
        ("xq4_153", "ooo/..o/.o."),
        ("xp15_4r4z4r4", ".o./.o./o.o/.o./.o./.o./.o./o.o/.o./.o."),
        ("xs4_1w1x1y01", "o..o...o....o"),
    ] {
        assert_eq!(cells(code), Cells::drawn(picture), "{code}");
    }
    assert_eq!(cells("xs2_1yz1").bounds().unwrap().width, 41);
}

#[test]
fn notes_cannot_steer_a_terminal() {
    let pattern = load("#N a\x1b[2Jb\n#C c\x07\u{202e}d\te\no!").pattern;
    assert_eq!((pattern.name.unwrap(), pattern.comments), ("a[2Jb".into(), vec!["cd e".into()]));
}
