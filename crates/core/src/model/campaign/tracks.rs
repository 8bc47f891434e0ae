//! Tracking down an object of the field guide: some of its cells are given, and the player works
//! out the rest.

use super::{Level, level_file};
use crate::{
    formats,
    library::{guide, plain_words::objects},
    life::{Cells, Point, Random, Rule, name_of},
    model::challenge::Drawing,
};

const TITLE: &str = "Track";
/// One cell in this many is left out of a still life.
const ONE_IN: u64 = 3;
/// An object that moves lacks only this many, because counting neighbours is less help there.
const FEWEST_MISSING: u64 = 2;
const MOST_MISSING: u64 = 5;

/// The challenge of tracking down the object with this apgcode, if the guide lists it.
pub fn level(apgcode: &str) -> Option<Level> {
    let index = guide::objects().iter().position(|&(code, _)| code == apgcode)?;
    let shape = formats::read(apgcode.as_bytes()).ok()?.pattern.shape;
    let object = shape.cells().ok()?.normalised();
    let area = object.bounds()?;
    let is_still = apgcode.starts_with("xs");

    let share = (object.population() / ONE_IN).clamp(FEWEST_MISSING, MOST_MISSING);
    let count = if is_still { share } else { FEWEST_MISSING };
    let missing = some_of(&object, count, &mut Random::new(index as u64));
    let given = object.outside(&missing);

    let (kind, hint) = if is_still {
        ("a still life", "Begin with the cells that have too few neighbours.")
    } else if apgcode.starts_with("xp") {
        ("an oscillator", "Most oscillators are symmetrical.")
    } else {
        ("a spaceship", "Look for the gaps in its outline.")
    };
    let mut comments = vec![
        format!(
            "These are the tracks of {kind} of {} cells. Fill in the {count} that are missing, and it is yours for the field guide.",
            object.population()
        ),
        format!("Lifelab challenge: area={area} budget={count}"),
        format!("Lifelab fixed: {}", Drawing::of(&given).as_text()),
        format!("Lifelab hint: {hint} It touches all four sides of the frame."),
        format!("Lifelab solution: {}", Drawing::of(&missing).as_text()),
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

/// `count` of the cells, chosen at random.
fn some_of(cells: &Cells, count: u64, random: &mut Random) -> Cells {
    let mut rest: Vec<Point> = cells.iter().map(|(cell, _)| cell).collect();
    let mut chosen = Vec::new();
    for _ in 0..count {
        let index = random.below(rest.len() as u64) as usize;
        chosen.push(rest.remove(index));
    }
    chosen.into_iter().collect()
}
