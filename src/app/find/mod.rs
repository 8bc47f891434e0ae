//! Finding patterns: what came before a selection, still lifes, oscillators, ships and collisions.
//!
//! | File        | Holds                                                   |
//! |-------------|---------------------------------------------------------|
//! | `dialog`    | the Find dialog, from its opening to taking a find      |
//! | `subject`   | the cells that it asks about                            |
//! | `form`      | its settings, and the question that they make           |
//! | `searching` | the search in the background, and how it is going       |
//! | `stage`     | the picture in which a find runs                        |
//! | `shelf`     | the row of finds to leaf through                        |
//! | `offer`     | the card that Back brings up at the start of a run      |
//! | `word`      | Write a word                                            |

mod dialog;
mod form;
mod offer;
mod searching;
mod shelf;
mod stage;
mod subject;
#[cfg(test)]
mod tests;
mod word;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dialog::plugin, offer::plugin, word::plugin));
}
