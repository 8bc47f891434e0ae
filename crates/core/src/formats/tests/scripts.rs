//! The cells that LifeViewer's scripts paste.

use super::*;

/// One cell at (0, 0), with this script.
fn scripted(script: &str) -> String {
    format!("x = 1, y = 1, rule = B3/S23\no!\n#C [[ {script} ]]")
}

#[test]
fn the_first_generations_pastes_are_placed() {
    for (script, picture) in [
        ("PASTE 2o$2o! 2 1", "o/..oo/..oo"),
        ("PASTE 2o$\n#C 2o! 2 THEME 6", "o.oo/..oo"),
        ("RLE pair 2o! 1 0 PASTE pair 1 0 PASTE pair 0 1", "o.oo/.oo"),
        ("RLE bar 3o! PASTE bar[1] 2 1", "o..o/...o/...o"),
        ("PASTE o! 2 0 XT 2 0 2 5", "o.o.o"),
        ("PASTET EVERY 30 PASTE o! 2 0", "o.o"),
        ("PASTET 5 PASTE o! 2 0 PASTET 0 PASTE o! 3 0", "o..o"),
        ("PASTEMODE XOR PASTE 3o!", ".oo"),
        ("PASTEMODE COPY PASTE bo$o!", ".o/o"),
        ("PASTEMODE 8 PASTE bo$o!", "/.o"),
        ("COLOR PASTE 255 0 0 TITLE \"a PASTE 3o! here\"", "o"),
    ] {
        let text = scripted(script);
        assert_eq!(cells(&text), Cells::drawn(picture), "{script}");
        assert!(load(&text).is_whole, "{script}");
    }
}

#[test]
fn a_paste_is_turned_about_its_corner() {
    for (turn, x, y) in [
        ("IDENTITY", 2, 1),
        ("FLIP", -2, -1),
        ("FLIPX", -2, 1),
        ("FLIPY", 2, -1),
        ("SWAPXY", 1, 2),
        ("SWAPXYFLIP", -1, -2),
        ("RCW", -1, 2),
        ("RCCW", 1, -2),
    ] {
        let text = scripted(&format!("PASTE $2bo! 10 20 {turn}"));
        assert_eq!(cells(text), at(10 + x, 20 + y, "o").over(&Cells::drawn("o")), "{turn}");
    }
}

#[test]
fn a_paste_counts_from_the_corner_of_the_body() {
    let script = "\no!\n[[ PASTE o! 2 0 ]]";
    assert_eq!(cells(format!("#CXRLE Pos=5,7\nx = 1, y = 1{script}")), at(5, 7, "o.o"));
    assert_eq!(cells(format!("x = 1, y = 1, rule = Life:T8,8{script}")), at(4, 4, "o.o"));
}

#[test]
fn a_saved_pattern_keeps_its_script_and_is_not_pasted_on_again() {
    let script = "PASTEMODE XOR PASTE 2o! -3 0";
    let pattern = load(scripted(script)).pattern;
    for format in [Format::Rle, Format::Macrocell, Format::Cells] {
        let saved = written(&pattern, format);
        assert!(saved.contains(script), "{saved}");
        assert_eq!(cells(&saved).normalised(), Cells::drawn("oo.o"));
        assert_eq!(load(&saved).pattern.comments, pattern.comments);
    }
}

#[test]
fn the_first_later_paste_is_found() {
    let later = |text: &str, from| {
        LaterPaste::after(&load(text).pattern.comments, from).map(|paste| paste.generation)
    };
    for (script, generation) in [
        ("PASTE o! 5 5", None),
        ("PASTET 40", None),
        ("PASTET 40 PASTE o! PASTET 9 PASTE o!", Some(9)),
        ("PASTET 0 0 7 3 PASTE o!", Some(7)),
        ("RECIPE slow 90 100 PASTET 0 slow PASTE o!", Some(90)),
        ("PASTET EVERY 30 PASTE o!", Some(30)),
        ("PASTET EVERY 30 12 99 PASTE o!", Some(12)),
        ("PASTE o! 0 0 YT 4 25 4 25", Some(25)),
    ] {
        assert_eq!(later(&scripted(script), 0), generation, "{script}");
    }
    let late_start = format!("#CXRLE Gen=100\n{}", scripted("PASTET 9 PASTE o!"));
    assert_eq!(later(&late_start, 108), Some(109));
    assert_eq!(later(&late_start, 109), None);
}

#[test]
fn a_paste_that_cannot_be_made_is_reported() {
    for script in ["PASTE unnamed 1 1", "PASTE RANDCELLS 4 4", "RANDOMIZE"] {
        let loaded = load(scripted(script));
        assert!(loaded.warnings[0].contains("left out") && !loaded.is_whole, "{script}");
    }
    for script in ["PASTE 9000000o!", "PASTEMODE ONE PASTE o99999$99999bo!", "PASTE 3o![99999]"] {
        assert!(refusal(scripted(script)).contains("limit"), "{script}");
    }
}
