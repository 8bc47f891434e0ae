//! Tables of objects and soups, as plain text.

use std::io::{self, Write};

/// One long entry, such as a large object's code, does not make its column wider than this.
const WIDEST_COLUMN: usize = 48;

/// Writes indented columns. The first holds numbers, and a column with nothing in it is left out.
pub fn write<const N: usize>(out: &mut dyn Write, rows: &[[String; N]]) -> io::Result<()> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let longest = rows.iter().map(|row| row[column].chars().count()).max();
        longest.unwrap_or(0).min(WIDEST_COLUMN)
    });
    for row in rows {
        let mut line = format!("  {:>width$}", row[0], width = widths[0]);
        for (text, width) in row.iter().zip(widths).skip(1) {
            if width > 0 {
                line += &format!("  {text:width$}");
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
