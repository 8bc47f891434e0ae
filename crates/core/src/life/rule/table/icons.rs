//! `@ICONS`: a small picture for each state. Icons that make no sense are skipped, since the rule
//! runs without them.
//!
//! ```text
//! XPM
//! "7 14 2 1"       the side, the height of all icons together, the colours, the letters in a pixel
//! ". c #000000"    a colour. Black is clear
//! "A c #FFFFFF"    If all colours are greys, they are shades of the state's own colour
//! "A......"        a row of the first icon, which is for state 1
//! ```
//!
//! In place of such a picture there can be one word: `circles`, `diamonds`, `hexagons` or `triangles`.

use rustc_hash::FxHashMap;

const LARGEST_SIDE: usize = 64;
/// There is no icon for state 0.
const MOST_ICONS: usize = 255;
/// The side of the icons that a word stands for.
const SHAPE_SIDE: usize = 31;
const BLACK: [u8; 3] = [0; 3];

#[derive(Debug)]
pub struct Icons {
    pub side: usize,
    /// Row after row, and icon after icon. There is at least one icon.
    pixels: Vec<[u8; 3]>,
    is_grey: bool,
}

impl Icons {
    /// The largest icons in a rule file. Of several sections, the last one counts.
    pub(super) fn read(text: &str) -> Option<Self> {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let is_heading = |line: &&str| line.split_whitespace().next() == Some("@ICONS");
        let after = &lines[lines.iter().rposition(is_heading)? + 1..];
        let section = after.split(|line| line.starts_with('@')).next()?;
        let pictures = section.split(|&line| line == "XPM").skip(1).filter_map(Self::from_xpm);
        let largest = pictures.max_by_key(|icons| icons.side);
        largest.or_else(|| section.iter().find_map(|word| Self::from_word(word)))
    }

    fn new(side: usize, pixels: Vec<[u8; 3]>) -> Self {
        let is_grey = pixels.iter().all(|[red, green, blue]| red == green && green == blue);
        Self { side, pixels, is_grey }
    }

    fn from_xpm(lines: &[&str]) -> Option<Self> {
        let mut strings = lines.iter().filter_map(|line| line.strip_prefix('"')?.split('"').next());
        let numbers = strings.next()?.split_whitespace().map_while(|word| word.parse().ok());
        let [side, height, colours, letters, ..] = numbers.collect::<Vec<usize>>()[..] else {
            return None;
        };
        if !(1..=LARGEST_SIDE).contains(&side) || !(1..=2).contains(&letters) || height < side {
            return None;
        }
        let mut palette = FxHashMap::default();
        for line in strings.by_ref().take(colours) {
            let (name, definition) = line.split_at_checked(letters)?;
            palette.insert(name.as_bytes(), colour_in(definition)?);
        }
        let rows = (height / side).min(MOST_ICONS) * side;
        let mut pixels = Vec::new();
        for _ in 0..rows {
            let row = strings.next()?.as_bytes().get(..side * letters)?;
            for name in row.chunks(letters) {
                pixels.push(*palette.get(name)?);
            }
        }
        Some(Self::new(side, pixels))
    }

    fn from_word(word: &str) -> Option<Self> {
        // A shape says whether a place is inside it. Places go from -1 to 1, across and down.
        let shapes: &[fn(f32, f32) -> bool] = match word {
            "circles" => &[|x, y| x.hypot(y) < 0.95],
            "diamonds" => &[|x, y| x.abs() + y.abs() < 1.0],
            "hexagons" => &[|x, y| (x - y).abs() < 1.0],
            // A triangular grid is run with two triangles to a square, and a state for each pair.
            "triangles" => &[|x, y| x < y, |x, y| x > y, |_, _| true],
            _ => return None,
        };
        let place = |index: usize| (2 * index + 1) as f32 / SHAPE_SIDE as f32 - 1.0;
        let mut pixels = Vec::new();
        for is_inside in shapes {
            for index in 0..SHAPE_SIDE * SHAPE_SIDE {
                let is_lit = is_inside(place(index % SHAPE_SIDE), place(index / SHAPE_SIDE));
                pixels.push(if is_lit { [u8::MAX; 3] } else { BLACK });
            }
        }
        Some(Self::new(SHAPE_SIDE, pixels))
    }

    /// The states after the last icon share it.
    fn pixels_of(&self, state: u8) -> &[[u8; 3]] {
        let icons = self.pixels.chunks(self.side * self.side);
        icons.take(state.max(1).into()).next_back().expect("there is at least one icon")
    }

    /// The icon of a state above 0 whose colour is `colour`, as red, green, blue and opacity.
    pub fn picture(&self, state: u8, colour: [u8; 3]) -> impl Iterator<Item = [u8; 4]> {
        self.pixels_of(state).iter().map(move |&pixel| {
            // A grey pixel says how much of the state's colour shows, and black is always clear.
            let is_a_shade = self.is_grey || pixel == BLACK;
            let [red, green, blue] = if is_a_shade { colour } else { pixel };
            let opacity = if is_a_shade { pixel[0] } else { u8::MAX };
            [red, green, blue, opacity]
        })
    }

    /// The mean colour of a state's icon, if icons have colours of their own.
    pub(super) fn mean_colour(&self, state: u8) -> Option<[u8; 3]> {
        let lit: Vec<_> = self.pixels_of(state).iter().filter(|&&pixel| pixel != BLACK).collect();
        if self.is_grey || lit.is_empty() {
            return None;
        }
        let sum =
            |channel: usize| lit.iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>();
        Some([0, 1, 2].map(|channel| (sum(channel) / lit.len()) as u8))
    }
}

/// The colour in ` c #RRGGBB`, where each part may also have four digits.
fn colour_in(definition: &str) -> Option<[u8; 3]> {
    let word = definition.split_whitespace().nth(1)?;
    if word.eq_ignore_ascii_case("none") {
        return Some(BLACK);
    }
    let digits = word.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let part = |index: usize| {
        let start = index * digits.len() / 3;
        u8::from_str_radix(digits.get(start..start + 2)?, 16).ok()
    };
    Some([part(0)?, part(1)?, part(2)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 3] = [200, 0, 0];
    const GREY: &str = "@ICONS\nXPM\n\"1 1 1 1\"\n\"A c #FFFFFF\"\n\"A\"\n\
        XPM\n/* the larger */\n\"2 4 3 1\"\n\". c #000000\"\n\"+ c #808080\" grey\n\"# c #FFFFFF\"\n\
        \"#.\"\n\".+\"\n\"##\"\n\"..\"\n@NAMES\n";

    fn picture(text: &str, state: u8) -> Vec<[u8; 4]> {
        Icons::read(text).unwrap().picture(state, RED).collect()
    }

    #[test]
    fn the_largest_grey_icons_shade_the_states_colour_and_the_last_is_shared() {
        let opacities = |state| picture(GREY, state).iter().map(|it| it[3]).collect::<Vec<_>>();
        assert_eq!(picture(GREY, 1)[0], [200, 0, 0, 255]);
        assert_eq!(opacities(1), [255, 0, 0, 128]);
        assert_eq!(opacities(2), [255, 255, 0, 0]);
        assert_eq!(opacities(9), opacities(2));
    }

    #[test]
    fn coloured_icons_keep_their_colours() {
        let coloured = GREY.replace("#808080", "#0000FFFF0000").replace('\n', "\r\n");
        assert_eq!(
            picture(&coloured, 1),
            [[255; 4], [200, 0, 0, 0], [200, 0, 0, 0], [0, 255, 0, 255]]
        );
        assert_eq!(Icons::read(&coloured).unwrap().mean_colour(1), Some([127, 255, 127]));
    }

    #[test]
    fn a_word_stands_for_a_shape() {
        let circle = picture("@ICONS\ncircles", 1);
        assert_eq!((circle[0][3], circle[circle.len() / 2][3]), (0, 255));
    }

    #[test]
    fn broken_icons_are_skipped() {
        for (good, bad) in [
            ("2 4 3", "2 999999999999 3"),
            ("\".+\"", "\".\""),
            ("#808080", "#é0808"),
            ("2 4 3", "0 0 0"),
        ] {
            assert_eq!(Icons::read(&GREY.replace(good, bad)).unwrap().side, 1, "{bad}");
        }
    }
}
