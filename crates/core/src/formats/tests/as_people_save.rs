//! Files as people save, type and paste them give the same pattern as clean ones.

use super::*;

const RLE: &str = "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n";
const BOARD: &str = "+ + + +\n+ + o +\n+ + + o\n+ o o o\n";
const SAMPLES: [&str; 9] = [
    RLE,
    BOARD,
    "bo$2bo$3o!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n",
    "[M2] (golly 3.3)\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L .A$..A$3A\n",
    "xq4_153\n",
];

#[track_caller]
fn assert_same(changed: impl AsRef<[u8]>, clean: &str) {
    let essence = |text: &[u8]| {
        let Loaded { pattern, warnings, .. } = load(text);
        (
            cells(text),
            pattern.rule,
            pattern.topology,
            pattern.name.map(|n| n.to_lowercase()),
            warnings,
        )
    };
    let shown = String::from_utf8_lossy(changed.as_ref());
    assert_eq!(essence(changed.as_ref()), essence(clean.as_bytes()), "{shown}");
}

#[test]
fn every_encoding_and_line_end() {
    for text in SAMPLES {
        for end in ["\r\n", "\r", "\r\r\n"] {
            assert_same(text.replace('\n', end), text);
        }
        for mark in ["\u{feff}", ""] {
            let marked = format!("{mark}{text}");
            assert_same(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), text);
            assert_same(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), text);
            assert_same(marked, text);
        }
        let (first, second) = text.as_bytes().split_at(5);
        assert_same([gzipped(first), gzipped(second)].concat(), text);
    }
    assert_eq!(load(b"#O G\xf6del \x96 1931\no!").pattern.author.unwrap(), "Gödel – 1931");
    let russian = "Этот планер нашли в прошлом году";
    let (encoded, ..) = encoding_rs::WINDOWS_1251.encode(russian);
    assert_eq!(load([b"#C ", &*encoded, b"\no!"].concat()).pattern.comments, [russian]);
    for text in [
        BOARD.replace('+', "·"),
        BOARD.replace(' ', "").replace('+', "·"),
        BOARD.replace(' ', "\u{a0}"),
    ] {
        assert_same(encoding_rs::WINDOWS_1252.encode(&text).0, BOARD);
    }
    assert_same(b"\xff\xfe2\0o\0!\0\n", "2o!");
}

#[test]
fn every_wrapping() {
    for text in SAMPLES {
        let each_line = |prefix: &str, suffix: &str| -> String {
            text.lines().map(|line| format!("{prefix}{line}{suffix}\n")).collect()
        };
        for changed in [
            each_line("    ", "  "),
            each_line("\t", "\t"),
            each_line("> > ", ""),
            each_line("\u{200b}", "<br>"),
            each_line("<div>", "</div>"),
            text.replace('\n', "<br/>"),
            text.replace(' ', "\u{a0}"),
            text.replace(' ', "&nbsp;").replace('\n', "<br>\n"),
            text.to_uppercase(),
            text.trim_end().into(),
            format!("\n\n{text}\n\n"),
            format!("My homework, part 2\n===\n{text}"),
            format!("Try this:\n```rle\n{text}```\nIt moves!"),
            format!("[quote=\"someone\"]Look [CODE]{text}[/CODE] at that[/quote]"),
            format!("<p>Here</p><pre class=\"a\"><code>{text}</code></pre>\n<p>Bye</p>"),
            format!("Hello,\n\n{text}\n-- \nSent from a phone"),
        ] {
            assert_same(changed, text);
        }
    }
}

#[test]
fn rle_with_line_breaks_lost_or_added() {
    for changed in [RLE.replace('\n', " "), RLE.replace(", r", ",\nr"), RLE.replace('\n', "\n\n")] {
        assert_same(changed, RLE);
    }
    assert_same("Try `x = 3, y = 3 bo$2bo$3o!` today", "bo$2bo$3o!");
    assert_same("#Life 1.06 0 -1 1 0", "#Life 1.06\n0 -1\n1 0");
}

#[test]
fn boards_in_other_symbols_and_from_spreadsheets() {
    for (alive, dead) in
        [("O", "+"), ("*", "+"), ("#", "+"), ("1", "0"), ("X", "-"), ("#", "."), ("o", "_")]
    {
        for separator in [" ", "  ", ",", ";", "\t", ", ", " | "] {
            assert_same(
                BOARD.replace(' ', separator).replace('o', alive).replace('+', dead),
                BOARD,
            );
        }
    }
    for changed in [
        BOARD.replace(' ', ""),
        BOARD.replace(' ', "").replace('o', "1").replace('+', "0"),
        BOARD.replace(' ', ",").replace('+', ""),
        BOARD.replace(' ', "\t").replace('+', ""),
        BOARD.replace(' ', ",").replace('+', "\"+\""),
        format!("sep=;\nBoard 1;;;;\n;;;;\n{};;;;\n", BOARD.replace(' ', ";").replace('\n', ";\n")),
        format!("A,B,C,D\n{}", BOARD.replace(' ', ",")),
        format!("# Box\n#\n4 4\n-------\n{BOARD}Population: 5"),
        BOARD.replace('\n', "\n\n"),
        BOARD.replace('o', "\x1b[1;32mo\x1b[0m"),
        BOARD.replace(' ', ";").replace('o', "TRUE").replace('+', "FALSE"),
        BOARD.replace('+', "0.000000e+00").replace('o', "1.0"),
        BOARD.replace('+', "0E+00").replace('o', "1E+00"),
        BOARD.replacen('\n', "\n\n", 1),
    ] {
        assert_same(changed, BOARD);
    }
}

#[test]
fn a_small_board_of_digits_is_not_taken_for_a_size() {
    assert_same("10\n01", "o +\n+ o");
    assert_same("#\n00\n00\n11", "+ +\n+ +\no o");
}

#[test]
fn a_title_is_not_taken_for_runs() {
    for title in ["Bob!", "2b", "GLIDER", "Box", "Gen 100", "4 4", "4x4", "100", "xs4_33"] {
        assert_same(format!("{title}\n{BOARD}"), BOARD);
    }
}
