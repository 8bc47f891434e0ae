//! A board as a declaration to paste into a program. The board reader reads it back.

use crate::life::{Cells, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Java,
    Python,
    C,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::Java, Self::Python, Self::C];

    pub fn label(self) -> &'static str {
        match self {
            Self::Java => "Java",
            Self::Python => "Python",
            Self::C => "C",
        }
    }
}

/// The cells in `region` as a variable `board`, indexed by row and then column.
pub fn literal(cells: &Cells, region: Rect, language: Language) -> String {
    let Rect { width, height, .. } = region;
    let declaration = match language {
        Language::Java => "boolean[][] board".into(),
        Language::Python => "board".into(),
        Language::C => format!("int board[{height}][{width}]"),
    };
    let [dead, alive] = match language {
        Language::Java => ["false", "true"],
        Language::Python => ["False", "True"],
        // `bool` would need a header.
        Language::C => ["0", "1"],
    };
    let [open, close, end] = match language {
        Language::Java | Language::C => ["{", "}", ";"],
        Language::Python => ["[", "]", ""],
    };
    let mut code = format!("{declaration} = {open}\n");
    for y in region.y..region.bottom() {
        let value = |x| if cells.state(Point::new(x, y)) == 1 { alive } else { dead };
        let row: Vec<&str> = (region.x..region.right()).map(value).collect();
        code += &format!("    {open}{}{close},\n", row.join(", "));
    }
    format!("{code}{close}{end}\n")
}
