//! Tracking down an object of the field guide: some of its cells are given, and the player works
//! out the rest.

use super::{Level, level_file};
use crate::{
    formats,
    library::{guide, plain_words::objects},
    life::{Cells, Point, Random, Rule, name_of},
};

const TITLE: &str = "Track";
/// One cell in this many is left out of a still life…
const ONE_IN: u64 = 3;
/// …and this many are left out of an object that moves, where counting neighbours is less help.
const FEWEST_MISSING: u64 = 2;
const MOST_MISSING: u64 = 5;

/// The challenge of tracking down the object with this apgcode, if the guide lists it.
pub fn level(apgcode: &str) -> Option<Level> {
    let index = guide::objects().iter().position(|&(code, _)| code == apgcode)?;
    let object = formats::read(apgcode.as_bytes()).ok()?.pattern.shape.cells().ok()?.normalised();
    let area = object.bounds()?;
    let is_still = apgcode.starts_with("xs");

    let share = (object.population() / ONE_IN).clamp(FEWEST_MISSING, MOST_MISSING);
    let count = if is_still { share } else { FEWEST_MISSING };
    let missing = some_of(&object, count, &mut Random::new(index as u64));
    let given = object.outside(&missing);

    let (kind, hint) = match apgcode.as_bytes().get(1) {
        Some(b's') => (
            "a still life",
            "Begin with the cells that have too few neighbours. It touches all four sides of the frame.",
        ),
        Some(b'p') => (
            "an oscillator",
            "Most oscillators are symmetrical. It touches all four sides of the frame.",
        ),
        _ => (
            "a spaceship",
            "Look for the gaps in its outline. It touches all four sides of the frame.",
        ),
    };
    let mut comments = vec![
        format!(
            "These are the tracks of {kind} of {} cells. Fill in the {count} that are missing, and it is yours for the field guide.",
            object.population()
        ),
        format!("Lifelab challenge: area={area} budget={count}"),
        format!("Lifelab fixed: {}", level_file::listed(&given)),
        format!("Lifelab hint: {hint}"),
        format!("Lifelab solution: {}", level_file::listed(&missing)),
        format!(
            "Lifelab moral: You have tracked down {}. In the wild: {}.",
            name(apgcode),
            guide::rarity(apgcode)
        ),
    ];
    if is_still {
        comments.push("Lifelab goal: still".into());
    }
    comments.push(format!("Lifelab goal: leaves {apgcode}"));
    Some(level_file::level(&format!("{TITLE} {}", index + 1), &comments, &given))
}

/// The apgcode of the object that the challenge with this title tracks, if it is such a challenge.
pub fn quarry(title: &str) -> Option<&'static str> {
    let number: usize = title.strip_prefix(TITLE)?.trim().parse().ok()?;
    let (apgcode, _) = guide::objects().get(number.checked_sub(1)?)?;
    Some(apgcode)
}

fn name(apgcode: &str) -> String {
    objects(name_of(apgcode, &Rule::LIFE).unwrap_or("unnamed object"), 1)
}

fn some_of(cells: &Cells, count: u64, random: &mut Random) -> Cells {
    let mut rest: Vec<Point> = cells.iter().map(|(cell, _)| cell).collect();
    (0..count).map(|_| rest.remove(random.below(rest.len() as u64) as usize)).collect()
}
