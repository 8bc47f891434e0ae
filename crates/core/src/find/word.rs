//! Hides a word in its own past.

use super::{
    finds::Find,
    lettering::lettering,
    question::{Question, Refusal},
    running::history,
};
use crate::life::{Cells, Point, Random, Rect};

/// The dust reaches this far beyond the box that the word's parent is in.
const DUST_MARGIN: i64 = 3;
/// A speck is up to this many cells, close together.
const LARGEST_SPECK: u64 = 4;

/// Asks for cells that spell `text` after `generations`.
pub fn question(text: &str, generations: u32) -> Result<Question, Refusal> {
    let target = lettering(text)?;
    let bounds = target.bounds().ok_or(Refusal("there is nothing to write".into()))?;
    let margin = i64::from(generations) + 1;
    Ok(Question::parent(target, generations, bounds.grown(margin)))
}

/// Where the cells of [`dusted`] lie.
pub fn dusty_region(question: &Question) -> Rect {
    question.region.grown(DUST_MARGIN)
}

/// `find`, among specks that die out before the word appears. Without them its outline would give
/// the word away.
pub fn dusted(find: &Find, question: &Question) -> Find {
    let region = dusty_region(question);
    let generations = find.generations as usize;
    let future = |cells: &Cells| history(cells, &question.rule, question.topology).nth(generations);
    let mut random = Random::new(question.seed);
    let mut cells = find.cells.clone();
    for _ in 0..region.area() {
        let speck = speck_in(region, &mut random);
        let Some(bounds) = speck.bounds() else { continue };
        // A change spreads one cell a generation. So a speck can change only the cells in `reach`,
        // and those depend only on the ones that are `nearby`.
        let reach = bounds.grown(find.generations.into());
        let nearby = cells.clipped(reach.grown(find.generations.into()));
        let in_reach = |cells: &Cells| future(cells).map(|future| future.clipped(reach));
        let touches = |cell: Point| !nearby.clipped(Rect::spanning(cell, cell).grown(1)).is_empty();
        let stands_apart = !speck.iter().any(|(cell, _)| touches(cell));
        if stands_apart && in_reach(&nearby.over(&speck)) == in_reach(&nearby) {
            cells = cells.over(&speck);
        }
    }
    assert_eq!(future(&cells), future(&find.cells), "the dust changes nothing in the end");
    Find { cells, ..find.clone() }
}

fn speck_in(region: Rect, random: &mut Random) -> Cells {
    let mut anywhere_in = |region: Rect| {
        let x = random.below(region.width as u64) as i64;
        let y = random.below(region.height as u64) as i64;
        region.top_left() + Point::new(x, y)
    };
    let middle = anywhere_in(region.grown(-1));
    let square = Rect::spanning(middle, middle).grown(1);
    (0..LARGEST_SPECK).map(|_| anywhere_in(square)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        find::Search,
        life::{Rule, Topology, reference},
    };

    #[test]
    fn a_dusty_scatter_spells_its_word() {
        let question = question("Hi!", 2).unwrap();
        let search = Search::new(question.clone()).unwrap().finish();
        let bare = &search.finds()[0];
        let scatter = dusted(bare, &question).cells;
        assert!(scatter.population() > bare.cells.population() + 10);
        assert_eq!(Ok(reference::run(&scatter, Rule::LIFE, Topology::Open, 2)), lettering("HI!"));
    }
}
