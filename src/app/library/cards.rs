//! The cards that have been in sight lately. A file is read, by a job, only when its card is.

use std::path::{Path, PathBuf};

use bevy::{platform::collections::HashMap, prelude::*};
use lifelab_core::{
    files::{RuleFolders, read_pattern},
    formats::{ReadOptions, printable},
    library::{self, Category, Entry},
};

use super::card::Card;
use crate::{
    app::{settings::PatternId, ui::reel::Reel},
    play::Task,
};

const MAX_CARDS: usize = 300;
/// How many files are read at once.
const MAX_READING: usize = 3;
/// A file that needs more memory than this gets no picture.
const MAX_MIB: usize = 64;

/// The room round a pattern in its picture, as a share of its size.
const USUAL_MARGIN: f64 = 0.15;
/// A pattern that spreads gets this many cells of room, or this share if that is more.
const SPREADING_CELLS: f64 = 20.0;
const SPREADING_MARGIN: f64 = 0.2;

#[derive(Resource, Default)]
pub struct Cards {
    cards: HashMap<PatternId, Slot>,
    reading: Vec<(PatternId, Task<Card>)>,
}

struct Slot {
    card: Card,
    /// The file that has yet to be read for this card. Until then the card has only its name.
    unread: Option<PathBuf>,
}

impl Cards {
    pub fn of(&mut self, id: &PatternId) -> &mut Card {
        if self.cards.len() > MAX_CARDS {
            self.cards.clear();
        }
        let slot = self.cards.entry(id.clone()).or_insert_with(|| match id {
            PatternId::BuiltIn(name) => Slot { card: built_in(name), unread: None },
            PatternId::File(path) => Slot { card: unread(path), unread: Some(path.clone()) },
        });
        if self.reading.len() < MAX_READING
            && let Some(path) = slot.unread.take()
        {
            self.reading.push((id.clone(), Task::spawn(async move |_| read(&path))));
        }
        &mut slot.card
    }

    /// Takes in the cards whose files have been read.
    pub fn update(&mut self) {
        self.reading.retain(|(id, task)| {
            let Some(result) = task.poll() else { return true };
            if let Ok(card) = result {
                self.cards.insert(id.clone(), Slot { card, unread: None });
            }
            false
        });
    }
}

fn built_in(name: &str) -> Card {
    let Ok(entry) = library::find(name) else { return Card { title: name.into(), ..default() } };
    let credit = entry.discoverer.as_ref().map_or(String::new(), |who| format!(" · {who}"));
    let flies = entry.category == Category::Spaceships || entry.claims[0].starts_with("Spaceship");
    Card {
        title: entry.name.clone(),
        about: entry.about.clone(),
        footnote: format!("{}{credit}", entry.category.label()),
        reel: Reel::new(entry.pattern.clone(), margin(entry, flies), flies),
        ..default()
    }
}

fn margin(entry: &Entry, flies: bool) -> f64 {
    let spreads = entry.is_showpiece && !flies;
    match entry.category {
        Category::StillLifes | Category::Computing => 0.0,
        Category::Growth | Category::Methuselahs | Category::OtherRules if spreads => {
            let size = entry.pattern.shape.bounds().map_or(1, |it| it.width.max(it.height));
            (SPREADING_CELLS / size as f64).max(SPREADING_MARGIN)
        }
        _ => USUAL_MARGIN,
    }
}

/// The card of a file that has not been read: its name, and that of its folder.
fn unread(path: &Path) -> Card {
    let name = |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let footnote = format!("{}/{}", path.parent().map(name).unwrap_or_default(), name(path));
    let title = printable(&path.file_prefix().unwrap_or_default().to_string_lossy());
    Card { title, footnote, ..default() }
}

fn read(path: &Path) -> Card {
    let options = ReadOptions { max_memory_mib: Some(MAX_MIB), ..default() };
    let Card { title, footnote, .. } = unread(path);
    match read_pattern(path, options, &RuleFolders::or(None)) {
        Ok(loaded) => Card { footnote, ..Card::of(loaded.pattern, title) },
        Err(why) => Card { title, about: why.to_string(), footnote, ..default() },
    }
}
