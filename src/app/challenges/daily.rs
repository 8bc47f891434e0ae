//! The daily puzzle, at the top of the list: today's picture, and a week of days to choose from.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use chrono::{Datelike, Days, Weekday};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::number::counted,
    model::{
        achievements::Achievements,
        campaign::{
            Level,
            daily::{self, Date},
        },
    },
};

use super::{
    menu::{self, CloseChallenges},
    reopen, tile,
};
use crate::{
    app::{
        actions::Action,
        progress::PlayerProgress,
        ui::{AddUi, Slot, result, theme, widgets},
    },
    shell,
};

const A_WEEK: Days = Days::new(7);
/// The height of the row of days, and the width of today's button beside it, in points.
const HEIGHT: f32 = 72.0;
const TODAY_WIDTH: f32 = 238.0;
/// The width that is left free for the list's scroll bar.
const SCROLL_BAR: f32 = 8.0;
/// In a list narrower than this, the days go under today's button.
const MIN_WIDTH_FOR_ONE_ROW: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Calendar>().add_observer(turn_to_today).add_ui(Slot::BeforeChapters, show);
}

#[derive(Resource, Default)]
struct Calendar {
    today: Date,
    /// The Monday of the week on show.
    monday: Date,
    /// Today's puzzle, once it has been made.
    puzzle: Option<Level>,
}

impl Calendar {
    fn on(today: Date) -> Self {
        Self { today, monday: today.week(Weekday::Mon).first_day(), puzzle: None }
    }
}

/// The date is read whenever the list opens, since a window may have been open all night.
fn turn_to_today(action: On<Action>, mut calendar: ResMut<Calendar>) {
    if *action == Action::Challenges && calendar.today != shell::today() {
        *calendar = Calendar::on(shell::today());
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut calendar: ResMut<Calendar>,
    progress: Res<PlayerProgress>,
    mut commands: Commands,
) {
    let tally = match streak(calendar.today, &progress) {
        0 => String::new(),
        days => format!("{} in a row", counted(days, "day")),
    };
    let idea = "The same for everyone, and harder as the week goes on";
    menu::heading(ui, "A puzzle a day", idea, &tally);

    let mut chosen = None;
    let is_wide = ui.available_width() >= MIN_WIDTH_FOR_ONE_ROW;
    let width = if is_wide { TODAY_WIDTH } else { ui.available_width() - SCROLL_BAR };
    ui.horizontal(|ui| {
        if today_button(ui, width, &mut calendar, &progress).clicked() {
            chosen = Some(calendar.today);
        }
        if is_wide {
            chosen = week(ui, &mut calendar, &progress).or(chosen);
        }
    });
    if !is_wide {
        ui.horizontal(|ui| chosen = week(ui, &mut calendar, &progress).or(chosen));
    }
    if let Some(date) = chosen {
        commands.write_message(reopen(&daily::level(date), &progress));
        commands.trigger(CloseChallenges);
    }
}

fn stars(date: Date, achieved: &Achievements) -> u8 {
    achieved.wins.get(&daily::title(date)).map_or(0, |win| daily::stars_for(date, win.cells))
}

/// The days in a row whose puzzles are solved. Today's may be still to do.
fn streak(today: Date, achieved: &Achievements) -> u64 {
    let is_solved = |date: &Date| stars(*date, achieved) > 0;
    let earlier = std::iter::successors(today.pred_opt(), Date::pred_opt);
    let before_today = earlier.take_while(is_solved).count() as u64;
    if is_solved(&today) { before_today + 1 } else { before_today }
}

fn today_button(
    ui: &mut Ui,
    width: f32,
    calendar: &mut Calendar,
    achieved: &Achievements,
) -> egui::Response {
    let today = calendar.today;
    let earned = stars(today, achieved);
    let (place, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    tile::ground(ui, &response, earned == 0);
    let puzzle = calendar.puzzle.get_or_insert_with(|| daily::level(today));
    tile::picture(ui, place.with_max_x(place.left() + HEIGHT).shrink(8.0), puzzle);

    let painter = ui.painter();
    let left = place.left_top() + vec2(HEIGHT + 4.0, 0.0);
    let title = "Today's puzzle";
    let date = today.format("%A %-d %B").to_string();
    let line = |drop: f32, text: &str, size: f32, ink| {
        let font = FontId::proportional(size);
        painter.text(left + vec2(0.0, drop), Align2::LEFT_CENTER, text, font, ink);
    };
    line(18.0, title, 15.0, theme::TEXT);
    line(37.0, &date, 12.0, theme::MUTED);
    result::stars(painter, left + vec2(21.0, 56.0), 6.5, earned);
    widgets::named(response, title)
}

/// The seven days between two buttons that turn the weeks. Gives the day that was clicked.
fn week(ui: &mut Ui, calendar: &mut Calendar, achieved: &Achievements) -> Option<Date> {
    const ARROW_WIDTH: f32 = 26.0;
    const GAP: f32 = 3.0;
    ui.spacing_mut().item_spacing.x = GAP;
    // Seven days and two arrows have eight gaps between them.
    let room_for_days = ui.available_width() - SCROLL_BAR - 2.0 * ARROW_WIDTH - 8.0 * GAP;
    let width = room_for_days / 7.0;
    let arrow = |ui: &mut Ui, symbol: &str, name: &str, is_enabled: bool| {
        let button = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = HEIGHT;
            widgets::sized(ui, ARROW_WIDTH, egui::Button::new(symbol).frame_when_inactive(false))
        };
        let response = ui.add_enabled_ui(is_enabled, button).inner;
        widgets::named(response, name).on_hover_text(name).clicked()
    };

    let monday = calendar.monday;
    if arrow(ui, icon::CARET_LEFT, "Earlier week", true) {
        calendar.monday = monday - A_WEEK;
    }
    let mut chosen = None;
    for date in monday.iter_days().take(7) {
        let has_come = date <= calendar.today;
        let added = ui.add_enabled_ui(has_come, |ui| day(ui, width, date, stars(date, achieved)));
        if added.inner.clicked() {
            chosen = Some(date);
        }
    }
    if arrow(ui, icon::CARET_RIGHT, "Later week", monday + A_WEEK <= calendar.today) {
        calendar.monday = monday + A_WEEK;
    }
    chosen
}

fn day(ui: &mut Ui, width: f32, date: Date, stars: u8) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    tile::ground(ui, &response, false);
    let line = |drop: f32, text: String, size: f32, ink| {
        let middle = place.center_top() + vec2(0.0, drop);
        ui.painter().text(middle, Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
    };
    // A phone has no room for the month.
    let is_roomy = width > 56.0;
    line(16.0, date.weekday().to_string(), 12.0, theme::MUTED);
    line(35.0, date.format(if is_roomy { "%-d %b" } else { "%-d" }).to_string(), 14.0, theme::TEXT);
    let radius = if is_roomy { 6.5 } else { 4.5 };
    result::stars(ui.painter(), place.center_top() + vec2(0.0, 56.0), radius, stars);
    widgets::named(response, &date.format("%A %-d %B %Y").to_string())
}
