//! Words as cells, in capitals that are seven cells high.

use super::question::Refusal;
use crate::life::{Cells, Point};

/// The most characters that are written.
pub const MOST_CHARACTERS: usize = 24;
/// A line is broken at a space if it would have more characters than this.
const LINE_LENGTH: usize = 9;
/// Letters that stand closer than this leave each other's parents too little room.
const LETTER_GAP: i64 = 2;
const SPACE_WIDTH: i64 = 3;
const LINE_HEIGHT: i64 = 13;

#[rustfmt::skip]
const GLYPHS: [(char, &str); 48] = [
    ('A', ".ooo./o...o/o...o/ooooo/o...o/o...o/o...o"),
    ('B', "oooo./o...o/o...o/oooo./o...o/o...o/oooo."),
    ('C', ".ooo./o...o/o..../o..../o..../o...o/.ooo."),
    ('D', "oooo./o...o/o...o/o...o/o...o/o...o/oooo."),
    ('E', "ooooo/o..../o..../oooo./o..../o..../ooooo"),
    ('F', "ooooo/o..../o..../oooo./o..../o..../o...."),
    ('G', ".ooo./o...o/o..../o..oo/o...o/o...o/.ooo."),
    ('H', "o...o/o...o/o...o/ooooo/o...o/o...o/o...o"),
    ('I', "ooo/.o./.o./.o./.o./.o./ooo"),
    ('J', "..ooo/....o/....o/....o/....o/o...o/.ooo."),
    ('K', "o...o/o..o./o.o../oo.../o.o../o..o./o...o"),
    ('L', "o..../o..../o..../o..../o..../o..../ooooo"),
    ('M', "o...o/oo.oo/o.o.o/o.o.o/o...o/o...o/o...o"),
    ('N', "o...o/o...o/oo..o/o.o.o/o..oo/o...o/o...o"),
    ('O', ".ooo./o...o/o...o/o...o/o...o/o...o/.ooo."),
    ('P', "oooo./o...o/o...o/oooo./o..../o..../o...."),
    ('Q', ".ooo./o...o/o...o/o...o/o.o.o/o..o./.oo.o"),
    ('R', "oooo./o...o/o...o/oooo./o.o../o..o./o...o"),
    ('S', ".oooo/o..../o..../.ooo./....o/....o/oooo."),
    ('T', "ooooo/..o../..o../..o../..o../..o../..o.."),
    ('U', "o...o/o...o/o...o/o...o/o...o/o...o/.ooo."),
    ('V', "o...o/o...o/o...o/o...o/.o.o./.o.o./..o.."),
    ('W', "o...o/o...o/o...o/o.o.o/o.o.o/o.o.o/.o.o."),
    ('X', "o...o/o...o/.o.o./..o../.o.o./o...o/o...o"),
    ('Y', "o...o/o...o/.o.o./..o../..o../..o../..o.."),
    ('Z', "ooooo/....o/...o./..o../.o.../o..../ooooo"),
    ('Ø', ".ooo./o...o/o..oo/o.o.o/oo..o/o...o/.ooo."),
    ('Ł', ".o.../.o.../.o.o./.oo../oo.../.o.../.oooo"),
    ('Æ', ".oooooo/o..o.../o..o.../oooooo./o..o.../o..o.../o..oooo"),
    ('0', ".oo./o..o/o..o/o..o/o..o/o..o/.oo."),
    ('1', ".o./oo./.o./.o./.o./.o./ooo"),
    ('2', ".ooo./o...o/....o/...o./..o../.o.../ooooo"),
    ('3', "oooo./....o/....o/.ooo./....o/....o/oooo."),
    ('4', "o..o./o..o./o..o./ooooo/...o./...o./...o."),
    ('5', "ooooo/o..../o..../oooo./....o/....o/oooo."),
    ('6', ".ooo./o..../o..../oooo./o...o/o...o/.ooo."),
    ('7', "ooooo/....o/...o./..o../..o../..o../..o.."),
    ('8', ".ooo./o...o/o...o/.ooo./o...o/o...o/.ooo."),
    ('9', ".ooo./o...o/o...o/.oooo/....o/....o/.ooo."),
    ('!', "o/o/o/o/o/./o"),
    ('?', ".ooo./o...o/....o/...o./..o../...../..o.."),
    ('.', "././././././o"),
    (',', "../../../../../.o/.o/o."),
    ('\'', "o/o"),
    ('-', ".../.../.../ooo"),
    ('+', "...../..o../..o../ooooo/..o../..o.."),
    ('&', ".oo../o..o./o.o../.o.../o.o.o/o..o./.oo.o"),
    ('♥', ".oo.oo./o..o..o/o.....o/o.....o/.o...o./..o.o../...o..."),
];

/// A mark that some letters carry.
struct Accent {
    /// The letters with the mark, and the same letters without it.
    marked: &'static str,
    plain: &'static str,
    /// The mark as a character of its own, which may be typed after any letter.
    combining: char,
    picture: &'static str,
    /// The row of the picture's top. That of a letter's top is 0.
    row: i64,
}

#[rustfmt::skip]
const ACCENTS: [Accent; 9] = [
    Accent { marked: "ÁÉÍÓÚÝĆŃŚŹ", plain: "AEIOUYCNSZ", combining: '\u{301}', picture: "..o/.o.", row: -3 },
    Accent { marked: "ÀÈÌÒÙ", plain: "AEIOU", combining: '\u{300}', picture: "o../.o.", row: -3 },
    Accent { marked: "ÂÊÎÔÛŴŶ", plain: "AEIOUWY", combining: '\u{302}', picture: ".o./o.o", row: -3 },
    Accent { marked: "ČĎĚŇŘŠŤŽĞĂ", plain: "CDENRSTZGA", combining: '\u{30c}', picture: "o.o/.o.", row: -3 },
    Accent { marked: "ÄËÏÖÜŸŐŰ", plain: "AEIOUYOU", combining: '\u{308}', picture: "o.o", row: -2 },
    Accent { marked: "ÃÑÕĀĒĪŌŪ", plain: "ANOAEIOU", combining: '\u{303}', picture: "ooo", row: -2 },
    Accent { marked: "ÅŮ", plain: "AU", combining: '\u{30a}', picture: ".o./o.o/.o.", row: -4 },
    Accent { marked: "İŻĖ", plain: "IZE", combining: '\u{307}', picture: ".o.", row: -2 },
    Accent { marked: "ÇŞȘȚĄĘ", plain: "CSSTAE", combining: '\u{327}', picture: ".o./o..", row: 7 },
];

/// `text` as cells. Each line is centred on x = 0, and the first has its top at y = 0.
pub fn lettering(text: &str) -> Result<Cells, Refusal> {
    if text.chars().count() > MOST_CHARACTERS {
        return Err(Refusal(format!("that is longer than {MOST_CHARACTERS} characters")));
    }
    // A phone types a curly apostrophe, and a heart with a request for colour after it.
    let text = text.replace("<3", "♥").replace('❤', "♥").replace('’', "'").replace('\u{fe0f}', "");
    let mut cells = Cells::default();
    for (index, line) in (0..).zip(lines(&text.to_uppercase())) {
        let line = set_in_a_row(&line)?;
        let width = line.bounds().map_or(0, |bounds| bounds.right());
        cells = cells.over(&line.translated(Point::new(-width / 2, index * LINE_HEIGHT)));
    }
    Ok(cells)
}

fn lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let fits_after = |line: &str| format!("{line} {word}").chars().count() <= LINE_LENGTH;
        match lines.last_mut() {
            Some(line) if fits_after(line) => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn set_in_a_row(line: &str) -> Result<Cells, Refusal> {
    let mut cells = Cells::default();
    let mut left = 0;
    let mut middle_of_last = 0;
    for character in line.chars() {
        if character == ' ' {
            left += SPACE_WIDTH;
            continue;
        }
        let (plain, accent) = taken_apart(character);
        if let Some(plain) = plain {
            let Some((_, picture)) = GLYPHS.iter().find(|(known, _)| *known == plain) else {
                return Err(Refusal(format!(
                    "there is no letter for {character:?}. Try A to Z, digits, or <3 for a heart"
                )));
            };
            let width = picture.find('/').unwrap_or(picture.len()) as i64;
            cells = cells.over(&Cells::drawn(picture).translated(Point::new(left, 0)));
            middle_of_last = left + width / 2;
            left += width + LETTER_GAP;
        }
        if let Some(accent) = accent {
            let corner = Point::new(middle_of_last - 1, accent.row);
            cells = cells.over(&Cells::drawn(accent.picture).translated(corner));
        }
    }
    Ok(cells)
}

/// The plain letter in a character, and its accent. An accent that is typed by itself has no letter.
fn taken_apart(character: char) -> (Option<char>, Option<&'static Accent>) {
    for accent in &ACCENTS {
        if character == accent.combining {
            return (None, Some(accent));
        }
        if let Some(place) = accent.marked.chars().position(|marked| marked == character) {
            return (accent.plain.chars().nth(place), Some(accent));
        }
    }
    (Some(character), None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_was_typed() {
        assert_eq!(lettering(" jose\u{301} "), lettering("JOSÉ"));
        assert_ne!(lettering("José"), lettering("Jose"));
        assert_eq!(lettering("I ❤\u{fe0f} U"), lettering("i <3 u"));
    }

    #[test]
    fn letters_stand_side_by_side_and_long_text_takes_more_lines() {
        let size = |text| lettering(text).unwrap().bounds().map(|it| (it.width, it.height));
        assert_eq!(size("HI"), Some((10, 7)));
        assert_eq!(size("happy birthday"), Some((52, 20)));
        assert_eq!(size("  "), None);
    }

    #[test]
    fn what_cannot_be_written_is_named() {
        assert!(lettering("AЖ").unwrap_err().0.contains('Ж'));
        assert!(lettering(&"A".repeat(25)).unwrap_err().0.contains("24"));
    }
}
