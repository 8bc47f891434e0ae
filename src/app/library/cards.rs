//! The cards that have been in sight lately. A file is read, by a job, only when its card is.

use std::path::Path;

use bevy::{platform::collections::HashMap, prelude::*};
use lifelab_core::{
    files::{RuleFolders, read_pattern},
    formats::{ReadOptions, printable},
    library,
    library::Category,
};

use super::card::Card;
use crate::{
    app::{settings::PatternId, ui::reel::Reel},
    play::Task,
};

const MAX_CARDS: usize = 300;
const MAX_READING: usize = 3;
/// A file that needs more than this gets no picture.
const MAX_MIB: usize = 64;

#[derive(Resource, Default)]
pub struct Cards {
    /// Each with whether its file has yet to be read.
    cards: HashMap<PatternId, (Card, bool)>,
    reading: Vec<(PatternId, Task<Card>)>,
}

impl Cards {
    pub fn of(&mut self, id: &PatternId) -> &mut Card {
        if self.cards.len() > MAX_CARDS {
            self.cards.clear();
        }
        self.reading.retain(|(id, task)| match task.poll() {
            Some(card) => {
                self.cards.extend(card.ok().map(|card| (id.clone(), (card, false))));
                false
            }
            None => true,
        });
        let (card, is_unread) = self.cards.entry(id.clone()).or_insert_with(|| match id {
            PatternId::BuiltIn(name) => (built_in(name), false),
            PatternId::File(path) => (unread(path), true),
        });
        if let (PatternId::File(path), true) = (id, *is_unread && self.reading.len() < MAX_READING)
        {
            let path = path.clone();
            self.reading.push((id.clone(), Task::spawn(async move |_| read(&path))));
            *is_unread = false;
        }
        card
    }
}

fn built_in(name: &str) -> Card {
    let Ok(entry) = library::find(name) else { return Card { title: name.into(), ..default() } };
    let credit = entry.discoverer.as_ref().map_or(String::new(), |who| format!(" · {who}"));
    let flies = entry.category == Category::Spaceships || entry.claims[0].starts_with("Spaceship");
    let margin = match entry.category {
        Category::StillLifes | Category::Computing => 0.0,
        Category::Growth | Category::Methuselahs | Category::OtherRules
            if !flies && entry.is_showpiece =>
        {
            (20.0 / entry.pattern.shape.bounds().map_or(1, |it| it.width.max(it.height)) as f64)
                .max(0.2)
        }
        _ => 0.15,
    };
    Card {
        title: entry.name.clone(),
        about: entry.about.clone(),
        footnote: format!("{}{credit}", entry.category.label()),
        reel: Reel::new(entry.pattern.clone(), margin, flies),
        ..default()
    }
}

fn unread(path: &Path) -> Card {
    let name = |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let footnote = format!("{}/{}", path.parent().map(name).unwrap_or_default(), name(path));
    let title = printable(&path.file_prefix().unwrap_or_default().to_string_lossy());
    Card { title, footnote, ..default() }
}

fn read(path: &Path) -> Card {
    let options = ReadOptions { max_memory_mib: Some(MAX_MIB), ..default() };
    let Card { title, footnote, .. } = unread(path);
    match read_pattern(path, options, &RuleFolders::after([])) {
        Ok(loaded) => Card { footnote, ..Card::of(loaded.pattern, title) },
        Err(why) => Card { title, about: why.to_string(), footnote, ..default() },
    }
}
