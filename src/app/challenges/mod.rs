//! Challenges, and the lesson that is made of them. An attempt is judged as soon as it is drawn, so
//! the run can stop at the very generation that shows the result.

mod bar;
mod ending;
mod marks;
mod menu;

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use lifelab_core::{
    life::Topology,
    model::{
        Challenge, Document, Mode, Speed, campaign,
        campaign::levels,
        challenge::{Goal, Judgement},
    },
};

use super::{
    actions::Action,
    camera::View,
    cells,
    phase::Phase,
    settings::Settings,
    ui::{AddUi, OpenPage, Slot},
};
use crate::play::{FileRequest, Grid, Latest, Playback, PlaybackRequest, Request, Source, Task};

const TIME_TO_JUDGE: Duration = Duration::from_secs(20);
/// From this generation on a run speeds up, so that any result is reached in a few seconds.
const HURRY_FROM: u64 = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attempt>()
        .add_plugins(menu::plugin)
        .add_observer(play)
        .add_observer(obey_action)
        .add_systems(PreUpdate, (judge, pace).chain().after(Phase::Apply).after(cells::identify))
        .add_systems(Update, (keep_score, keep_in_sight.before(Phase::Aim)))
        .add_ui(Slot::Caption, bar::show)
        .add_ui(Slot::OnCells, marks::draw)
        .add_ui(Slot::OverBoard, ending::show);
}

/// Opens the level with this index.
#[derive(Event)]
struct Play(usize);

#[derive(Resource, Default)]
struct Attempt {
    /// The challenge that the hints are about, and how many have been asked for.
    hints: (Option<Arc<Challenge>>, u8),
    judgement: Latest<u64, Result<Judgement, String>>,
    /// The speed to go back to, after hurrying.
    unhurried: Option<Speed>,
    /// The boards that challenges have taken the places of.
    put_aside: Vec<Document>,
}

impl Attempt {
    /// The judgement, once the board has got far enough to show it.
    fn ending(&self, document: &Document) -> Option<&Result<Judgement, String>> {
        let judgement = self.judgement.answer()?;
        (elapsed(document) >= judgement.as_ref().map_or(1, |it| it.shows_at)).then_some(judgement)
    }
}

fn elapsed(document: &Document) -> u64 {
    document.current.generation().saturating_sub(document.start.generation())
}

fn play(
    level: On<Play>,
    mut attempt: ResMut<Attempt>,
    (grid, mut settings, mut page): (Res<Grid>, ResMut<Settings>, ResMut<OpenPage>),
    mut requests: MessageWriter<Request>,
) {
    let start = levels()[level.0].start();
    if let Some(sandbox) =
        grid.documents().find(|it| it.mode == start.mode && it.challenge.is_none())
    {
        attempt.put_aside.retain(|document| document.mode != start.mode);
        attempt.put_aside.push(sandbox.clone());
    }
    (settings.achievements.is_welcomed, page.is_raised) = (true, false);
    requests.write(FileRequest::Open(Source::Start(Box::new(start), None)).into());
}

fn obey_action(
    action: On<Action>,
    mut attempt: ResMut<Attempt>,
    (grid, settings): (Res<Grid>, Res<Settings>),
    mut commands: Commands,
) {
    match *action {
        Action::NextChallenge => match campaign::index_of(grid.document()) {
            Some(index) if index + 1 < levels().len() => commands.trigger(Play(index + 1)),
            _ => commands.trigger(Action::Challenges),
        },
        Action::LeaveChallenge if grid.document().challenge.is_some() => {
            let own = attempt.put_aside.extract_if(.., |it| it.mode == grid.mode()).next();
            let has_own = own.is_some();
            let sandbox = Box::new(own.unwrap_or_else(|| Document::blank(grid.mode())));
            commands.write_message(Request::from(FileRequest::Open(Source::Document(sandbox))));
            if !has_own && grid.mode() == Mode::Life {
                commands.write_message(Request::from(settings.soup()));
                commands.write_message(Request::from(PlaybackRequest::Start));
            }
        }
        _ => {}
    }
}

fn judge(mut attempt: ResMut<Attempt>, grid: Res<Grid>) {
    let (session, document) = (grid.session(), grid.document());
    if attempt.hints.0 != document.challenge {
        attempt.hints = (document.challenge.clone(), 0);
    }
    let run = document.challenge.as_ref().map(|_| session.run());
    attempt.judgement.ask(run, TIME_TO_JUDGE, || {
        let (challenge, start) = (document.challenge.clone()?, document.start.clone());
        Some(Task::spawn(async move |progress| {
            challenge.judge(&start, progress).await.map_err(|why| why.to_string())
        }))
    });
}

fn keep_score(attempt: Res<Attempt>, grid: Res<Grid>, mut settings: ResMut<Settings>) {
    let document = grid.document();
    if let Some(Ok(Judgement { failure: None, cells, .. })) = attempt.ending(document) {
        settings.achievements.win(document.notes.name.as_deref().unwrap_or_default(), *cells);
    }
}

/// Follows a win that runs out of its scene, and goes back to the scene with the next attempt.
fn keep_in_sight(
    attempt: Res<Attempt>,
    grid: Res<Grid>,
    mut view: ResMut<View>,
    mut has_followed: Local<bool>,
) {
    let document = grid.document();
    let scene = document.notes.exercise.and_then(|exercise| exercise.view);
    let is_won = matches!(attempt.ending(document), Some(Ok(Judgement { failure: None, .. })));
    if is_won && !*has_followed && document.current.topology() == Topology::Open {
        let leaves = scene.zip(document.current.bounds());
        *has_followed = leaves.is_some_and(|(scene, bounds)| !scene.encloses(bounds.grown(3)));
        view.following |= *has_followed;
    } else if !is_won && std::mem::take(&mut *has_followed) {
        view.following = false;
        scene.into_iter().for_each(|scene| view.fit(scene));
    }
}

/// Hurries a long run towards its result, and stops it there unless it is a win worth watching.
fn pace(mut attempt: ResMut<Attempt>, grid: Res<Grid>, mut playback: ResMut<Playback>) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return attempt.unhurried = None };
    let is_momentary =
        challenge.goals.iter().any(|goal| *goal == Goal::Dies || !goal.targets().is_empty());
    let end = attempt.judgement.answer().and_then(|judgement| match judgement {
        Ok(it) => (it.failure.is_some() || is_momentary).then_some(it.shows_at),
        Err(_) => Some(1),
    });
    playback.set_pause_at(end.map(|end| document.start.generation().saturating_add(end)));

    if playback.is_running()
        && elapsed(document) >= HURRY_FROM
        && attempt.ending(document).is_none()
    {
        let (speed, ladder) = (playback.speed(), Speed::ladder(false));
        let hurried = ladder[Speed::Rate(elapsed(document).min(3000) as u32).rung(&ladder)];
        attempt.unhurried.get_or_insert(speed);
        playback.set_speed(speed.max(hurried));
    } else if let Some(speed) = attempt.unhurried.take() {
        playback.set_speed(speed);
    }
}
