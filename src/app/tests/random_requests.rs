//! Requests of every kind, at random.

use std::num::NonZeroU64;

use lifelab_core::{
    export::{Export, ExportKind},
    library,
    life::{Contest, Edges, NAMED_RULES, Pattern, Random, Symmetry},
    model::{
        Document, Notes,
        assignment::weeks,
        campaign::{daily, levels},
        exercises::EXERCISES,
        tour,
    },
};

use super::*;
use crate::{
    app::challenges::open_level,
    play::{Brush, DrawingTool, Mirror, PasteMode},
};

const TEXTS: [&str; 5] =
    ["bo$2bo$3o!", "x = 2, y = 1, rule = /2/3\nAB!", "o + o\n+ o", "", "xq4_153"];

/// The first stops of the tour have few enough cells to list after every request.
const SMALL_STOPS: u64 = 3;

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize].clone()
}

/// A cell that may lie a little outside a board.
fn point(random: &mut Random) -> Point {
    Point::new(random.below(50) as i64 - 5, random.below(50) as i64 - 5)
}

fn region(random: &mut Random) -> Rect {
    Rect::spanning(point(random), point(random))
}

fn size(random: &mut Random) -> Size {
    Size::fixed(1 + random.below(70) as u32, 1 + random.below(70) as u32)
}

fn coverage(random: &mut Random) -> Coverage {
    Coverage::new(random.below(101) as f64 / 100.0)
}

fn preset(random: &mut Random) -> Box<Pattern> {
    let name = pick(random, &["Glider", "Pulsar", "Glider Gun", "Acorn"]);
    Box::new(library::find(name).unwrap().pattern.clone())
}

fn topology(random: &mut Random) -> Topology {
    if random.below(5) == 0 {
        return Topology::from_grid(pick(random, &["T0,9", "P9,0"]), &Rule::LIFE).unwrap();
    }
    let edges = [Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross, Edges::Sphere];
    Topology::new(pick(random, &edges), size(random))
}

fn exercise_title(random: &mut Random) -> &'static str {
    EXERCISES[random.below(EXERCISES.len() as u64) as usize].title
}

pub fn random_request(random: &mut Random) -> Request {
    match random.below(48) {
        0 => Request::SetMode(pick(random, &Mode::ALL)),
        1 | 2 => Request::Undo,
        3 => Request::Redo,
        4 => pick(random, &[Request::Cancel, Request::LeaveChallenge]),
        5..=12 => random_playback(random),
        13..=23 => random_edit(random).into(),
        24..=42 => random_editing(random).into(),
        43 => open_text(pick(random, &TEXTS)).into(),
        44 => random_sharing(random).into(),
        45 => open_exercise(exercise_title(random)).into(),
        _ => open_level(random.below(levels().len() as u64) as usize),
    }
}

/// Opens a board that has more to it than cells: a stop of the tour, a day's puzzle or a pupil's task.
pub fn random_visit(random: &mut Random) -> Request {
    let document = match random.below(3) {
        0 => {
            let start = tour::built_in().start_at(random.below(SMALL_STOPS) as usize, None);
            Document::opened(start.unwrap(), &mut Vec::new())
        }
        1 => {
            let date = daily::Date::from_yo_opt(2027, 1 + random.below(7) as u32);
            daily::level(date.unwrap()).document()
        }
        _ => {
            let week = pick(random, weeks::all());
            week.open(random.below(week.tasks.len() as u64) as usize, None).unwrap()
        }
    };
    FileRequest::Open(document.into()).into()
}

fn random_sharing(random: &mut Random) -> FileRequest {
    let sharing = sharing();
    match random.below(3) {
        0 => FileRequest::CopyLink(sharing),
        1 => FileRequest::CopyEmbedding(sharing),
        _ => FileRequest::CopyDare(sharing, random.below(9)),
    }
}

fn random_playback(random: &mut Random) -> Request {
    let request = match random.below(8) {
        0 => GoTo(random.below(60)),
        1 => SetSpeed(Speed::Rate(pick(random, &[1, 10, 60]))),
        2 => pick(random, &[Pause, ShiftSpeed(-1)]),
        3 => SetStep(NonZeroU64::MIN.saturating_add(random.below(3))),
        _ => pick(random, &[Toggle, PauseOrStep, Step, StepBack]),
    };
    request.into()
}

fn random_edit(random: &mut Random) -> Edit {
    match random.below(15) {
        0 => Edit::Reset,
        1 => Edit::Clear,
        2 => Edit::Preset(preset(random)),
        3 => Edit::Random { coverage: coverage(random), seed: random.word(), size: size(random) },
        4 => Edit::SetRule(pick(random, NAMED_RULES).notation.parse().unwrap()),
        5 => Edit::SetTopology(topology(random)),
        6 => Edit::SetTurnChance(random.below(101) as u8),
        7 => Edit::Compare(pick(random, &[false, true])),
        8 => Edit::Switch(point(random)),
        9 => Edit::SetContest(pick(random, &Contest::ALL)),
        10 => Edit::EndExercise,
        11 => Edit::Flip(random.below(3) as usize),
        12 => Edit::Visit { stop: random.below(SMALL_STOPS) as usize, formulas: None },
        13 => {
            let cells = Cells::drawn("ooo/o..").translated(point(random));
            Edit::Stamp { erased: Cells::default(), cells, is_borrowed: true }
        }
        _ => {
            Edit::SetNotes(Notes { name: Some(exercise_title(random).into()), ..default() }.into())
        }
    }
}

fn random_editing(random: &mut Random) -> EditorRequest {
    use EditorRequest::*;
    let cell = point(random);
    match random.below(19) {
        0 | 1 => BeginStroke(cell, pick(random, &[1, 1, 2, 3])),
        2 | 3 => pick(random, &[ExtendStroke(cell), RestateStroke(cell, 1)]),
        4 => pick(random, &[EndStroke, AbandonStroke]),
        5 => Select(Some(region(random))),
        6 => SelectAll,
        7 => pick(random, &[Copy, Cut, Erase]),
        8 => Fill(coverage(random), random.word()),
        9 => {
            use Symmetry::*;
            Adjust(Adjustment::Transform(pick(random, &[Clockwise, Anticlockwise, FlipX, FlipY])))
        }
        10 => Adjust(pick(
            random,
            &[Adjustment::Advance, Adjustment::Rewind, Adjustment::Nudge(cell)],
        )),
        11 => Lift,
        12 => Float(Source::Pattern(preset(random))),
        13 => Float(Source::Text(pick(random, &TEXTS).into())),
        14 => SetPasteMode(pick(random, &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor])),
        15 => {
            let tool = pick(random, DrawingTool::ALL);
            let mirrors = [Mirror::None, Mirror::LeftRight, Mirror::Both, Mirror::Turns];
            SetBrush(Brush::new(tool, pick(random, &mirrors), Some(region(random))))
        }
        16 => {
            let direction = cell - point(random);
            pick(random, &[Aim(direction), PlaceGrip(cell)])
        }
        _ => Place(cell),
    }
}

/// A request that writes a file in `folder`.
pub fn random_writing(random: &mut Random, folder: &Path) -> Request {
    let moment = pick(random, &[Moment::Start, Moment::Current]);
    match random.below(4) {
        0 => EditorRequest::Keep(folder.into(), "Kept".into()).into(),
        1 => {
            let name = pick(random, &["board.rle", "board.mc", "board.cells"]);
            FileRequest::Save(folder.join(name), moment).into()
        }
        2 => FileRequest::SaveAgain(moment).into(),
        _ => {
            use ExportKind::*;
            let (kind, name) =
                pick(random, &[(Csv, "run.csv"), (Png, "run.png"), (Gif, "run.gif")]);
            let export = Export {
                kind,
                generations: random.below(3),
                every: 1,
                style: default(),
                framing: default(),
                options: default(),
            };
            FileRequest::Export(folder.join(name), export).into()
        }
    }
}
