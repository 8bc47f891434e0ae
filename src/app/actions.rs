//! What the user can ask for by name. One table gives each action its label, icon, tooltip and
//! keys, for the buttons, the keyboard and the help alike.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Point, Symmetry, fresh_seed},
    model::Edit,
};

use super::{
    settings::{Settings, TEXT_SCALES},
    shortcut::Shortcut::{self, Ctrl, CtrlShift, Plain},
};
use crate::play::{Adjustment, Editor, EditorRequest, PasteMode, PlaybackRequest, Request};

/// How much the text grows or shrinks at a time, as a share of its usual size.
const TEXT_SCALE_STEP: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send_request).add_observer(resize_text);
}

/// A button or a key triggers one of these events. Each feature observes them all, and handles the
/// ones that are its own. A new action also needs a row in [`GROUPS`].
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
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
    Labels,
    Envelope,
    LargerText,
    SmallerText,
    UsualText,
    HidePanel,
    Present,
    Undo,
    Redo,
    CellCursor,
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
    NudgeLeft,
    NudgeUp,
    NudgeDown,
    NudgeRight,
    Rewind,
    Advance,
    PasteMode,
    Place,
    Keep,
    Cancel,
    Library,
    Open,
    OpenClipboard,
    Save,
    SaveAs,
    Export,
    Share,
    Check,
    Help,
    Challenges,
    NextChallenge,
    LeaveChallenge,
    FieldGuide,
    FindParent,
    FindStable,
    FindCycle,
    FindCollision,
    WriteWord,
    Teach,
    WriteChallenge,
}

/// A row of the table of actions.
pub struct Spec {
    pub action: Action,
    pub icon: &'static str,
    pub label: &'static str,
    /// The tooltip, which is also the action's line in the help.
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

/// The table of actions, in groups under the headings that the help shows.
#[rustfmt::skip]
pub const GROUPS: [(&str, &[Spec]); 6] = {
    use Action::*;
    [
        ("Run", &[
            spec(ToggleRun, icon::PLAY, "Start", "Start or pause", &[Plain("Enter")]),
            spec(PauseOrStep, icon::SKIP_FORWARD, "Step", "Pause, or step if paused", &[Plain("Space")]),
            spec(Step, icon::SKIP_FORWARD, "Step", "One step forward", &[]),
            spec(StepBack, icon::SKIP_BACK, "Back", "One step back", &[Plain("Backspace")]),
            spec(Reset, icon::REWIND, "Reset", "Back to the board as set up", &[Plain("R")]),
            spec(Clear, icon::TRASH, "Clear", "Empty the board", &[Ctrl("N")]),
            spec(Slower, icon::MINUS, "Slower", "Slower", &[Plain("-")]),
            spec(Faster, icon::PLUS, "Faster", "Faster", &[Plain("+"), Plain("=")]),
            spec(NewSoup, icon::DICE_FIVE, "Random", "A new random board", &[Plain("N")]),
            spec(Challenges, icon::TROPHY, "Challenges", "The lesson and the challenges", &[Plain("C")]),
            spec(NextChallenge, icon::ARROW_RIGHT, "Next", "The next challenge", &[]),
            spec(LeaveChallenge, icon::X, "Leave", "Back to the sandbox", &[]),
            spec(FieldGuide, icon::BUTTERFLY, "Field guide", "The objects you have found", &[Plain("G")]),
        ]),
        ("View", &[
            spec(ZoomIn, icon::MAGNIFYING_GLASS_PLUS, "Zoom in", "Zoom in", &[Plain("]"), Plain("PageUp")]),
            spec(ZoomOut, icon::MAGNIFYING_GLASS_MINUS, "Zoom out", "Zoom out", &[Plain("["), Plain("PageDown")]),
            spec(Fit, icon::CORNERS_OUT, "Fit", "Show everything", &[Plain("F")]),
            spec(Follow, icon::CROSSHAIR, "Follow", "Keep the pattern in view", &[Plain("T")]),
            spec(Labels, icon::TAG, "Labels", "Name every object in view", &[Plain("O")]),
            spec(Envelope, icon::FOOTPRINTS, "Envelope", "Shade all that runs have touched", &[Plain("E")]),
            spec(LargerText, icon::PLUS, "Larger", "Larger text", &[Ctrl("+"), Ctrl("=")]),
            spec(SmallerText, icon::MINUS, "Smaller", "Smaller text", &[Ctrl("-")]),
            spec(UsualText, icon::TEXT_AA, "Usual", "Text at its usual size", &[Ctrl("0")]),
            spec(HidePanel, icon::SIDEBAR_SIMPLE, "Hide panel", "Hide or show the panel", &[Plain("H")]),
            spec(Present, icon::PRESENTATION, "Present", "Full screen, large type", &[Plain("F11")]),
            spec(Help, icon::QUESTION, "Help", "Show the controls", &[Plain("F1"), Plain("?")]),
        ]),
        ("Edit", &[
            spec(Undo, icon::ARROW_U_UP_LEFT, "Undo", "Undo", &[Ctrl("Z")]),
            spec(Redo, icon::ARROW_U_UP_RIGHT, "Redo", "Redo", &[CtrlShift("Z"), Ctrl("Y")]),
            spec(CellCursor, icon::CURSOR, "Cell cursor", "Draw with the arrows and Space", &[Plain("I")]),
            spec(SelectAll, icon::SELECTION_ALL, "Select all", "Select every cell", &[Ctrl("A")]),
            spec(Cut, icon::SCISSORS, "Cut", "Cut", &[Ctrl("X")]),
            spec(Copy, icon::COPY, "Copy", "Copy, as RLE text", &[Ctrl("C")]),
            spec(Paste, icon::CLIPBOARD, "Paste", "Paste a pattern", &[Ctrl("V")]),
            spec(Erase, icon::ERASER, "Erase", "Empty the selection", &[Plain("Delete")]),
            spec(Fill, icon::DICE_FIVE, "Fill", "Fill the selection at random", &[Ctrl("5")]),
            spec(Keep, icon::BOOKMARK_SIMPLE, "Keep", "Keep the selection in the library", &[]),
            spec(Cancel, icon::X, "Cancel", "Cancel, or deselect", &[Plain("Escape")]),
        ]),
        ("Selection or paste", &[
            spec(TurnLeft, icon::ARROW_COUNTER_CLOCKWISE, "Left", "Turn anticlockwise", &[Plain("<")]),
            spec(TurnRight, icon::ARROW_CLOCKWISE, "Right", "Turn clockwise", &[Plain(">")]),
            spec(FlipX, icon::FLIP_HORIZONTAL, "Flip X", "Flip left to right", &[Plain("X")]),
            spec(FlipY, icon::FLIP_VERTICAL, "Flip Y", "Flip top to bottom", &[Plain("Y")]),
            spec(NudgeLeft, icon::ARROW_LEFT, "Nudge left", "Move a cell left", &[Plain("ArrowLeft")]),
            spec(NudgeUp, icon::ARROW_UP, "Nudge up", "Move a cell up", &[Plain("ArrowUp")]),
            spec(NudgeDown, icon::ARROW_DOWN, "Nudge down", "Move a cell down", &[Plain("ArrowDown")]),
            spec(NudgeRight, icon::ARROW_RIGHT, "Nudge right", "Move a cell right", &[Plain("ArrowRight")]),
            spec(Rewind, icon::SKIP_BACK, "Rewind", "Only these, a generation back", &[Plain(",")]),
            spec(Advance, icon::SKIP_FORWARD, "Advance", "Only these, a generation on", &[Plain(".")]),
            spec(PasteMode, icon::UNITE_SQUARE, "Paste mode", "Paste by or, copy or xor", &[Plain("M")]),
            spec(Place, icon::CHECK, "Place", "Put them down where they are", &[]),
        ]),
        ("Find", &[
            spec(FindParent, icon::CLOCK_COUNTER_CLOCKWISE, "Before", "What came before this?", &[Plain("B")]),
            spec(FindStable, icon::ANCHOR_SIMPLE, "Stabilise", "Finish this as a still life", &[]),
            spec(FindCollision, icon::ARROWS_IN, "From gliders", "Find gliders that crash into this", &[]),
            spec(FindCycle, icon::ARROWS_CLOCKWISE, "Oscillator", "Find an oscillator or a ship that fits here", &[]),
            spec(WriteWord, icon::MAGIC_WAND, "Write a word", "Get cells that turn into your name", &[]),
        ]),
        ("File", &[
            spec(Library, icon::BOOKS, "Library", "Browse the classic patterns", &[Plain("L")]),
            spec(Open, icon::FOLDER_OPEN, "Open", "Open a pattern file", &[Ctrl("O")]),
            spec(OpenClipboard, icon::CLIPBOARD_TEXT, "Open clipboard", "Open copied pattern text", &[CtrlShift("O")]),
            spec(Save, icon::FLOPPY_DISK, "Save", "Save", &[Ctrl("S")]),
            spec(SaveAs, icon::NOTE_PENCIL, "Save as", "Save under a new name", &[CtrlShift("S")]),
            spec(Export, icon::EXPORT, "Export", "A picture, a GIF or a table", &[]),
            spec(Share, icon::SHARE_NETWORK, "Share", "Copy a link to this board", &[]),
            spec(Check, icon::EXAM, "Check my program", "Check what your program printed", &[Plain("K")]),
            spec(Teach, icon::CHALKBOARD_TEACHER, "For teachers", "Set an assignment, and mark it", &[]),
            spec(WriteChallenge, icon::FRAME_CORNERS, "Write a challenge", "Write a challenge on the board", &[]),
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

    /// Whether the action may open a dialog, which the keys typed after it have to wait for.
    pub fn opens_a_dialog(self) -> bool {
        use Action::*;
        matches!(
            self,
            Library
                | Open
                | Save
                | SaveAs
                | Export
                | Keep
                | Share
                | Check
                | Help
                | Challenges
                | FieldGuide
                | FindParent
        )
    }

    /// The keys in words, such as "] or PageUp".
    pub fn keys(self) -> String {
        // The Step button has no key of its own. Space steps as well, but pauses a run first.
        let action = if self == Self::Step { Self::PauseOrStep } else { self };
        let names: Vec<String> = action.spec().keys.iter().map(Shortcut::to_string).collect();
        names.join(" or ")
    }
}

/// Turns the actions that change the board or the run into requests.
fn send_request(
    action: On<Action>,
    mut requests: MessageWriter<Request>,
    mut settings: ResMut<Settings>,
    editor: Res<Editor>,
) {
    let adjust = |adjustment| EditorRequest::Adjust(adjustment).into();
    let nudge = |x, y| adjust(Adjustment::Nudge(Point::new(x, y)));
    let request = match *action {
        Action::ToggleRun => PlaybackRequest::Toggle.into(),
        Action::PauseOrStep => PlaybackRequest::PauseOrStep.into(),
        Action::Step => PlaybackRequest::Step.into(),
        Action::StepBack => PlaybackRequest::StepBack.into(),
        Action::Slower => PlaybackRequest::ShiftSpeed(-1).into(),
        Action::Faster => PlaybackRequest::ShiftSpeed(1).into(),
        Action::Reset => Edit::Reset.into(),
        Action::Clear => Edit::Clear.into(),
        Action::NewSoup => {
            settings.seed = fresh_seed();
            settings.soup().into()
        }
        Action::Undo => Request::Undo,
        Action::Redo => Request::Redo,
        Action::Cancel => Request::Cancel,
        Action::SelectAll => EditorRequest::SelectAll.into(),
        Action::Cut => EditorRequest::Cut.into(),
        Action::Copy => EditorRequest::Copy.into(),
        Action::Erase => EditorRequest::Erase.into(),
        Action::Fill => EditorRequest::Fill(settings.coverage, fresh_seed()).into(),
        Action::TurnLeft => adjust(Adjustment::Transform(Symmetry::Anticlockwise)),
        Action::TurnRight => adjust(Adjustment::Transform(Symmetry::Clockwise)),
        Action::FlipX => adjust(Adjustment::Transform(Symmetry::FlipX)),
        Action::FlipY => adjust(Adjustment::Transform(Symmetry::FlipY)),
        Action::NudgeLeft => nudge(-1, 0),
        Action::NudgeUp => nudge(0, -1),
        Action::NudgeDown => nudge(0, 1),
        Action::NudgeRight => nudge(1, 0),
        Action::Rewind => adjust(Adjustment::Rewind),
        Action::Advance => adjust(Adjustment::Advance),
        Action::PasteMode => EditorRequest::SetPasteMode(next_mode(editor.paste_mode())).into(),
        _ => return,
    };
    requests.write(request);
}

fn next_mode(mode: PasteMode) -> PasteMode {
    match mode {
        PasteMode::Or => PasteMode::Copy,
        PasteMode::Copy => PasteMode::Xor,
        PasteMode::Xor => PasteMode::Or,
    }
}

fn resize_text(action: On<Action>, mut settings: ResMut<Settings>) {
    let scale = match *action {
        Action::LargerText => settings.text_scale + TEXT_SCALE_STEP,
        Action::SmallerText => settings.text_scale - TEXT_SCALE_STEP,
        Action::UsualText => 1.0,
        _ => return,
    };
    settings.text_scale = scale.clamp(*TEXT_SCALES.start(), *TEXT_SCALES.end());
}
