//! The many ways in which programs print the same boards.

use super::*;

/// A glider, which leaves rows empty.
const SPARSE: &str = "++++++++/+++o++++/++++o+++/++ooo+++/++++++++/++++++++";

fn layouts(text: &str) -> Vec<String> {
    let between = |separator: &str| text.replace("\n\n", separator);
    let symbols = |alive: &str, dead: &str, gap: &str| -> String {
        let respell = |c| match c {
            'o' => alive,
            '+' => dead,
            ' ' => gap,
            _ => "\n",
        };
        text.chars().map(respell).collect()
    };
    let each_board = |text: String, draw: &dyn Fn(usize, Vec<&str>) -> String| -> String {
        let boards = text.trim_end_matches('\n').split("\n\n").enumerate();
        boards.map(|(index, board)| draw(index + 1, board.split('\n').collect())).collect()
    };
    let numbered = |rows: Vec<&str>| {
        String::from_iter(rows.iter().enumerate().map(|(y, row)| format!("{y} {row}\n")))
    };
    let trimmed =
        |text: String| String::from_iter(text.lines().map(|line| format!("{}\n", line.trim_end())));
    let headed =
        |text| each_board(text, &|n, rows| format!("Generation {}\n{}\n", 2 * n, rows.join("\n")));
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', " \n"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\n\n"),
        text.replacen('\n', "\n \n", 1),
        text.replace('o', "\x1b[1;31mo\x1b[0m"),
        text.replace(' ', "', '").replace('\n', "']\n['"),
        symbols("o", "+", ""),
        symbols("o", "+", "\t"),
        symbols("*", ".", " "),
        symbols("1", "0", ""),
        symbols("X", "O", " "),
        symbols("O", "X", ""),
        symbols("+", "-", " "),
        symbols("█", "░", ""),
        symbols("██", "░░", ""),
        symbols("🟩", "⬛", ""),
        symbols("A", "D", " "),
        symbols("true", "false", ""),
        symbols("[X]", "[ ]", ""),
        symbols("#", " ", ""),
        symbols("#", " ", " "),
        symbols("██", "  ", ""),
        headed(symbols("*", " ", "")),
        headed(symbols("*", " ", "")).replace('\n', "  \n"),
        headed(symbols("*", " ", "")) + "   \n",
        trimmed(headed(symbols("*", " ", ""))),
        trimmed(symbols("*", " ", " ")),
        between("\n"),
        between("\nGeneration 4\n"),
        between("\n\n=== Board no. 2 ===\n\n"),
        between("\n--------\n"),
        between("\n+++++++++++++++\n"),
        between("\nNext: "),
        format!("$ java Life\nOops, too good\n{text}Process finished with exit code 0\n"),
        each_board(symbols("1", "0", " "), &|n, rows| {
            format!("{}\n{}\nAlive: 10\n", n * 10, rows.join("\n"))
        }),
        each_board(symbols("X", "-", ""), &|_, rows| format!("--------\n{}\n", rows.join("\n"))),
        each_board(symbols("X", "-", " "), &|n, rows| {
            format!("--- {n} ---\n{}\n--------\n", rows.join("\n"))
        }),
        each_board(text.into(), &|_, rows| format!("  0 1 2 3 4 5 6 7\n{}\n", numbered(rows))),
        each_board(symbols("1", "0", " "), &|_, rows| numbered(rows)),
        each_board(symbols("o", " ", ""), &|_, rows| {
            format!("+--------+\n|{}|\n+--------+\n", rows.join("|\n|"))
        }),
        each_board(symbols("o", " ", "|"), &|_, rows| format!("|{}|\n\n", rows.join("|\n|"))),
        each_board(symbols("●", "·", " "), &|_, rows| {
            format!("┌───┐\n│ {} │\n└───┘\n", rows.join(" │\n│ "))
        }),
        each_board(symbols("*", ".", ""), &|_, rows| {
            format!("##########\n#{}#\n##########\n", rows.join("#\n#"))
        }),
        each_board(symbols("True", "False", ", "), &|n, rows| {
            format!("Step {n}: [[{}]]\n", rows.join("], ["))
        }),
        each_board(symbols("1", "0", " │ "), &|_, rows| {
            let row = |(y, row): (usize, &&str)| format!("│ {y}       │ {row} │\n");
            let rows = String::from_iter(rows.iter().enumerate().map(row));
            format!("┌───┐\n│ (index) │ 0 │ 1 │ 2 │ 3 │ 4 │ 5 │ 6 │ 7 │\n├───┤\n{rows}└───┘\n")
        }),
        // A program that keeps a ring of dead cells round its board may print that too.
        each_board(symbols("*", ".", ""), &|_, rows| {
            format!("..........\n.{}.\n..........\n\n", rows.join(".\n."))
        }),
        // The cursor is sent to each row, and no line ends.
        each_board(text.into(), &|_, rows| {
            (1..).zip(rows).map(|(y, row)| format!("\x1b[{y};1H{row}")).collect()
        }),
        each_board(symbols("<td class=\"on\"></td>", "<td></td>", ""), &|_, rows| {
            format!("<table><tr>{}</tr></table>", rows.join("</tr><tr>"))
        }),
        each_board(text.into(), &|_, rows| format!("{}Press Enter\n", rows.join("\n"))),
        each_board(text.into(), &|n, rows| {
            format!("{}   Board {n}\n{}\n", rows[0], rows[1..].join("\n"))
        }),
        each_board(text.into(), &|_, rows| {
            ('A'..).zip(rows).map(|(letter, row)| format!("{letter} {row}\n")).collect()
        }),
        symbols("x", "", ","),
        each_board(symbols("1.", "0.", " "), &|_, rows| format!("[[{}]]\n", rows.join("]\n ["))),
        each_board(symbols("'*'", "' '", ", "), &|_, rows| format!("[{}]\n\n", rows.join("]\n["))),
    ]
}

#[test]
fn right_boards_pass_however_they_are_laid_out() {
    let mut faults = Vec::new();
    for start in [START, SPARSE] {
        for layout in layouts(&printed(start, &[], 6, 2)) {
            let said = try_check(&[rows(start)], &layout, &every(2)).map(|report| report.summary());
            if !said
                .as_ref()
                .is_ok_and(|said| said == "All 3 boards are right (generations 2 to 6).")
            {
                faults.push(format!("{said:?}\n{layout}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn one_wrong_cell_is_found_however_they_are_laid_out() {
    let mut faults = Vec::new();
    for start in [START, SPARSE] {
        let mut boards = grow(&rows(start), &[], 6, 2);
        boards[2][5][7] ^= true;
        for layout in layouts(&printout(&boards)) {
            match try_check(&[rows(start)], &layout, &every(2)).map(|report| report.finding) {
                Ok(Finding::Wrong(wrong)) if wrong.cells() == [Point::new(7, 5)] => {}
                other => faults.push(format!("{:.200}\n{layout}", format!("{other:?}"))),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn boards_of_one_symbol_a_row_are_read() {
    for (start, text) in [
        ("+o+/+o+/+o+", "+ + +\no o o\n+ + +\n"),
        ("+o+/+o+/+o+", "---\n###\n---\n"),
        ("+o+/+o+/+o+", "   \n***\n   \n"),
        ("o++/+++/+++", "Gen 1\n...\n...\n...\n*****\nGen 2\n...\n...\n...\n"),
        ("o++/+++/+++", "Gen 1\n   \n   \n   \n"),
        ("+++/ooo/+++", &"\x1b[40m \x1b[42m \x1b[40m \n".repeat(3)),
    ] {
        assert!(checked(start, text, &every(1)).passes(), "{text}");
    }
}

#[test]
fn a_damaged_printout_is_an_error_that_gives_the_line() {
    let error =
        |text: &str| try_check(&[rows("+++/ooo/+++")], text, &every(1)).unwrap_err().to_string();
    for text in ["", "Generation 1\nGeneration 2\n", "Traceback (most recent call last):"] {
        assert!(error(text).starts_with("there is no board"), "{text}");
    }
    assert_eq!(error("+o+\n+o\n+o+"), "line 2 of the printout has 2 cells, but the board is 3x3");
    assert_eq!(
        error("+o+\n+o+\n+o+\n\n+++\nooo"),
        "line 5 of the printout starts a board of height 2, but the board is 3x3"
    );
    assert_eq!(
        error("+o+\n+o+\n+o+\n\nqoq\nqoq\nqoq"),
        "line 5 of the printout looks like a row, but 'q' is not a cell's symbol"
    );
    assert!(error("{\\rtf1\\ansi + o +\\\n+ o +\\\n+ o +}").contains("rich-text"));
    assert!(error("%PDF-1.4\n\0\0\0").contains("binary file"));
    assert!(error("+o+\n+o+\n+o+\n\n++++\n++++\n++++").contains(" has 4 cells"));
    assert!(error("+o+\n+o+\n\n+++\nooo\n\n+o+\n+o+\n").contains("line 1 of the printout starts"));
}
