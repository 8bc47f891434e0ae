//! The simulation as a player meets it: commands in, boards out.

mod editing;
mod exercises;
mod playing;
pub mod random_play;

use std::{ops::Deref, time::Duration};

use super::*;
use crate::{
    library,
    life::{Cells, Point, Rect, Rule, Size, Topology, WanderState},
    paint::Subject,
};

#[derive(Default)]
pub struct Player(Simulation);

impl Deref for Player {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.0
    }
}

impl Player {
    pub fn with(preset: &str) -> Self {
        let mut player = Self::default();
        player.choose(preset);
        player
    }

    pub fn on(topology: Topology) -> Self {
        let mut player = Self::default();
        player.run(Edit::SetTopology(topology));
        player
    }

    pub fn run(&mut self, command: impl Into<Command>) {
        self.0.send(command.into());
        self.wait_until(|simulation| !simulation.is_busy());
    }

    pub fn wait_until(&mut self, done: impl Fn(&Simulation) -> bool) {
        for _ in 0..60_000 {
            self.0.apply_commands();
            if done(&self.0) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("the simulation never got there");
    }

    pub fn choose(&mut self, preset: &str) {
        self.run(Edit::Preset(Box::new(library::find(preset).unwrap().pattern.clone())));
    }

    pub fn stroke(&mut self, path: &[(i64, i64)]) {
        self.run(Command::BeginStroke(Point::new(path[0].0, path[0].1)));
        path[1..].iter().for_each(|&(x, y)| self.run(Command::ExtendStroke(Point::new(x, y))));
        self.run(Command::EndStroke);
    }

    pub fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * 64 {
            self.0.tick(Duration::from_secs(1) / 64, false);
            self.wait_until(|simulation| !simulation.is_busy());
        }
    }

    pub fn cells(&self) -> Cells {
        self.snapshot().cells(Rect::PLANE).unwrap()
    }

    pub fn message(&self) -> &str {
        self.notice().map_or("", |notice| &notice.text)
    }
}

#[derive(Debug, PartialEq)]
pub struct Fingerprint {
    generation: u64,
    rule: Option<Rule>,
    topology: Topology,
    cells: Cells,
    ages: Vec<u8>,
    wander: Option<WanderState>,
    compared: bool,
}

/// Everything about a snapshot that decides its future and its looks.
pub fn fingerprint(snapshot: &Snapshot, with_ages: bool) -> Fingerprint {
    let cells = snapshot.cells(Rect::PLANE).unwrap();
    let age = |cell: Point| {
        let mut age = [0];
        if let Subject::Cells(universe) = snapshot.subject() {
            universe.sample(Rect::spanning(cell, cell), &mut [0], Some(&mut age));
        }
        age[0]
    };
    Fingerprint {
        generation: snapshot.generation(),
        rule: snapshot.rule(),
        topology: snapshot.topology(),
        ages: cells.iter().filter(|_| with_ages).map(|(cell, _)| age(cell)).collect(),
        cells,
        wander: snapshot.swarm().map(|swarm| swarm.state),
        compared: snapshot.comparison().is_some(),
    }
}

fn walled(width: u32, height: u32) -> Topology {
    Topology::Walled(Size::fixed(width, height))
}
