//! Share, and the dialog for links and embedding. A desktop is also told the site's address there.

mod figure;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::link::{self, Sharing};

use super::{
    actions::Action,
    settings::Settings,
    ui::{AddUi, Panel, Slot, theme, widgets},
};
use crate::{play::FileRequest, shell};

const MAX_SITE_CHARACTERS: usize = 500;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShareDialog>()
        .add_observer(share)
        .add_observer(dare)
        .add_ui(Slot::Dialog, show)
        .add_ui(Slot::OverBoard, figure::show);
}

/// It holds a form while the dialog is open.
#[derive(Resource, Default)]
pub struct ShareDialog(Option<Form>);

struct Form {
    /// The site's address, as it is typed.
    site: String,
    with_solution: bool,
    /// The score to beat, if the link is to challenge a friend.
    dare: Option<u64>,
}

impl ShareDialog {
    pub fn open(&mut self, settings: &Settings) {
        let site = known_site(settings).unwrap_or_default();
        self.0 = Some(Form { site, with_solution: false, dare: None });
    }
}

/// The address of the browser version: the page's own, or the one that a desktop was told.
pub fn known_site(settings: &Settings) -> Option<String> {
    shell::site().or_else(|| link::parse_site(settings.site.as_ref()?).ok())
}

/// Copies a link to the board, or opens the dialog if the site's address is not known yet.
fn share(
    action: On<Action>,
    mut panel: Panel,
    settings: Res<Settings>,
    mut dialog: ResMut<ShareDialog>,
) {
    if *action != Action::Share {
        return;
    }
    let view = panel.view.framed();
    match known_site(&settings) {
        Some(site) => {
            panel.send(FileRequest::CopyLink(Sharing { site, view, with_solution: false }))
        }
        None => dialog.open(&settings),
    }
}

/// Trigger this to copy a link to the challenge on show. It holds this score, and not the answer.
#[derive(Event)]
pub struct Dare(pub u64);

fn dare(
    dare: On<Dare>,
    mut panel: Panel,
    settings: Res<Settings>,
    mut dialog: ResMut<ShareDialog>,
) {
    let Dare(score) = *dare;
    match known_site(&settings) {
        Some(site) => {
            let sharing = Sharing { site, view: panel.view.framed(), with_solution: false };
            panel.send(FileRequest::CopyDare(sharing, score));
        }
        None => {
            dialog.0 = Some(Form { site: String::new(), with_solution: false, dare: Some(score) })
        }
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<ShareDialog>,
) {
    let Some(form) = &mut dialog.0 else { return };
    let is_open = widgets::dialog(root, "Share", 440.0, |ui, _| {
        ui.label(match form.dare {
            Some(_) => "The link holds the puzzle and your score, but not your answer.",
            None => "A link holds the whole board and opens it in the browser version. No server sees the board.",
        });
        let site = shell::site().or_else(|| ask_for_site(ui, &mut form.site));

        let notes = &panel.grid.document().notes;
        if form.dare.is_none() && notes.without_solution() != **notes {
            widgets::checkbox(ui, &mut form.with_solution, "Include the solution")
                .on_hover_text("Whoever has the link can then ask to see it");
        }

        let clicked =
            ui.add_enabled_ui(site.is_some(), |ui| buttons(ui, form.dare.is_none())).inner;
        let Some((request, site)) = clicked.zip(site) else { return };
        if shell::site().is_none() {
            settings.site = Some(site.clone());
        }
        let sharing =
            Sharing { site, view: panel.view.framed(), with_solution: form.with_solution };
        panel.send(match form.dare {
            Some(score) => FileRequest::CopyDare(sharing, score),
            None => request(sharing),
        });
        ui.close();
    });
    if !is_open {
        dialog.0 = None;
    }
}

/// The address in the text box, once it is a good one.
pub fn ask_for_site(ui: &mut Ui, typed: &mut String) -> Option<String> {
    let question =
        "Where is the browser version? Ask your teacher, or host it yourself: the README says how.";
    widgets::note(ui, question);
    let edit = egui::TextEdit::singleline(typed)
        .hint_text("https://")
        .char_limit(MAX_SITE_CHARACTERS)
        .desired_width(f32::INFINITY);
    widgets::text_box(ui, "Site", edit);

    let site = link::parse_site(typed);
    // Nobody should be corrected before they have had time to type the start of an address.
    if let Err(why) = site
        && typed.len() > "https://".len()
    {
        ui.label(RichText::new(format!("That will not do: {why}.")).color(theme::WARNING));
    }
    site.ok()
}

/// Gives the kind of request that the clicked button stands for.
fn buttons(ui: &mut Ui, can_embed: bool) -> Option<fn(Sharing) -> FileRequest> {
    let mut clicked: Option<fn(Sharing) -> FileRequest> = None;
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, icon::LINK, "Copy link", "For a message or a post") {
            clicked = Some(FileRequest::CopyLink);
        }
        let tip = "An iframe with only the board and its transport, for a course page";
        if can_embed && widgets::button(ui, icon::CODE, "Copy embed code", tip) {
            clicked = Some(FileRequest::CopyEmbedding);
        }
    });
    clicked
}
