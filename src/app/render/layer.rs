//! The order in which sprites are drawn. A higher layer covers a lower one.

pub const BOARD: f32 = -2.0;
/// Grid lines lie under sprites, which may glide across them.
pub const LINES_UNDER_CELLS: f32 = -1.0;
pub const TRAILS: f32 = -0.5;
pub const CELLS: f32 = 0.0;
/// Grid lines lie over the texture, which has no gaps for them to show through.
pub const LINES_OVER_TEXTURE: f32 = 1.0;
/// A bold grid line lies this much higher than a thin one.
pub const BOLD_LINE_LIFT: f32 = 0.1;

// Bevy batches the sprites of one layer that share an image, so each kind of mark has its own layer.
pub const BIRTHS: f32 = 1.0;
pub const DEATHS: f32 = 2.0;
pub const DIFFERENCES: f32 = 3.0;
