//! The field guide: the objects that the player's soups and drawings have made, and those still missing.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::{self, Align2, FontId, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats,
    library::guide,
    life::{Cells, Pattern, Rule, name_of, number::with_commas},
    model::campaign::Find,
};

use super::{
    actions::Action,
    phase::Phase,
    settings::Settings,
    tools::toolbars,
    ui::{AddUi, OpenPage, Panel, Slot, arrangement::Arrangement, reel::Reel, theme, widgets},
};
use crate::play::{FileRequest, Files, Finder, Grid, Playback, PlaybackRequest, Source};

const CARD: egui::Vec2 = vec2(112.0, 132.0);
const NEWS_SECONDS: f64 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Finder>()
        .init_resource::<Guide>()
        .add_observer(open)
        .add_systems(Update, collect.after(Phase::Aim))
        .add_ui(Slot::OverBoard, announce)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Guide {
    is_open: bool,
    /// By apgcode.
    reels: HashMap<String, Option<Reel>>,
    /// The latest finds in words, and since when those have been on show.
    news: Option<(String, Option<f64>)>,
}

fn open(action: On<Action>, mut guide: ResMut<Guide>) {
    guide.is_open |= *action == Action::FieldGuide;
}

fn title(code: &str) -> String {
    name_of(code, &Rule::LIFE).map_or_else(|| format!("{code:.24}"), String::from)
}

fn collect(
    (mut finder, mut guide, mut settings): (ResMut<Finder>, ResMut<Guide>, ResMut<Settings>),
    (grid, files, playback): (Res<Grid>, Res<Files>, Res<Playback>),
) {
    let achieved = &mut settings.achievements;
    let new = finder.update(grid.session(), &achieved.finds, files.finds(), playback.is_running());
    // The first screen has enough to say.
    if let Some((rarest, _)) = new.last().filter(|_| achieved.is_welcomed) {
        let more =
            if new.len() > 1 { format!(" and {} more", new.len() - 1) } else { String::new() };
        guide.news = Some((format!("New find: {}{more}", title(rarest)), None));
    }
    achieved.finds.extend(new);
}

/// The buttons of the Play page that lead to the challenges and to the guide.
pub fn buttons(InMut(ui): InMut<Ui>, mut panel: Panel, settings: Res<Settings>) {
    let unseen = settings.achievements.finds.values().filter(|find| !find.is_seen).count();
    ui.add_space(4.0);
    let row =
        ui.scope(|ui| panel.buttons(ui, &[Action::Challenges, Action::FieldGuide])).response.rect;
    if unseen > 0 {
        let (centre, font) = (row.right_top() + vec2(-8.0, 1.0), FontId::proportional(11.0));
        ui.painter().circle_filled(centre, 8.0, theme::SELECTED);
        ui.painter().text(centre, Align2::CENTER_CENTER, unseen.min(99), font, theme::TEXT);
    }
}

fn announce(InMut(root): InMut<Ui>, mut guide: ResMut<Guide>, mut panel: Panel) {
    let now = root.input(|input| input.time);
    let Some((words, since)) = &mut guide.news else { return };
    let left = *since.get_or_insert(now) + NEWS_SECONDS - now;
    let has_room = Arrangement::of(root.ctx()).has_room();
    if left <= 0.0 || !has_room || panel.editor.holds_cells() {
        return guide.news = None;
    }
    root.request_repaint_after_secs(left as f32);
    let board = root.available_rect_before_wrap().shrink(toolbars::GAP);
    let corner = if theme::is_for_fingers(root) { Align2::LEFT_TOP } else { Align2::CENTER_TOP };
    toolbars::toolbar(root, "news", corner, board, |ui| {
        let text = RichText::new(format!("{} {words}", icon::BUTTERFLY)).color(theme::WARNING);
        let button = ui.add(
            egui::Button::new(text)
                .frame_when_inactive(false)
                .wrap_mode(egui::TextWrapMode::Extend),
        );
        panel.bind(widgets::named(button, words), Action::FieldGuide);
    });
}

fn show(
    InMut(root): InMut<Ui>,
    mut guide: ResMut<Guide>,
    mut panel: Panel,
    (mut settings, mut page, files): (ResMut<Settings>, ResMut<OpenPage>, Res<Files>),
) {
    if !guide.is_open {
        return;
    }
    let finds = &settings.achievements.finds;
    let listed = || guide::objects().iter().map(|&(code, _)| code);
    let others = finds.keys().map(String::as_str).filter(|code| listed().all(|it| it != *code));
    let codes: Vec<&str> = listed().chain(others).collect();
    let mut chosen = None;
    let is_open = widgets::dialog(root, "Field guide", 8.0 * (CARD.x + 6.0), |ui, height| {
        let top = ui.cursor().top();
        let found = listed().filter(|code| finds.contains_key(*code)).count();
        ui.label(
            RichText::new(format!("{found} of {} found", listed().count())).color(theme::ACCENT),
        );
        widgets::note(
            ui,
            "Run random boards and drawings of your own: whatever they make is a find. Choose one to see the board that made it. Rarity is counted in a million 16x16 soups.",
        );
        let height = (height - (ui.cursor().top() - top)).clamp(60.0, 620.0);
        let columns = (((ui.available_width() + 6.0) / (CARD.x - 2.0)) as usize).clamp(1, 8);
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height);
        scroll.max_height(height).show_rows(
            ui,
            CARD.y,
            codes.len().div_ceil(columns),
            |ui, rows| {
                for row in codes.chunks(columns).take(rows.end).skip(rows.start) {
                    ui.columns(columns, |cells| {
                        for (ui, &code) in cells.iter_mut().zip(row) {
                            if guide.card(ui, code, finds.get(code)) {
                                chosen = finds.get(code).cloned();
                            }
                        }
                    });
                }
            },
        );
    });
    guide.is_open = is_open && chosen.is_none();
    if !guide.is_open {
        guide.reels.clear();
        settings.achievements.finds.values_mut().for_each(|find| find.is_seen = true);
    }
    if let Some((find, folder)) = chosen.zip(files.finds())
        && let Some(file) = find.file
    {
        panel.send(FileRequest::Open(Source::File(folder.join(file))));
        panel.send(PlaybackRequest::GoTo(find.generation));
        (settings.labels, page.is_raised) = (true, false);
    }
}

impl Guide {
    /// Says whether a find that has a board was clicked.
    fn card(&mut self, ui: &mut Ui, code: &str, find: Option<&Find>) -> bool {
        let has_board = find.is_some_and(|find| find.file.is_some());
        let sense = if has_board { Sense::click() } else { Sense::hover() };
        let (place, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD.y), sense);
        let fill = if has_board && response.hovered() { theme::CONTROL } else { theme::WELL };
        let edge =
            (1.5, if find.is_some_and(|find| !find.is_seen) { theme::WARNING } else { fill });
        ui.painter().rect(place, 8, fill, edge, egui::StrokeKind::Inside);

        let picture =
            egui::Rect::from_center_size(place.center_top() + vec2(0.0, 47.0), vec2(82.0, 82.0));
        let pattern = || formats::read(code.as_bytes()).ok().map(|loaded| loaded.pattern);
        if find.is_none() {
            pattern().iter().for_each(|pattern| silhouette(ui, picture, pattern));
        } else if let Some(reel) = self
            .reels
            .entry_ref(code)
            .or_insert_with(|| Reel::new(pattern()?, 0.2, code.starts_with("xq")))
        {
            if !code.starts_with("xs") {
                reel.run(ui);
            }
            reel.paint(ui, picture);
        }
        let (name, ink) = find.map_or(("?".into(), theme::MUTED), |_| (title(code), theme::TEXT));
        for (text, size, rise, ink) in
            [(name.clone(), 13.0, 38.0, ink), (guide::rarity(code), 11.0, 20.0, theme::MUTED)]
        {
            let mut job =
                egui::text::LayoutJob::simple_singleline(text, FontId::proportional(size), ink);
            job.wrap = egui::text::TextWrapping::truncate_at_width(place.width() - 4.0);
            let galley = ui.painter().layout_job(job);
            ui.painter().galley(
                place.center_bottom() - vec2(galley.size().x / 2.0, rise),
                galley,
                ink,
            );
        }
        let Some(find) = find else { return false };
        let story = format!(
            "{name}\nMade by: {}\nSeen at generation {}",
            find.source,
            with_commas(find.generation)
        );
        widgets::named(response, &format!("Found: {name}")).on_hover_text(story).clicked()
    }
}

/// The cells run together into one dim shape.
fn silhouette(ui: &Ui, place: egui::Rect, pattern: &Pattern) {
    let cells = pattern.shape.cells().map_or(Cells::default(), |cells| cells.normalised());
    let Some(bounds) = cells.bounds() else { return };
    let size = vec2(bounds.width as f32, bounds.height as f32);
    let pitch = (place.width() / (size.max_elem() + 2.0)).min(12.0);
    for (cell, _) in cells.iter() {
        let centre =
            place.center() + (vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5) - size / 2.0) * pitch;
        ui.painter().circle_filled(centre, 0.85 * pitch, theme::CONTROL);
    }
}
