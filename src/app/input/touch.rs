//! One finger is the pointer, two pan and pinch, and a long press hovers.

use std::time::Duration;

use bevy::{input::touch::TouchPhase, prelude::*};

use super::{controls::Controls, pointer::Pointer};

/// A finger that moves fewer pixels than this has stayed put.
const SLOP: f32 = 9.0;
const LONG_PRESS: Duration = Duration::from_millis(450);
/// Two fingers seldom land together. What the first drew in this time was not meant.
const SECOND_FINGER: Duration = Duration::from_millis(300);

#[derive(Resource, Default)]
pub(super) struct Fingers {
    /// Those that landed on the board, by id.
    down: Vec<(u64, Vec2)>,
    first_landed: Duration,
    gesture: Gesture,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    /// It may yet be a tap, a drag, a long press or a pinch.
    #[default]
    Undecided,
    Drag,
    Hover,
    /// Until every finger is up, so that the last one does not draw.
    Pinch,
}

impl Fingers {
    pub fn change(
        &mut self,
        touch: &TouchInput,
        now: Duration,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) {
        let index = self.down.iter().position(|&(id, _)| id == touch.id);
        match (touch.phase, index) {
            (TouchPhase::Started, None) if controls.area.is_under(touch.position) => {
                self.land(touch, now, pointer, controls);
            }
            (TouchPhase::Moved, Some(index)) => {
                self.slide(index, touch.position, pointer, controls)
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => {
                let (_, position) = self.down.remove(index);
                if self.gesture == Gesture::Undecided && touch.phase == TouchPhase::Ended {
                    press(position, pointer, controls);
                }
                pointer.let_go(controls);
                // What a long press brought up stays, to be read with the finger out of the way.
                if self.gesture != Gesture::Hover {
                    pointer.leave();
                }
            }
            _ => {}
        }
    }

    /// Notices a long press.
    pub fn wait(&mut self, now: Duration, pointer: &mut Pointer, controls: &mut Controls) {
        if let (&[(_, position)], Gesture::Undecided) = (&self.down[..], self.gesture)
            && now >= self.first_landed + LONG_PRESS
        {
            self.gesture = Gesture::Hover;
            pointer.move_to(position, controls);
        }
    }

    fn land(
        &mut self,
        touch: &TouchInput,
        now: Duration,
        pointer: &mut Pointer,
        controls: &mut Controls,
    ) {
        if self.down.is_empty() {
            (self.gesture, self.first_landed) = (Gesture::Undecided, now);
        } else {
            if now < self.first_landed + SECOND_FINGER {
                pointer.take_back(controls);
            }
            pointer.let_go(controls);
            self.gesture = Gesture::Pinch;
        }
        pointer.leave();
        self.down.push((touch.id, touch.position));
    }

    fn slide(&mut self, index: usize, to: Vec2, pointer: &mut Pointer, controls: &mut Controls) {
        let from = self.down[index].1;
        match self.gesture {
            Gesture::Undecided if from.distance(to) < SLOP => return,
            Gesture::Undecided => {
                self.gesture = Gesture::Drag;
                press(from, pointer, controls);
                pointer.move_to(to, controls);
            }
            Gesture::Drag | Gesture::Hover => pointer.move_to(to, controls),
            Gesture::Pinch => match self.down.get(usize::from(index == 0)) {
                Some(&(_, other)) => {
                    controls.view.drag((to - from) / 2.0);
                    let spread = |finger: Vec2| f64::from(finger.distance(other).max(SLOP));
                    controls.view.pinch(to.midpoint(other), spread(to) / spread(from));
                }
                None => controls.view.drag(to - from),
            },
        }
        self.down[index].1 = to;
    }
}

fn press(position: Vec2, pointer: &mut Pointer, controls: &mut Controls) {
    pointer.move_to(position, controls);
    pointer.press(MouseButton::Left, false, controls);
}
