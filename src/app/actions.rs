//! What the user can ask for by name. One table gives each action its label, icon, tooltip and
//! keys, for the buttons, the keyboard and the help alike.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::{
    Phase,
    grid::Grid,
    input::Shortcut::{self, Ctrl, CtrlShift, Plain},
    settings::{Settings, TEXT_SCALES},
};
use crate::{
    life::{Symmetry, fresh_seed},
    simulation::{Command, Edit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(RunFixedMainLoop, send_commands.in_set(Phase::Act));
}

/// Each feature reads these messages and handles the ones that are its own.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    ToggleRun,
    PauseOrStep,
    Step,
    StepBack,
    Reset,
    Clear,
    Slower,
    Faster,
    NewSoup,
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    LargerText,
    SmallerText,
    Undo,
    Redo,
    SelectAll,
    Cut,
    Copy,
    Paste,
    Erase,
    Fill,
    TurnLeft,
    TurnRight,
    FlipX,
    FlipY,
    Cancel,
    Library,
    Open,
    OpenClipboard,
    Save,
    SaveAs,
    Help,
}

pub struct Spec {
    pub action: Action,
    pub icon: &'static str,
    pub label: &'static str,
    pub tip: &'static str,
    pub keys: &'static [Shortcut],
}

const fn spec(
    action: Action,
    icon: &'static str,
    label: &'static str,
    tip: &'static str,
    keys: &'static [Shortcut],
) -> Spec {
    Spec { action, icon, label, tip, keys }
}

/// The table, under the headings that the help shows.
#[rustfmt::skip]
pub const GROUPS: [(&str, &[Spec]); 4] = {
    use Action::*;
    [
        ("Run", &[
            spec(ToggleRun, icon::PLAY, "Start", "Start or pause", &[Plain("Enter")]),
            spec(PauseOrStep, icon::SKIP_FORWARD, "Step", "Pause, or step if paused", &[Plain("Space")]),
            spec(Step, icon::SKIP_FORWARD, "Step", "One generation forward", &[]),
            spec(StepBack, icon::SKIP_BACK, "Back", "One generation back", &[Plain("Backspace")]),
            spec(Reset, icon::REWIND, "Reset", "Back to the board as set up", &[Plain("R")]),
            spec(Clear, icon::TRASH, "Clear", "Empty the board", &[Ctrl("N")]),
            spec(Slower, icon::MINUS, "Slower", "Slower", &[Plain("-")]),
            spec(Faster, icon::PLUS, "Faster", "Faster", &[Plain("+"), Plain("=")]),
            spec(NewSoup, icon::DICE_FIVE, "Random", "A new random board", &[Plain("N")]),
        ]),
        ("View", &[
            spec(ZoomIn, icon::MAGNIFYING_GLASS_PLUS, "Zoom in", "Zoom in", &[Plain("]"), Plain("PageUp")]),
            spec(ZoomOut, icon::MAGNIFYING_GLASS_MINUS, "Zoom out", "Zoom out", &[Plain("["), Plain("PageDown")]),
            spec(Fit, icon::CORNERS_OUT, "Fit", "Show everything", &[Plain("F")]),
            spec(Follow, icon::CROSSHAIR, "Follow", "Keep the pattern in view", &[Plain("T")]),
            spec(LargerText, icon::PLUS, "Larger", "Larger text", &[Ctrl("+"), Ctrl("=")]),
            spec(SmallerText, icon::MINUS, "Smaller", "Smaller text", &[Ctrl("-")]),
            spec(Help, icon::QUESTION, "Help", "Show the controls", &[Plain("F1"), Plain("?")]),
        ]),
        ("Edit", &[
            spec(Undo, icon::ARROW_U_UP_LEFT, "Undo", "Undo", &[Ctrl("Z")]),
            spec(Redo, icon::ARROW_U_UP_RIGHT, "Redo", "Redo", &[CtrlShift("Z"), Ctrl("Y")]),
            spec(SelectAll, icon::SELECTION_ALL, "All", "Select every cell", &[Ctrl("A")]),
            spec(Cut, icon::SCISSORS, "Cut", "Cut", &[Ctrl("X")]),
            spec(Copy, icon::COPY, "Copy", "Copy, as RLE text", &[Ctrl("C")]),
            spec(Paste, icon::CLIPBOARD, "Paste", "Paste a pattern", &[Ctrl("V")]),
            spec(Erase, icon::ERASER, "Erase", "Empty the selection", &[Plain("Delete")]),
            spec(Fill, icon::DICE_FIVE, "Fill", "Fill the selection at random", &[Ctrl("5")]),
            spec(TurnLeft, icon::ARROW_COUNTER_CLOCKWISE, "Left", "Turn anticlockwise", &[Plain("<")]),
            spec(TurnRight, icon::ARROW_CLOCKWISE, "Right", "Turn clockwise", &[Plain(">")]),
            spec(FlipX, icon::FLIP_HORIZONTAL, "Flip X", "Flip left to right", &[Plain("X")]),
            spec(FlipY, icon::FLIP_VERTICAL, "Flip Y", "Flip top to bottom", &[Plain("Y")]),
            spec(Cancel, icon::X, "Cancel", "Cancel, or deselect", &[Plain("Escape")]),
        ]),
        ("File", &[
            spec(Library, icon::BOOKS, "Library", "Browse the classic patterns", &[Plain("L")]),
            spec(Open, icon::FOLDER_OPEN, "Open", "Open a pattern file", &[Ctrl("O")]),
            spec(OpenClipboard, icon::CLIPBOARD_TEXT, "Open clipboard", "Open copied pattern text", &[CtrlShift("O")]),
            spec(Save, icon::FLOPPY_DISK, "Save", "Save", &[Ctrl("S")]),
            spec(SaveAs, icon::NOTE_PENCIL, "Save as", "Save under a new name", &[CtrlShift("S")]),
        ]),
    ]
};

pub fn specs() -> impl Iterator<Item = &'static Spec> {
    GROUPS.iter().flat_map(|(_, specs)| specs.iter())
}

impl Action {
    pub fn spec(self) -> &'static Spec {
        specs().find(|spec| spec.action == self).expect("every action is in the table")
    }

    /// The keys in words, such as "] or PageUp".
    pub fn keys(self) -> String {
        // Space steps as well, but it pauses first.
        let action = if self == Self::Step { Self::PauseOrStep } else { self };
        action.spec().keys.iter().map(Shortcut::to_string).collect::<Vec<_>>().join(" or ")
    }
}

fn send_commands(
    mut actions: MessageReader<Action>,
    mut commands: MessageWriter<Command>,
    mut settings: ResMut<Settings>,
    grid: Res<Grid>,
) {
    // Several presses can fall in one frame, before the grid has seen the first.
    let mut speed = grid.speed();
    for &action in actions.read() {
        commands.write(match action {
            Action::ToggleRun => Command::ToggleRun,
            Action::PauseOrStep => Command::PauseOrStep,
            Action::Step => Command::Step,
            Action::StepBack => Command::StepBack,
            Action::Reset => Edit::Reset.into(),
            Action::Clear => Edit::Clear.into(),
            Action::Slower | Action::Faster => {
                speed =
                    speed.shifted(if action == Action::Faster { 1 } else { -1 }, &grid.speeds());
                Command::SetSpeed(speed)
            }
            Action::NewSoup => {
                settings.seed = fresh_seed();
                settings.soup().into()
            }
            Action::LargerText | Action::SmallerText => {
                let change = if action == Action::LargerText { 0.25 } else { -0.25 };
                settings.text_scale =
                    (settings.text_scale + change).clamp(*TEXT_SCALES.start(), *TEXT_SCALES.end());
                continue;
            }
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::SelectAll => Command::SelectAll,
            Action::Cut => Command::Cut,
            Action::Copy => Command::Copy,
            Action::Erase => Command::EraseSelection,
            Action::Fill => Command::FillSelection(settings.coverage, fresh_seed()),
            Action::TurnLeft => Command::Transform(Symmetry::Anticlockwise),
            Action::TurnRight => Command::Transform(Symmetry::Clockwise),
            Action::FlipX => Command::Transform(Symmetry::FlipX),
            Action::FlipY => Command::Transform(Symmetry::FlipY),
            Action::Cancel => Command::Cancel,
            _ => continue,
        });
    }
}
