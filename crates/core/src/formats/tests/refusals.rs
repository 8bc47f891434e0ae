//! Bad files, and those that Lifelab does not run, get a message that says what and where.

use super::{reading::dense_macrocell, *};

#[track_caller]
fn assert_refusals(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message = refusal(text);
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn bad_rules_and_grids_are_refused_by_name() {
    for (rule, cause) in [
        ("23/03/3", "B0"),
        ("R5,C0,M1,S34..580,B34..45,NM", "cannot pass 121"),
        ("Wires", "\"Wires\""),
        ("B3/S23:S8,6", "square"),
        ("B3/S23:K0,6", "endless"),
    ] {
        for text in [
            format!("x = 1, y = 1, rule = {rule}\no!"),
            format!("#r {rule}\no!"),
            format!("[M2]\n#R {rule}\n*$"),
            format!("#Life 1.05\n#R {rule}\n*"),
            format!("#MCell 4.20\n#RULE {rule}\n#L A"),
        ] {
            assert_refusals(&[(&text, cause)]);
        }
    }
    assert_refusals(&[
        ("#MCell 4.20\n#GAME Margolus\n#RULE 23/3\n#L A", "Margolus"),
        ("PK\x03\x04", "zip"),
        ("@RULE Wires\n@TABLE\n0,1,1", "rule file"),
        ("local g = golly()\ng.parse(\"3o$o!\")", "script"),
        ("o\0o+", "binary"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "xs, xp or xq"),
    ]);
}

#[test]
fn mistakes_are_located() {
    assert_refusals(&[
        ("x = 3, y = 3\nbo$2bo$\n3o?!", "line 3, column 3: '?'"),
        ("> ```\n> x = 3, y = 3\n> bo$2?o!\n> ```", "line 3, column 7: '?'"),
        ("#C é\r\nx = 1, y = 1, rule = B9/S\r\no!", "line 2, column 22"),
        ("x = 1, y = 1, rule = /2/3\nABC!", "line 2, column 3: the rule has states 0 to 2"),
        ("x = 1, y = 1\nAB!", "state 2 needs a rule"),
        ("+ + +\n+ o\n+ + +", "line 2, column 1: the board is ragged"),
        ("+ q +\n+ o +\n+ + +", "line 1, column 3: 'q'"),
        ("+ + +\n+ o +\n+ + 2", "line 3, column 5: '2'"),
        ("#DIV/0!,0,0\n0,1,0\n0,0,0", "line 1, column 1: '#'"),
        ("+ + +\n- - -\n+ o +", "line 2, column 1: '-'"),
        ("+ o +\n+ + + and so it ends", "line 2, column 7: 'a'"),
        ("+,o,+,first\n+,+,+,second", "line 1, column 7: 'f'"),
        ("!Name: a\n.O.\n.?O", "line 3, column 2: '?'"),
        ("#Life 1.06\n1 2\n3", "line 3, column 2: expected a y coordinate"),
        ("#Life 1.05\n.*3*", "line 2, column 3: '3'"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3, column 9: node 1 is of level 3"),
        ("[M2]\n*********$", "line 2, column 9"),
        ("xs5_33", "which is 4"),
        ("xp2_7y", "end in y"),
        ("Dear diary", "not a pattern"),
        (" \n", "empty"),
    ]);
}

#[test]
fn ambiguous_files_name_the_cause() {
    assert_refusals(&[
        ("X O X\nO O X", "'X' and 'O' could each be a live cell"),
        ("+ . +\n. . +", "could each be a dead cell"),
        (" *\n  *\n***", "spaces are dead cells"),
        ("o o\n  o\no o", "spaces are dead cells"),
        ("+ o\no +\n\n+ +\no o", "line 4, column 1: this looks like a second board"),
        ("+ o\no +\nNext\n+ +\no o", "text between the rows"),
        ("+,,o\n+,o", "one cell between"),
        ("x = 3, y = 3, rule = B3/S232bo$3o!", "line break"),
        ("x = 3, y = 3\n0o!", "count of 0"),
        ("#Life 1.06\n0 0\n#Life 1.06\n1 1", "second pattern"),
        ("!Name: a\nO.\n\n!Name: a\n.O", "second pattern"),
        ("[M2] *$ 4 0 0 0 1", "line breaks"),
    ]);
}

#[test]
fn limits_are_refused_before_they_cost_anything() {
    assert_refusals(&[
        ("x = 1, y = 4, rule = B3/S23:P6,5\n184467440o!", "wider than any board"),
        ("999999999999o!", "too many cells"),
        ("99999999999999999999999bo!", "beyond the plane"),
        ("o4611686018427387904$o!", "beyond the plane"),
        ("#CXRLE Pos=9223372036854775807,0\no!", "beyond the plane"),
        ("#CXRLE Gen=18446744073709551616\no!", "2^64 - 1"),
        ("x = 1, y = 1, rule = B3/S23:T1000000000,1000000000\no!", "too large"),
        (&"rule=B3/S23,".repeat(100_000), "more than 100 times"),
        (&"\n".repeat(20_000_001), "more lines"),
        ("[M2]\n*$\n4 0 0 0 2", "not defined yet"),
        (&dense_macrocell(200), "level 63 is outside the limits"),
        ("#CLIFELAB Version=2\nx = 1, y = 1, rule = LifelabWanderers:P4,4\nA!", "newer Lifelab"),
        ("x = 1, y = 1, rule = LifelabWanderers\nA!", "need a board"),
    ]);
}

#[test]
fn bad_gzip_is_refused() {
    let bomb = gzipped(&[b' '; 1 << 20]).repeat(10_000);
    assert!(refusal(bomb).contains("limit of 512 MiB"));
    assert!(refusal(&gzipped(b"3o$3o!")[..14]).contains("cut short"));
}
