//! The last step: the author's solution is judged, smaller ones are looked for, and the challenge
//! is finished.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::{
    errands::ProvePar,
    life::{Progress, number::counted},
    model::{Document, assignment, challenge::proof::Proof, draft::Draft},
};

use crate::{
    app::{
        actions::Action,
        progress::PlayerProgress,
        teaching::Composer,
        ui::{AddUi, Panel, Slot, theme, widgets},
    },
    play::{FileRequest, Grid, Task, perform},
};

const DIALOG_WIDTH: f32 = 460.0;
/// After this long the search gives up, and the par is only the best that is known.
const TIME_TO_SEARCH: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Par>().add_observer(begin).add_ui(Slot::Dialog, show);
}

/// Sets the par by what is drawn in the frame of the draft on show.
#[derive(Event)]
pub(super) struct SetPar;

#[derive(Resource, Default)]
enum Par {
    #[default]
    NotAsked,
    Searching(Task<Result<Finished, String>>),
    /// Why the author's drawing sets no par.
    Refused(String),
    Set(Box<Finished>),
}

struct Finished {
    document: Document,
    /// What the search found.
    report: String,
}

fn begin(_: On<SetPar>, grid: Res<Grid>, mut par: ResMut<Par>) {
    let document = grid.document();
    let Some(draft) = Draft::of(document) else { return };
    let document = document.clone();
    let search = Task::spawn(async move |progress| finish(draft, document, progress).await);
    *par = Par::Searching(search);
}

async fn finish(draft: Draft, document: Document, progress: &Progress) -> Result<Finished, String> {
    let challenge = document.challenge.clone().ok_or("this board is not a challenge")?;
    let start = document.start.clone();
    let judgement = challenge.judge(&start, progress).await.map_err(|why| why.to_string())?;
    if let Some(failure) = judgement.failure {
        return Err(failure.why);
    }
    let proof = match perform(ProvePar(document), progress).await {
        Ok(proof) => proof?,
        // The author's own solution stands, whatever became of the search.
        Err(_) => Proof::Unknown,
    };

    let cells = counted(judgement.drawn.population(), "cell");
    let (solution, report) = match &proof {
        Proof::NoneSmaller => {
            (&judgement.drawn, format!("The par is {cells}, and that is proved: no fewer can win."))
        }
        Proof::Smallest(smaller) => {
            let par = counted(smaller.population(), "cell");
            let report =
                format!("Lifelab found a win with {par}, and no fewer can win. That is the par.");
            (smaller, report)
        }
        Proof::Unknown => {
            let why = "There are too many smaller drawings to try, so a pupil may beat it";
            (&judgement.drawn, format!("Your {cells} are the best known. {why}."))
        }
    };
    let document = draft.finish(&start, solution, proof != Proof::Unknown)?;
    Ok(Finished { document, report })
}

impl Par {
    /// Takes the search's result, if it has come, and puts the finished challenge on the board.
    fn poll(&mut self, panel: &mut Panel) {
        let Self::Searching(search) = self else { return };
        if search.age() > TIME_TO_SEARCH {
            search.progress().cancel();
        }
        match search.poll() {
            Some(Ok(Ok(finished))) => {
                panel.send(FileRequest::Open(finished.document.clone().into()));
                *self = Self::Set(Box::new(finished));
            }
            Some(Ok(Err(why))) => *self = Self::Refused(why),
            Some(Err(bug)) => *self = Self::Refused(format!("The search {bug}")),
            None => {}
        }
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut par: ResMut<Par>,
    mut composer: ResMut<Composer>,
    mut progress: ResMut<PlayerProgress>,
) {
    par.poll(&mut panel);
    if matches!(*par, Par::NotAsked) {
        return;
    }
    let is_open = widgets::dialog(root, "The par", DIALOG_WIDTH, |ui, _| match &*par {
        Par::NotAsked => {}
        Par::Searching(search) => {
            ui.weak("Trying every smaller drawing…");
            let tip = "Your solution is then the best known";
            if widgets::wide_button(ui, icon::HAND, "Stop looking", tip) {
                search.progress().cancel();
            }
        }
        Par::Refused(why) => {
            ui.colored_label(theme::WARNING, format!("Your drawing does not win yet. {why}."));
        }
        Par::Set(finished) => {
            ui.label(&finished.report);
            let tip = "The assignment gets it without the solution";
            if widgets::main_button(ui, icon::LIST_PLUS, "Add to an assignment", tip)
                && let Some(task) = panel.accept(assignment::Task::of_challenge(&finished.document))
            {
                composer.open_with(task, &mut progress.classwork);
                ui.close();
            }
            other_ways_on(ui, &mut panel);
        }
    });
    if !is_open {
        *par = Par::NotAsked;
    }
}

fn other_ways_on(ui: &mut Ui, panel: &mut Panel) {
    let mut chosen = None;
    ui.columns_const(|[left, right]| {
        let tip = "Your own copy, which holds the solution";
        if widgets::wide_button(left, icon::FLOPPY_DISK, "Save your copy", tip) {
            chosen = Some(Action::SaveAs);
        }
        if widgets::wide_button(right, icon::LINK, "Copy link", "For pupils: it has no solution") {
            chosen = Some(Action::Share);
        }
    });
    if let Some(action) = chosen {
        panel.commands.trigger(action);
        ui.close();
    }
}
