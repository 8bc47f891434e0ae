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
    let (declaration, values, [open, close], end) = match language {
        Language::Java => ("boolean[][] board".into(), ["false", "true"], ['{', '}'], ";"),
        Language::Python => ("board".into(), ["False", "True"], ['[', ']'], ""),
        // `bool` would need a header.
        Language::C => (format!("int board[{height}][{width}]"), ["0", "1"], ['{', '}'], ";"),
    };
    let mut code = format!("{declaration} = {open}\n");
    for y in region.y..region.bottom() {
        let value = |x| values[usize::from(cells.state(Point::new(x, y)) == 1)];
        let row: Vec<&str> = (region.x..region.right()).map(value).collect();
        code += &format!("    {open}{}{close},\n", row.join(", "));
    }
    format!("{code}{close}{end}\n")
}
