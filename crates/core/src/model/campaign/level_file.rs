//! Writing the file of a challenge that is made up on the spot.

use super::Level;
use crate::life::{Cells, Point, Rect};

/// The level whose file has this title, these comments, and these given cells under Life.
pub(super) fn level(title: &str, comments: &[String], given: &Cells) -> Level {
    let bounds = given.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let mut text = format!("#CXRLE Pos={}\n#N {title}\n", bounds.top_left());
    for comment in comments {
        text += &format!("#C {comment}\n");
    }
    text += &format!("x = {}, y = {}, rule = B3/S23\n", bounds.width, bounds.height);
    for y in bounds.y..bounds.bottom() {
        let symbol = |x| if given.state(Point::new(x, y)) == 0 { 'b' } else { 'o' };
        text.extend((bounds.x..bounds.right()).map(symbol));
        text.push('$');
    }
    text.push('!');
    Level::parse(None, text).expect("the tests open such levels")
}
