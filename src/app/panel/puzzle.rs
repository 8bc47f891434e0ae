//! The infection puzzle: challenges, hints and the solver's answers.

use bevy_egui::egui::{self, Color32, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, theme, widgets};
use crate::{
    lab::infection::{self, SearchError, Solutions},
    life::{Rect, Size, Topology},
    simulation::{
        Edit, Task, World,
        puzzle::{self, Attempt, Best},
    },
};

const HINTS: [&str; 3] = [
    "Two infected cells that touch at a corner infect the two squares between them.",
    "An infection always ends as rectangles. Try to grow one by a row and a column with each cell you add.",
    "Watch the perimeter: it never grows, because a new cell hides at least two sides and adds at most two. Each cell brings four sides, and the full board has four for each row. So you need at least as many cells as rows.",
];

#[derive(Default)]
pub struct Puzzle {
    hints_shown: usize,
    /// For one side. They are also worked out unasked, to know when the last challenge is won.
    answers: Option<(usize, Answers)>,
    answers_shown: bool,
    browsed: usize,
}

enum Answers {
    Solving(Task<Result<Solutions, SearchError>>),
    Solved(Result<Solutions, SearchError>),
}

pub(super) fn figures(attempt: &Attempt, world: &World) -> Vec<(String, u128)> {
    let perimeter = world.cells(Rect::PLANE).map_or(0, |cells| infection::perimeter(&cells));
    [
        ("Cells used", attempt.outcome.cells),
        ("Steps", attempt.steps(world)),
        ("Perimeter", perimeter),
    ]
    .map(|(label, number)| (label.into(), number.into()))
    .into()
}

pub(super) fn verdict(attempt: &Attempt, world: &World) -> (String, Color32) {
    let outcome = &attempt.outcome;
    match (attempt.is_over(world), outcome.left) {
        (true, 0) => (
            format!("{} Filled in {}", icon::CONFETTI, counted(outcome.steps, "step")),
            theme::ACCENT,
        ),
        (true, left) => (
            format!("Stuck, with {} left. Click to change your start", counted(left, "cell")),
            theme::WARNING,
        ),
        _ if attempt.steps(world) > 0 => ("Spreading…".into(), theme::MUTED),
        _ if outcome.cells > 0 => ("Press Start to see how far it spreads".into(), theme::MUTED),
        _ => ("Click some cells to infect them, then press Start".into(), theme::MUTED),
    }
}

fn counted(number: u64, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

impl Puzzle {
    pub(super) fn show(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let Some(Attempt { side, .. }) = panel.grid.attempt() else {
            widgets::note(
                ui,
                format!(
                    "The puzzle is played on a square board with dead edges, up to {0}x{0}. This board runs, but is not scored.",
                    puzzle::MAX_SIDE
                ),
            );
            if widgets::wide_button(
                ui,
                icon::GRID_FOUR,
                "Back to 8x8",
                "Return to the puzzle's own board",
            ) {
                panel.send(Edit::SetTopology(Topology::Walled(Size::fixed(8, 8))));
            }
            return;
        };
        let best = panel.grid.records().0.get(&side).copied();
        self.update_answers(ui, side, best);
        challenges(ui, side, best, self.slowest());
        ui.horizontal(|ui| {
            let sizes = egui::ComboBox::from_id_salt("side")
                .selected_text(format!("{side}x{side}"))
                .width(76.0);
            let sizes = sizes.show_ui(ui, |ui| {
                for other in 2..=puzzle::MAX_SIDE as u32 {
                    if ui
                        .selectable_label(other as usize == side, format!("{other}x{other}"))
                        .clicked()
                    {
                        panel.send(Edit::SetTopology(Topology::Walled(Size::fixed(other, other))));
                    }
                }
            });
            sizes.response.on_hover_text("The board's size");
            let hint = ["Hint", "Next hint", "Why?", "Hide hints"][self.hints_shown];
            if ui
                .button(format!("{} {hint}", icon::LIGHTBULB))
                .on_hover_text("Two hints, then the argument for the minimum")
                .clicked()
            {
                self.hints_shown = (self.hints_shown + 1) % (HINTS.len() + 1);
            }
            let button =
                egui::Button::new(format!("{} Answers", icon::KEY)).selected(self.answers_shown);
            self.answers_shown ^= ui
                .add_sized([ui.available_width(), 26.0], button)
                .on_hover_text("Solve the puzzle, and browse real solutions")
                .clicked();
        });
        HINTS[..self.hints_shown].iter().for_each(|hint| widgets::note(ui, *hint));
        if self.answers_shown {
            self.show_answers(ui, panel);
        }
    }

    fn update_answers(&mut self, ui: &Ui, side: usize, best: Option<Best>) {
        if self.answers.take_if(|(solved_for, _)| *solved_for != side).is_some() {
            self.answers_shown = false;
        }
        if self.answers_shown || best.is_some_and(|best| best.is_minimal(side)) {
            let solve = move |progress: &_| infection::solve(side, progress);
            self.answers.get_or_insert_with(|| (side, Answers::Solving(Task::spawn(solve))));
        }
        if let Some((_, answers)) = &mut self.answers
            && let Answers::Solving(task) = answers
        {
            ui.request_repaint();
            if let Some(solved) = task.poll() {
                (*answers, self.browsed) = (Answers::Solved(solved), usize::MAX);
            }
        }
    }

    /// The most steps that a start of the fewest cells can take, once it is known.
    fn slowest(&self) -> Option<u64> {
        match &self.answers {
            Some((_, Answers::Solved(Ok(solutions)))) => Some(solutions.slowest),
            _ => None,
        }
    }

    fn show_answers(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let Some((side, answers)) = &self.answers else { return };
        match answers {
            Answers::Solving(_) => {
                ui.horizontal(|ui| (ui.spinner(), ui.weak("Finding every solution…")));
            }
            Answers::Solved(Err(refusal)) => widgets::note(
                ui,
                format!("The fewest cells is {side}, as on the diagonal. But {refusal}."),
            ),
            Answers::Solved(Ok(Solutions {
                minimum, starts, fastest, slowest, examples, ..
            })) => {
                let starts = widgets::count((*starts).into());
                widgets::note(
                    ui,
                    format!(
                        "The fewest cells is {minimum}. There are {starts} such starts, taking from {fastest} to {slowest} steps."
                    ),
                );
                let (last, now) = (examples.len() - 1, self.browsed);
                let moves = [
                    (0, "Fastest", "Set up a fastest solution"),
                    (now.min(last).saturating_sub(1), icon::CARET_LEFT, "Set up a faster solution"),
                    (now.wrapping_add(1).min(last), icon::CARET_RIGHT, "Set up a slower solution"),
                    (last, "Slowest", "Set up a slowest solution"),
                ];
                ui.horizontal(|ui| {
                    for (index, label, tip) in moves {
                        if ui
                            .add_sized([67.0, 26.0], egui::Button::new(label))
                            .on_hover_text(tip)
                            .clicked()
                        {
                            self.browsed = index;
                            panel.send(Edit::Preset(Box::new(puzzle::solution(
                                &examples[index],
                                Size::fixed(*side as u32, *side as u32),
                            ))));
                        }
                    }
                });
            }
        }
    }
}

fn challenges(ui: &mut Ui, side: usize, best: Option<Best>, slowest: Option<u64>) {
    let minimal = best.filter(|best| best.is_minimal(side));
    let challenges = [
        ("Fill the board", best.is_some(), best.map(|_| "done".to_owned())),
        (
            "… with the fewest cells",
            minimal.is_some(),
            best.map(|best| format!("best: {}", counted(best.fewest_cells, "cell"))),
        ),
        (
            "… and as slowly as you can",
            minimal.is_some_and(|best| Some(best.most_steps) == slowest),
            minimal.map(|best| format!("best: {}", counted(best.most_steps, "step"))),
        ),
    ];
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 17.0);
        for (challenge, won, best) in challenges {
            ui.horizontal(|ui| {
                let badge = if won {
                    icon::CHECK_CIRCLE
                } else if best.is_some() {
                    icon::CIRCLE_HALF
                } else {
                    icon::CIRCLE
                };
                ui.label(RichText::new(badge).color(if best.is_some() {
                    theme::ACCENT
                } else {
                    theme::MUTED
                }));
                ui.label(challenge);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.label(RichText::new(best.unwrap_or_default()).small().weak())
                });
            });
        }
    });
}
