//! Finding patterns: what came before a selection, still lifes, oscillators, ships and collisions.
//!
//! | File        | Holds                                                   |
//! |-------------|---------------------------------------------------------|
//! | `dialog`    | the Find dialog, from its opening to taking a find      |
//! | `subject`   | the cells that it asks about                            |
//! | `form`      | its settings, and the question that they make           |
//! | `searching` | the search in the background, and how it is going       |
//! | `preview`   | what the dialog's picture shows for each question       |
//! | `stage`     | a picture in which cells are painted, and a film plays  |
//! | `film`      | a find's generations, and when each is on show          |
//! | `shelf`     | the row of finds to leaf through                        |
//! | `offer`     | the card that Back brings up at the start of a run      |
//! | `word`      | Write a word                                            |

mod dialog;
mod film;
mod form;
mod offer;
mod preview;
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
