//! One finger is the pointer, two pan and pinch, and a long press hovers.

use std::time::Duration;

use bevy::{input::touch::TouchPhase, prelude::*};

use super::{controls::Controls, pointer::Pointer};

/// A finger that moves fewer pixels than this has stayed put.
const SLOP: f32 = 9.0;
const LONG_PRESS: Duration = Duration::from_millis(450);
/// What a long press brought up stays this long after the finger has gone, so that it can be read.
const TIME_TO_READ: Duration = Duration::from_secs(4);
/// Two fingers seldom land together. What the first drew in this time was not meant.
const SECOND_FINGER: Duration = Duration::from_millis(300);

#[derive(Resource, Default)]
pub struct Fingers {
    /// The fingers that landed on the board and are still down.
    down: Vec<Finger>,
    first_landed: Duration,
    gesture: Gesture,
    /// When the pointer leaves the cell that a long press has left it on.
    hover_ends: Option<Duration>,
}

struct Finger {
    id: FingerId,
    position: Vec2,
}

/// The number by which the system tells one finger from another.
#[derive(Clone, Copy, PartialEq)]
struct FingerId(u64);

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    /// It may yet be a tap, a drag, a long press or a pinch.
    #[default]
    Undecided,
    Drag,
    Hover,
    /// A pinch lasts until every finger is up, so that the last one does not draw.
    Pinch,
}

impl Fingers {
    /// When a long press will stop pointing at its cell, on the clock of `Time<Real>`.
    pub fn hover_ends(&self) -> Option<Duration> {
        self.hover_ends
    }

    pub(super) fn change(
        &mut self,
        touch: &TouchInput,
        now: Duration,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) {
        let index = self.down.iter().position(|finger| finger.id == FingerId(touch.id));
        match (touch.phase, index) {
            (TouchPhase::Started, None) => {
                // Any touch puts away what a long press brought up, even a touch on the panel.
                self.end_hover(pointer);
                if controls.area.is_under(touch.position) {
                    self.land(touch, now, pointer, controls);
                }
            }
            (TouchPhase::Moved, Some(index)) => {
                self.slide(index, touch.position, pointer, controls)
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => {
                let finger = self.down.remove(index);
                let is_tap = self.gesture == Gesture::Undecided && touch.phase == TouchPhase::Ended;
                if is_tap {
                    press(finger.position, pointer, controls);
                }
                pointer.let_go(controls);
                if self.gesture == Gesture::Hover {
                    self.hover_ends = Some(now + TIME_TO_READ);
                } else {
                    pointer.leave();
                }
            }
            _ => {}
        }
    }

    /// Notices the things that happen without an event: a long press, and the end of its hover.
    pub(super) fn pass_time(
        &mut self,
        now: Duration,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) {
        if let [finger] = &self.down[..]
            && self.gesture == Gesture::Undecided
            && now >= self.first_landed + LONG_PRESS
        {
            self.gesture = Gesture::Hover;
            pointer.move_to(finger.position, controls);
        }
        if self.hover_ends.is_some_and(|end| now >= end) {
            self.end_hover(pointer);
        }
    }

    fn end_hover(&mut self, pointer: &mut Pointer) {
        self.hover_ends = None;
        pointer.leave();
    }

    fn land(
        &mut self,
        touch: &TouchInput,
        now: Duration,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) {
        if self.down.is_empty() {
            self.gesture = Gesture::Undecided;
            self.first_landed = now;
        } else {
            if now < self.first_landed + SECOND_FINGER {
                pointer.take_back(controls);
            }
            pointer.let_go(controls);
            pointer.leave();
            self.gesture = Gesture::Pinch;
        }
        self.down.push(Finger { id: FingerId(touch.id), position: touch.position });
    }

    fn slide(&mut self, index: usize, to: Vec2, pointer: &mut Pointer, controls: &mut Controls) {
        let from = self.down[index].position;
        match self.gesture {
            Gesture::Undecided if from.distance(to) < SLOP => return,
            Gesture::Undecided => {
                self.gesture = Gesture::Drag;
                press(from, pointer, controls);
                pointer.move_to(to, controls);
            }
            Gesture::Drag | Gesture::Hover => pointer.move_to(to, controls),
            Gesture::Pinch => {
                let other_index = if index == 0 { 1 } else { 0 };
                match self.down.get(other_index) {
                    Some(other) => pinch(from, to, other.position, controls),
                    None => controls.view.drag(to - from),
                }
            }
        }
        self.down[index].position = to;
    }
}

fn press(position: Vec2, pointer: &mut Pointer, controls: &mut Controls) {
    pointer.move_to(position, controls);
    pointer.press(MouseButton::Left, false, controls);
}

/// One finger has moved, and the `other` has not. The view follows the point midway between them,
/// and zooms by as much as they have spread.
fn pinch(from: Vec2, to: Vec2, other: Vec2, controls: &mut Controls) {
    controls.view.drag((to - from) / 2.0);
    let spread = |finger: Vec2| f64::from(finger.distance(other).max(SLOP));
    controls.view.pinch(to.midpoint(other), spread(to) / spread(from));
}
