//! What the window opens on: where the user left off, unless the command line says otherwise.

use std::path::Path;

use bevy::prelude::*;

use super::{
    autosave::{Autosave, Saved},
    camera::View,
    settings::{Settings, TEXT_SCALES},
};
use crate::{
    life::Edges,
    simulation::{
        Board, Command, Event, Launch, Mode, Notes, Notice, Setup, Severity, Source, Start,
        store::{SetAside, Store},
    },
};

const WELCOME: &str = "A live cell with two or three live neighbours survives, and an empty cell with exactly three is born. Everything you see follows from that. Draw on it, or choose a pattern.";

pub fn begin(world: &mut World, launch: Launch, data_folder: Option<&Path>) {
    let (Restored { saved, boards }, problems) = restore(world, data_folder);
    let Saved { mut settings, mode, speed, pause_when_settled, records, view } = saved;
    settings.text_scale = settings.text_scale.clamp(*TEXT_SCALES.start(), *TEXT_SCALES.end());
    let mode = launch.mode.unwrap_or(mode);
    let [life, infection, wanderers] = boards;
    let is_first = life.is_none() && launch.start.is_none();

    let life = life.or_else(|| is_first.then(|| welcome(&settings)).flatten());
    let mut commands: Vec<Command> = Mode::ALL
        .into_iter()
        .zip([life, infection, wanderers])
        .filter_map(|(mode, board)| Some(Command::Restore(mode, board?)))
        .chain([
            Command::RestoreMode(mode),
            Command::SetSpeed(speed),
            Command::PauseWhenSettled(pause_when_settled),
            Command::RestoreRecords(records),
        ])
        .collect();
    match (launch.start, view.filter(|_| !is_first && launch.mode.is_none())) {
        (Some(mut start), _) => {
            if let (Some(coverage), Some(seed)) = (launch.soup, start.seed) {
                (settings.coverage, settings.seed, start.notes) =
                    (coverage, seed, Notes::of_soup(coverage, seed));
            }
            start.name_after(launch.file.as_deref());
            commands.push(Command::Open(Source::Start(Box::new(start), launch.file)));
        }
        (None, Some(pose)) => world.resource_mut::<View>().jump_to(pose),
        (None, None) => drop(world.write_message(Event::NewBoard)),
    }
    commands.extend(
        (launch.soup.is_some() || (is_first && mode == Mode::Life)).then_some(Command::Start),
    );
    commands.extend(
        (!problems.is_empty()).then(|| Notice::new(Severity::Warning, problems.join(". ")).into()),
    );
    world.write_message_batch(commands);
    world.insert_resource(settings);
}

#[derive(Default)]
struct Restored {
    saved: Saved,
    boards: [Option<Board>; 3],
}

/// Reads the data folder and switches the autosave on. Also returns what went wrong.
fn restore(world: &mut World, data_folder: Option<&Path>) -> (Restored, Vec<String>) {
    let store = match data_folder
        .ok_or(std::io::Error::other("there is no data folder"))
        .and_then(Store::open)
    {
        Ok(store) => store,
        Err(error) => {
            return (default(), vec![format!("Nothing will be saved automatically: {error}")]);
        }
    };
    let mut set_aside: Vec<SetAside> = Vec::new();
    let saved = store
        .load_settings()
        .map_err(|file| set_aside.push(file))
        .ok()
        .flatten()
        .unwrap_or_default();
    let boards = Mode::ALL
        .map(|mode| store.load_board(mode).map_err(|file| set_aside.push(file)).ok().flatten());
    if set_aside.iter().all(|file| file.moved_to.is_some()) {
        world.insert_resource(Autosave::new(store, &boards));
    }
    (Restored { saved, boards }, set_aside.iter().map(SetAside::to_string).collect())
}

/// The first board that a new user sees.
fn welcome(settings: &Settings) -> Option<Board> {
    let Settings { coverage, seed, size, .. } = *settings;
    let setup = Setup {
        size: Some(size),
        edges: Some(Edges::Open),
        random: Some(coverage),
        seed: Some(seed),
        ..default()
    };
    let notes = Notes { comments: vec![WELCOME.into()], ..Notes::of_soup(coverage, seed) };
    Some(Start { notes, ..setup.build(None).ok()? }.into())
}
