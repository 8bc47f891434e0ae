//! Boards as students type them, and as their programs keep and print them.

use super::*;
use crate::life::{Rect, Topology};

/// It is off centre, and has an empty row and an empty column at its edges.
const ROWS: [&str; 4] = [".....", "oo.o.", ".oo..", "....."];
const SIZE: Size = Size::fixed(5, 4);

fn drawn(alive: &str, dead: &str, gap: &str) -> Vec<String> {
    let row = |row: &str| Vec::from_iter(row.chars().map(|c| if c == 'o' { alive } else { dead }));
    ROWS.iter().map(|cells| row(cells).join(gap)).collect()
}

/// The rows with `between` between them, in place of the `@@` in `frame`.
fn within(frame: &str, rows: Vec<String>, between: &str) -> String {
    frame.replace("@@", &rows.join(between))
}

fn numbered(rows: Vec<String>, label: impl Fn(usize) -> String) -> Vec<String> {
    rows.iter().enumerate().map(|(y, row)| label(y) + row).collect()
}

#[track_caller]
fn assert_boards(texts: &[String], size: Option<Size>) {
    let expected = (Cells::drawn(&ROWS.join("/")), Some(Topology::Walled(SIZE)), Vec::new());
    let fault = |text: &String| {
        let loaded = read_with(text.as_bytes(), ReadOptions { size, ..ReadOptions::default() });
        let essence = loaded.map(|Loaded { pattern, warnings, .. }| {
            (pattern.shape.cells().unwrap().into_owned(), pattern.topology, warnings)
        });
        (essence.as_ref() != Ok(&expected)).then(|| format!("{text}\n{essence:?}\n"))
    };
    let faults: String = texts.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn any_two_symbols() {
    let pairs =
        [("■", "□"), ("█", "·"), ("●", "○"), ("⬛", "⬜"), ("🦠", "⬛"), ("T", "F"), ("%", "_")];
    let more =
        [("$", "."), ("o", "~"), ("true", "false"), ("[#]", "[ ]"), ("A", "D"), ("◼️", "◻️")];
    for (alive, dead) in pairs.into_iter().chain(more) {
        assert_boards(&["", " ", ", "].map(|gap| drawn(alive, dead, gap).join("\n")), None);
    }
}

#[test]
fn a_size_above_the_rows() {
    for size in
        ["4 5", "5 4", "5x4", "4,5", "4\n5", "rows: 4, columns: 5", "Size 4 by 5\n100", "4 5 100"]
    {
        let frame = format!("{size}\n@@\n");
        let forms =
            [drawn("*", ".", ""), drawn("1", "0", ""), drawn("1", "0", " "), drawn("*", " ", "")];
        assert_boards(&forms.map(|rows| within(&frame, rows, "\n")), None);
    }
    assert_boards(&["width 5 height 4\n.\n**.*\n.**".into(), "5 4\n.\n**.*.\n.**".into()], None);
    assert_boards(&["4 5\n.\n**.*\n.**".into(), "4 5\n\n** *\n **".into()], Some(SIZE));
    assert!(refusal("4 5\n.\n**.*\n.**").contains("4 rows of 5 or 5 rows of 4"));
    let wide = format!("10 11\n{}", "00000000001\n".repeat(10));
    assert_eq!(load(wide).pattern.topology, Some(Topology::Walled(Size::fixed(11, 10))));
    assert!(refusal("101\n0000\n0110\n0000").contains("ragged"));
    assert!(load("10x10\n+ o\no +").warnings[0].contains("10 by 10"));
    assert!(load("5 3\n+ o +\n+ o +\n+ o +").warnings[0].contains("its rows make 3x3"));
}

#[test]
fn frames_and_numbers() {
    let digits = || drawn("1", "0", " ");
    assert_boards(
        &[
            within("+-----+\n|@@|\n+-----+", drawn("o", "+", ""), "|\n|"),
            within("+-----+\n|@@|\n+-----+", drawn("#", " ", ""), "|\n|"),
            within("+-----------+\n| @@ |\n+-----------+", drawn("x", "-", " "), " |\n| "),
            within("┌─────┐\n│@@│\n└─────┘", drawn("*", ".", ""), "│\n│"),
            within("#######\n#@@#\n#######", drawn("o", ".", ""), "#\n#"),
            within("#######\n#@@#\n#######", drawn("o", " ", ""), "#\n#"),
            within("+-+-+-+-+-+\n|@@|\n+-+-+-+-+-+", drawn("*", " ", "|"), "|\n+-+-+-+-+-+\n|"),
            within(
                "| A | B | C | D | E |\n|--|--|--|--|--|\n| @@ |",
                drawn("1", "0", " | "),
                " |\n| ",
            ),
            within("  01234\n@@", numbered(drawn("*", ".", ""), |y| format!("{y} ")), "\n"),
            within("@@", numbered(drawn("o", "+", " "), |y| format!("Row {}: ", y + 1)), "\n"),
            within("@@", numbered(drawn("o", "+", " "), |y| format!("{:2} | ", y + 8)), "\n"),
            within("  A B C D E\n@@", numbered(digits(), |y| format!("{} ", y + 1)), "\n"),
            within("   0  1  2  3  4\n@@", numbered(digits(), |y| format!("{y}  ")), "\n"),
            within(",0,1,2,3,4\n@@", numbered(drawn("1", "0", ","), |y| format!("{y},")), "\n"),
        ],
        None,
    );
}

#[test]
fn array_literals() {
    let booleans = || drawn("true", "false", ", ");
    let digits = || drawn("1", "0", ", ");
    assert_boards(
        &[
            within("boolean[][] b = new boolean[][] {{@@}};", booleans(), "}, {"),
            within("// Start\nstatic boolean[][] b = {\n  {@@}\n};", booleans(), "}, // row\n  {"),
            within("int grid[4][5] = {\n  { @@ }\n};", digits(), " },\n  { "),
            within("#define N 5\nint g[4][N] =\n{\n{@@},\n};", digits(), "},\n{"),
            within("grid = np.array([[@@]], dtype=bool)", drawn("True", "False", ", "), "],\n  ["),
            within("[[@@]]", drawn("1.", "0.", " "), "]\n ["),
            within("GRID = ((@@))", digits(), "), ("),
            within("{\"name\": \"mine\", \"cells\": [[@@]]}", drawn("1", "0", ","), "],["),
            within(
                "[\n  [\n    @@\n  ]\n]",
                drawn("true", "false", ",\n    "),
                "\n  ],\n  [\n    ",
            ),
            within("char[][] b = {{@@}};", drawn("'o'", "'+'", ","), "},\n{"),
            within("b = [[@@]]", drawn("'#'", "' '", ", "), "], ["),
            within("String[] rows = {\"@@\"};", drawn("*", ".", ""), "\", \""),
            within("rows = [\n    '@@',\n]", drawn("o", "+", " "), "',\n    '"),
            within("rows = [\n    \"@@\",\n]", drawn("#", " ", ""), "\",\n    \""),
            within("START = \"\"\"\n@@\n\"\"\"", drawn("o", "+", " "), "\n"),
        ],
        None,
    );
    assert!(refusal("[[0,1,0],[0,1],[0,1,0]]").contains("ragged"));
    for slip in [
        "[[0,1,0],[0,2,0],[0,1,0]]",
        "[[0,1,0],[0,1,0],[0,1,oops]]",
        "{\n{true,true},\n{true,ture},\n}",
    ] {
        assert!(refusal(slip).contains("does not belong"), "{slip}");
    }
}

#[test]
fn a_list_of_one_cell_rows_is_a_column() {
    let column = Some(Topology::Walled(Size::fixed(1, 4)));
    for text in [
        "[[0], [1], [1], [1]]",
        "[[0],\n [1],\n [1],\n [1]]",
        "boolean[][] b = {{false},{true},{true},{true}};",
        "[['.'], ['#'], ['#'], ['#']]",
    ] {
        assert_eq!(cells(text), Cells::drawn("./o/o/o"), "{text}");
        assert_eq!(load(text).pattern.topology, column, "{text}");
    }
}

#[test]
fn copied_code_reads_back() {
    for language in Language::ALL {
        let code = literal(&at(3, -2, &ROWS.join("/")), Rect::new(3, -2, 5, 4), language);
        assert_boards(&[code], None);
        for (picture, width, height) in
            [("o", 1, 1), ("o/./o", 1, 3), ("oo", 2, 1), ("./.", 2, 2), ("o./.o", 2, 12)]
        {
            let size = Size::fixed(width, height);
            let code = literal(&Cells::drawn(picture), size.rect(), language);
            assert_eq!(cells(&code), Cells::drawn(picture), "{code}");
            assert_eq!(load(&code).pattern.topology, Some(Topology::Walled(size)), "{code}");
        }
    }
}

#[test]
fn a_picture_of_the_size_given_stays_where_it_is() {
    let forms = [drawn("O", ".", ""), drawn("*", " ", ""), drawn("*", " ", " ")];
    assert_boards(&forms.map(|rows| rows.join("\n")), Some(SIZE));
    assert_eq!(load(drawn("O", ".", "").join("\n")).pattern.topology, None);
}

#[test]
fn coordinates_are_read_where_their_order_is_known() {
    let by_rows = "1 0\n1 1\n1 3\n2 1\n2 2";
    let by_columns = "(0, 1), (1, 1), (3, 1), (1, 2), (2, 2)";
    assert_boards(
        &[format!("4 5\nrow col\n{by_rows}"), format!("# x, y\n5 4\n5\n{by_columns}")],
        None,
    );
    assert_boards(&[format!("4 5\n5\n{by_rows}"), format!("x,y\n{by_columns}")], Some(SIZE));
    for text in [by_rows.into(), format!("cells = [{by_columns}]"), format!("4 5\n5\n{by_rows}")] {
        assert!(refusal(text).contains("x and y or a row and a column"));
    }
    assert!(refusal(format!("x y\n9 9\n6\n{by_rows}")).contains("counts 6 cells, but 5 pairs"));
    assert!(
        refusal(format!("2 2\nx y\n{by_rows}")).contains("line 5, column 1: this cell is outside")
    );
}

#[test]
fn a_bitmap_is_read_and_a_colour_picture_refused() {
    assert_boards(&["P1\n# mine\n5 4\n0000011 010\n0110000000".into()], None);
    assert!(refusal("P1 5 4 0101").contains("has 20 cells, but this one has 4"));
    assert!(refusal("P2\n2 1\n255\n0 255").contains("either colour"));
}

#[test]
fn cells_are_not_dropped_in_silence() {
    for text in ["3o!\n\no$o!", "3o! 2o$2o!", "x = 3, y = 1\n3o!\n2o!", "3o!\n.O.\nOOO"] {
        assert_eq!(load(text).warnings.len(), 1, "{text}");
    }
    for text in ["3o! It costs $5, Bob!", "#C [[ ZOOM 4 ]]\n3o!\nGo!"] {
        assert_eq!(load(text).warnings.len(), 0, "{text}");
    }
}

#[test]
fn several_boards_are_told_apart() {
    let sizes = |text: &str| {
        let boards = read_boards(text.as_bytes(), ReadOptions::default()).unwrap();
        let size = |loaded: &Loaded| loaded.pattern.topology?.size().map(|size| size.to_string());
        Vec::from_iter(boards.iter().filter_map(size)).join(" ")
    };
    assert_eq!(sizes("One\no +\n+ o\nTwo\n+ + o\n+ + +\n\no o +\n+ + +"), "2x2 3x2 3x2");
    assert_eq!(sizes("int[][] a = {{0,1},{1,1}};\nint[][] b = {{1,0},{0,0},{0,0}};"), "2x2 2x3");
    assert_eq!(sizes(".*.\n.*.\n\n***\n..."), "3x2 3x2");
    assert_eq!(sizes("+ o\n\n+ +\no o"), "2x3");
    assert_eq!(sizes("x = 2, y = 2\n2o$2o!"), "");
}
