//! Selected cells, and the cells in hand: lifting them, turning them and putting them down.

mod floating;
mod placing;

pub use self::{
    floating::{Adjustment, Floating},
    placing::{PasteMode, Placed, Selection, with_room_for_a_part},
};
