//! Saving a file that was read drops nothing that it held, or else the reader says so.

use super::{rules::zipped, *};

const RULE_FILE: &str = "@RULE Creep by Nobody\n\nIt creeps — like this:\nx = 1, y = 1\nA!\n\n\
    @TABLE\n# The settings\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n\
    0,1,0,0,0,1\t# spreads\n\n@ICONS\nXPM\n\"2 2 1 1\"\n\"A c #FFFFFF\"\n";

/// The file after it has been read and saved in `format`, and then once more as RLE.
#[track_caller]
fn resaved(text: &str, format: Format) -> String {
    let first = load(text);
    assert!(first.is_whole, "{:?}", first.warnings);
    let second = load(written(&first.pattern, format));
    assert!(second.is_whole, "{:?}", second.warnings);
    assert_eq!(second.pattern.comments, first.pattern.comments);
    written(&second.pattern, Format::Rle)
}

#[test]
fn words_anywhere_in_an_rle_survive_saving() {
    let prose = ["Found in 1970 – see <a>this</a> & “that”…", "", "```", "-- ", "[[ THEME 6 ]]"];
    let text = format!(
        "A title\n#T 5\n#ZOOM 2\n#P 1 2\nx = 3, y = 3, rule = Life, colour = red\n#r 23/36\n\
         bo$2bo$\n#C among the cells\n3o! It flies.\n{}",
        prose.join("\n")
    );
    let others = ["A title", "\n#T 5\n#ZOOM 2\n", "#P 1 2", "colour = red", "#r 23/36", "among"];
    for format in [Format::Rle, Format::Macrocell] {
        let saved = resaved(&text, format);
        for words in prose.iter().chain(&others).chain(&["It flies."]) {
            assert!(saved.contains(words.trim_end()), "{words:?} is not in {saved}");
        }
        assert_eq!(cells(&saved), Cells::drawn(GLIDER));
    }
}

#[test]
fn a_rule_file_survives_saving_as_it_was() {
    let text = format!("x = 1, y = 1, rule = Creep\nA!\n{RULE_FILE}");
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(resaved(&text, format), text);
    }
    assert!(candidates(text.as_bytes(), ReadOptions::default()).is_none());
}

#[test]
fn a_restyled_rule_keeps_the_prose_of_its_style() {
    let text = "x = 1, y = 1, rule = WireWorld\nC!\n@RULE WireWorld\nIn blue.\n@COLORS\n3 0 0 9";
    let saved = resaved(text, Format::Rle);
    assert!(saved.contains("@RULE WireWorld\nIn blue.\n"), "{saved}");
    assert_eq!(resaved(&saved, Format::Rle), saved);
}

#[test]
fn long_and_many_comments_survive_saving() {
    let long_line = "word ".repeat(5_000);
    let many_lines: String = (0..100_100).map(|number| format!("#C {number}\n")).collect();
    let text = format!("#C {}\n{many_lines}x = 1, y = 1\no!\n", long_line.trim());
    assert!(resaved(&text, Format::Rle) == text);
}

#[test]
fn a_file_that_holds_more_than_is_written_back_is_not_whole() {
    let dot = "x = 1, y = 1\no!\n";
    assert!(load(dot).is_whole);
    assert!(!load(zipped(&[("dot.rle", dot.as_bytes())])).is_whole);
    for text in [
        format!("{dot}{dot}"),
        format!("{dot}{RULE_FILE}"),
        format!("Look: [code]{dot}[/code]"),
        "x = 1, y = 1, rule = LifeHistory\nA!\n@RULE LifeHistory\n@COLORS\n1 2 3 4".into(),
        "#r 23/36\nx = 1, y = 1, rule = B2/S\no!".into(),
        "x = 0, y = 0, rule = B3/S23:T2,2\n5o!".into(),
        "A title\n[M2]\n*$".into(),
        "#Life 1.05\n*".into(),
        "#MCell 4.20\n#SPEED 5\n#L A".into(),
        "+ o\no +".into(),
    ] {
        assert!(!load(&text).is_whole, "{text}");
    }
}
