//! Going back to the board that made a find, and pointing the find out on it.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, StrokeKind, Ui, vec2};
use lifelab_core::{
    life::{self, census::Sighting},
    model::{BoardId, achievements::Find},
};

use crate::{
    app::{
        camera::View,
        phase::Phase,
        screen::Screen,
        ui::{AddUi, Slot, pen::Pen, theme, widgets},
    },
    play::{FileRequest, Grid, Notice, Request, Revisited, Severity, Source, Task, revisit},
};

/// The view shows this many cells on each side of the find.
const SURROUNDINGS: i64 = 14;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Revisit>()
        .add_systems(Update, open_board.in_set(Phase::React))
        .add_ui(Slot::OnCells, point_out);
}

#[derive(Resource, Default)]
pub(super) struct Revisit {
    task: Option<Task<Result<Revisited, String>>>,
    /// The find that was chosen last, and the board that it is on.
    object: Option<(Sighting, BoardId)>,
}

impl Revisit {
    /// Begins to replay the board of the find with the apgcode `code`, which is in `folder`.
    pub fn start(&mut self, code: &str, find: &Find, folder: &Path) {
        let Some(file) = &find.file else { return };
        let path = folder.join(file);
        let code = code.to_owned();
        let generation = find.generation;
        self.task = Some(Task::spawn(async move |progress| {
            revisit(&path, generation, &code, progress).await.map_err(|why| why.to_string())
        }));
    }
}

fn open_board(mut revisit: ResMut<Revisit>, mut requests: MessageWriter<Request>) {
    let Some(finished) = revisit.task.as_ref().and_then(Task::poll) else { return };
    revisit.task = None;
    match finished.unwrap_or_else(|bug| Err(format!("opening the find {bug}"))) {
        Ok(Revisited { document, object }) => {
            let place = object.as_ref().map(|object| object.bounds(document.current.generation()));
            let view =
                place.and_then(|place| place.grown(SURROUNDINGS).intersection(life::Rect::PLANE));
            revisit.object = object.map(|object| (object, document.id));
            requests.write(FileRequest::Open(Source::Document(Box::new(document), view)).into());
        }
        Err(why) => {
            requests.write(Notice::new(Severity::Error, why).into());
        }
    }
}

/// Outlines and names the find, for as long as it is there undisturbed.
fn point_out(
    InMut(root): InMut<Ui>,
    revisit: Res<Revisit>,
    grid: Res<Grid>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let Some((object, board)) = &revisit.object else { return };
    let Some(universe) = grid.snapshot().universe() else { return };
    if *board != grid.document().id || !object.is_in(universe) {
        return;
    }
    let pen = Pen::new(root, &view, screen.palette);
    let ink = if screen.palette.is_light() { pen.highlight() } else { theme::WARNING };
    let outline = pen.rect(object.bounds(universe.generation())).expand(6.0);
    pen.painter.rect_stroke(outline, 6, (2.0, ink), StrokeKind::Outside);

    let words = format!("Your find: {}", object.species.title());
    let text =
        pen.painter.layout_no_wrap(words.clone(), FontId::proportional(14.0), theme::WARNING);
    let padding = vec2(7.0, 4.0);
    let below = outline.center_bottom() + vec2(0.0, 8.0);
    let plate = Align2::CENTER_TOP.anchor_size(below, text.size() + 2.0 * padding);
    pen.painter.rect(plate, 6, theme::PANEL, (1.0, theme::LINE), StrokeKind::Inside);
    pen.painter.galley(plate.min + padding, text, theme::WARNING);
    widgets::name_painting(root.ctx(), egui::Id::new("find"), plate, &words);
}
