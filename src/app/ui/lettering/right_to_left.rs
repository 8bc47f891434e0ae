//! Arabic and Hebrew. egui shapes each word rightly, but sets the words from left to right.

use std::{ops::Range, sync::Arc};

use bevy_egui::egui::epaint::{
    TextShape,
    text::{Glyph, Row},
};

/// egui draws each glyph as a square with this many corners.
pub const CORNERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    LeftToRight,
    RightToLeft,
    /// Spaces and punctuation go the way of the words round them.
    Either,
}

pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

fn way_of(c: char) -> Way {
    if is_right_to_left(c) {
        Way::RightToLeft
    } else if c.is_alphanumeric() {
        Way::LeftToRight
    } else {
        Way::Either
    }
}

/// The text with the words of each row in reading order. The first letter gives the text's own way.
pub fn reordered(mut text: TextShape) -> TextShape {
    if !text.galley.text().contains(is_right_to_left) {
        return text;
    }
    let first_letter = text.galley.text().chars().find(|c| c.is_alphabetic());
    let own_way = first_letter.map_or(Way::LeftToRight, way_of);
    for placed in &mut Arc::make_mut(&mut text.galley).rows {
        reorder_row(Arc::make_mut(&mut placed.row), own_way);
    }
    text
}

fn reorder_row(row: &mut Row, own_way: Way) {
    let is_one_word =
        |a: &Glyph, b: &Glyph| way_of(a.chr) == way_of(b.chr) && way_of(a.chr) != Way::Either;
    let pieces: Vec<&[Glyph]> = row.glyphs.chunk_by(is_one_word).collect();
    let ways: Vec<Way> = pieces.iter().map(|piece| way_of(piece[0].chr)).collect();
    let widths: Vec<f32> =
        pieces.iter().map(|piece| piece.iter().map(|glyph| glyph.advance_width).sum()).collect();

    let mut new_left = 0.0;
    for index in from_the_left(&ways, own_way) {
        let old_left: f32 = widths[..index].iter().sum();
        for glyph in pieces[index] {
            for corner in &mut row.visuals.mesh.vertices[corners_of(glyph)] {
                corner.pos.x += (new_left - old_left).round();
            }
        }
        new_left += widths[index];
    }
}

/// The places of a glyph's corners in its row's mesh. A space has none.
pub fn corners_of(glyph: &Glyph) -> Range<usize> {
    let first = glyph.first_vertex as usize;
    if glyph.uv_rect.is_nothing() { 0..0 } else { first..first + CORNERS }
}

/// The order in which pieces that go these ways stand on the screen.
fn from_the_left(ways: &[Way], own_way: Way) -> Vec<usize> {
    // A piece goes against the text if the nearest words on both of its sides do.
    let goes_against = |&index: &usize| {
        let is_word = |way: &&Way| **way != Way::Either;
        let before = ways[..=index].iter().rfind(is_word);
        let after = ways[index..].iter().find(is_word);
        before == after && before.is_some_and(|&way| way != own_way)
    };
    let mut order: Vec<usize> = (0..ways.len()).collect();
    for stretch in order.chunk_by_mut(|a, b| goes_against(a) && goes_against(b)) {
        stretch.reverse();
    }
    if own_way == Way::RightToLeft {
        order.reverse();
    }
    order
}

#[cfg(test)]
mod tests {
    use super::{Way::*, *};

    #[test]
    fn words_that_go_against_their_text_keep_their_own_order() {
        // Two English words, two Arabic ones, and a full stop.
        let ways =
            [LeftToRight, Either, LeftToRight, Either, RightToLeft, Either, RightToLeft, Either];
        assert_eq!(from_the_left(&ways, LeftToRight), [0, 1, 2, 3, 6, 5, 4, 7]);
        assert_eq!(from_the_left(&ways, RightToLeft), [7, 6, 5, 4, 3, 0, 1, 2]);
    }
}
