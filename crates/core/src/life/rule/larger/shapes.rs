//! The neighbourhoods that can follow `N`.

use crate::life::{Point, Rect};

const MAX_TRIANGULAR_RANGE: i64 = 250;
const MAX_GAUSSIAN_RANGE: i64 = 50;

pub struct Shape {
    /// How far it reaches, which for triangles is twice the range that is written.
    pub range: i64,
    /// The weight of each offset, in reading order. The centre's is 0 unless the shape gives it a weight.
    pub weights: Vec<i16>,
    pub is_weighted: bool,
    pub is_triangular: bool,
    pub is_hexagonal: bool,
}

/// The shape of range `r` that `text` names. That is what follows the `N`, in capitals.
pub fn read(text: &str, r: i64) -> Result<Shape, String> {
    let plain = |range: i64, includes: &dyn Fn(i64, i64) -> bool| {
        let weight = |Point { x, y }| i16::from(includes(x, y) && (x, y) != (0, 0));
        Shape {
            range,
            weights: offsets(range).map(weight).collect(),
            is_weighted: false,
            is_triangular: text == "L",
            is_hexagonal: matches!(text, "H" | "A" | "3"),
        }
    };
    Ok(match text {
        "M" => plain(r, &|_, _| true),
        "N" => plain(r, &|x, y| x.abs() + y.abs() <= r),
        "C" => plain(r, &|x, y| x * x + y * y <= r * r + r),
        "2" => plain(r, &|x, y| x * x + y * y <= r * r),
        "B" => plain(r, &|x, y| (x + y) % 2 != 0),
        "D" => plain(r, &|x, y| (x + y) % 2 == 0),
        "+" => plain(r, &|x, y| x * y == 0),
        "X" => plain(r, &|x, y| x.abs() == y.abs()),
        "*" => plain(r, &|x, y| x * y == 0 || x.abs() == y.abs()),
        "#" => plain(r, &|x, y| x.abs() == 1 || y.abs() == 1),
        "H" => plain(r, &|x, y| (x - y).abs() <= r),
        "A" => plain(r, &|x, y| x * y == 0 || x == y),
        "3" => plain(r, &|x, y| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)),
        "L" if r > MAX_TRIANGULAR_RANGE => {
            return Err(format!("triangles (NL) take a range of at most {MAX_TRIANGULAR_RANGE}"));
        }
        "L" => plain(2 * r, &|x, y| y.abs() <= r && x.abs() <= 2 * r - y.abs() + i64::from(y < 0)),
        "G" if r > MAX_GAUSSIAN_RANGE => {
            return Err(format!(
                "Gaussian weights (NG) take a range of at most {MAX_GAUSSIAN_RANGE}"
            ));
        }
        "G" => {
            let weight = |Point { x, y }| ((r + 1 - x.abs()) * (r + 1 - y.abs())) as i16;
            Shape {
                weights: offsets(r).map(weight).collect(),
                is_weighted: true,
                ..plain(r, &|_, _| true)
            }
        }
        _ if text.starts_with(['@', 'W']) => listed(text, r)?,
        _ => {
            return Err(format!(
                "N{text} is not a neighbourhood: after N comes one of M N C 2 B D + X * # H A 3 L G @ W"
            ));
        }
    })
}

fn offsets(range: i64) -> impl Iterator<Item = Point> {
    Rect::new(0, 0, 1, 1).grown(range).points()
}

/// A bit or a weight for each cell, in hexadecimal.
fn listed(text: &str, range: i64) -> Result<Shape, String> {
    let is_weighted = text.starts_with('W');
    let cells = offsets(range).count();
    let data = text[1..].strip_suffix(['H', 'L']).unwrap_or(&text[1..]);
    let digits = hexadecimal(data)?;
    // A weight's highest bit is a minus sign.
    let signed = |value: u8, sign_bit: u8| {
        let size = i16::from(value & !sign_bit);
        if value & sign_bit == 0 { size } else { -size }
    };
    let weights = match digits.len() {
        length if is_weighted && length == cells => {
            digits.iter().map(|&digit| signed(digit, 8)).collect()
        }
        length if is_weighted && length == 2 * cells => {
            digits.as_chunks().0.iter().map(|&[high, low]| signed(high << 4 | low, 0x80)).collect()
        }
        length if is_weighted => {
            return Err(format!(
                "NW takes {cells} or {} digits at this range, not {length}",
                2 * cells
            ));
        }
        length if length == cells / 4 => {
            let bits =
                digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| i16::from(digit >> bit & 1)));
            let mut weights: Vec<i16> = bits.collect();
            // The centre has no bit.
            weights.insert(cells / 2, 0);
            weights
        }
        length => return Err(format!("N@ takes {} digits at this range, not {length}", cells / 4)),
    };
    let is_triangular = text.ends_with('L');
    let is_hexagonal = text.ends_with('H');
    Ok(Shape { range, weights, is_weighted, is_triangular, is_hexagonal })
}

pub fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| {
        c.to_digit(16)
            .map(|digit| digit as u8)
            .ok_or_else(|| format!("{c:?} is not a hexadecimal digit"))
    };
    text.chars().map(digit).collect()
}
