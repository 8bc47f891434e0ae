//! The names of lamps and switches. Each goes on a side where it is whole and covers nothing.

use bevy_egui::egui::{self, Align2, FontId, Rect, Ui, Vec2, vec2};

use crate::app::ui::{pen::Pen, theme, toolbar, widgets};

const SIZE: f32 = 14.0;
const SIZE_ON_A_PHONE: f32 = 12.0;
/// The points between a name and the thing that it names.
const GAP: f32 = 5.0;

#[derive(Clone, Copy)]
pub enum Side {
    Right,
    Left,
    Above,
    Below,
}

pub struct Names<'a> {
    pen: &'a Pen<'a>,
    font: FontId,
    /// The places that a name must keep out of.
    taken: Vec<Rect>,
}

impl<'a> Names<'a> {
    /// The names will keep out of the toolbars, and out of the `marks`.
    pub fn new(ui: &Ui, pen: &'a Pen, marks: impl Iterator<Item = Rect>) -> Self {
        let size = if theme::is_for_fingers(ui) { SIZE_ON_A_PHONE } else { SIZE };
        let mut taken = toolbar::floating_areas(ui.ctx());
        taken.extend(marks);
        Self { pen, font: FontId::proportional(size), taken }
    }

    /// Writes `name` beside `mark`, on the `usual` side if that is free. With no side free it is left
    /// out, until the user zooms in. A screen reader says `kind` before it.
    pub fn write(&mut self, kind: &str, name: &str, mark: Rect, usual: Side) {
        let painter = &self.pen.painter;
        let ink = theme::colour(self.pen.palette.foreground());
        let text = painter.layout_no_wrap(name.into(), self.font.clone(), ink);

        let sides = [usual, Side::Below, Side::Above, Side::Left, Side::Right];
        let places = sides.map(|side| side.of(mark, text.size(), painter.clip_rect()));
        let Some(place) = places.into_iter().find(|&place| self.is_free(place)) else { return };
        painter.galley(place.min, text, ink);
        self.taken.push(place);

        let words = format!("{kind} {name}");
        widgets::name_painting(painter.ctx(), egui::Id::new(&words), place, &words);
    }

    fn is_free(&self, place: Rect) -> bool {
        let is_whole = self.pen.painter.clip_rect().contains_rect(place);
        is_whole && !self.taken.iter().any(|other| other.intersects(place))
    }
}

impl Side {
    /// The place for a name of this `size` on this side of `mark`.
    fn of(self, mark: Rect, size: Vec2, board: Rect) -> Rect {
        let round = mark.expand(GAP);
        let place = match self {
            Self::Right => return Align2::LEFT_CENTER.anchor_size(round.right_center(), size),
            Self::Left => return Align2::RIGHT_CENTER.anchor_size(round.left_center(), size),
            Self::Above => Align2::CENTER_BOTTOM.anchor_size(round.center_top(), size),
            Self::Below => Align2::CENTER_TOP.anchor_size(round.center_bottom(), size),
        };
        if !board.intersects(mark) {
            return place;
        }
        // Above or below its mark, a name can slide sideways to stay on the board.
        let left = place.left().min(board.right() - GAP - size.x).max(board.left() + GAP);
        place.translate(vec2(left - place.left(), 0.0))
    }
}
