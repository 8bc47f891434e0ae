//! A search for patterns, whose finds are shown as they come.

use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Errand, Updates};
use crate::{
    find::{Find, Question, Refusal, Search, Status, word},
    life::{Cells, Progress},
};

/// How often the findings are brought up to date.
const REFRESH: Duration = Duration::from_millis(80);

/// The last search that ended unfinished, with all that it has learnt. It is far too large to send
/// back, so it waits here in case the same question comes again.
static RESTING: Mutex<Option<Search>> = Mutex::new(None);

#[derive(Clone, Serialize, Deserialize)]
pub struct FindPatterns {
    pub question: Question,
    /// Whether each find is hidden among cells that die in time, as a word is.
    pub adds_dust: bool,
    /// It ends unfinished after this long.
    pub patience: Duration,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    pub finds: Vec<Find>,
    pub status: Status,
    /// See [`Search::tried`].
    pub tried: u64,
    /// See [`Search::glimpse`].
    pub glimpse: Cells,
}

impl Findings {
    fn of(search: &Search) -> Self {
        let finds = search.finds().to_vec();
        Self { finds, status: search.status(), tried: search.tried(), glimpse: search.glimpse() }
    }
}

impl Errand for FindPatterns {
    type Answer = Result<Findings, Refusal>;
    type Update = Findings;

    async fn run(self, updates: Updates<'_, Findings>, progress: &Progress) -> Self::Answer {
        let resting = RESTING.lock().take_if(|search| *search.question() == self.question);
        let mut search = match resting {
            Some(search) => search,
            None => Search::new(self.question.clone())?,
        };
        let started = Instant::now();
        while search.run(progress, Some(Instant::now() + REFRESH)).await == Status::Unfinished {
            let findings = Findings::of(&search);
            if progress.check().is_err() || started.elapsed() >= self.patience {
                *RESTING.lock() = Some(search);
                return Ok(findings);
            }
            updates(findings);
        }

        let mut findings = Findings::of(&search);
        if self.adds_dust {
            for find in &mut findings.finds {
                *find = word::dusted(find, &self.question);
            }
        }
        Ok(findings)
    }
}
