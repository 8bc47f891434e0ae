//! A challenge that is being written.
//!
//! Its author first solves it, on an ordinary challenge board whose terms have the word `draft`. So
//! a draft outlasts a restart, as any board does. That solution then sets the par.

use std::sync::Arc;

use super::challenge::{Challenge, Goal, HORIZON};
use crate::{
    formats::printable,
    life::{
        Cells, EngineOptions, Error, Progress, Rect, Verdict, census::census, identify, job::Sliced,
    },
    model::{
        Document, Notes, Setup, Snapshot,
        assignment::{Drawing, classwork::Words},
    },
};

const DRAFT: &str = "draft";
/// An example that settles sooner than this is not offered as one that lasts.
const LEAST_LASTING: u64 = 5;
/// Of the objects that an example leaves, this many kinds are offered.
const MOST_KINDS: usize = 3;
/// An example is offered as a picture to match for this many generations.
const LAST_PICTURE: u64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub title: String,
    /// What the player is asked. If it is empty, the goals are put into words.
    pub task: String,
    pub hint: String,
    pub moral: String,
    pub area: Rect,
    pub budget: u64,
    pub goals: Vec<Goal>,
}

impl Draft {
    pub fn new(area: Rect, budget: u64) -> Self {
        let Words { title, task, hint, moral } = Words::default();
        Self { title, task, hint, moral, area, budget, goals: Vec::new() }
    }

    pub fn words(&self) -> Words {
        let Self { title, task, hint, moral, .. } = self.clone();
        Words { title, task, hint, moral }
    }

    pub fn set_words(&mut self, Words { title, task, hint, moral }: Words) {
        *self = Self { title, task, hint, moral, ..self.clone() };
    }

    /// The challenge on this board, to be changed. A draft cannot hold parts or fixed cells.
    pub fn of(document: &Document) -> Option<Self> {
        let challenge = document.challenge.as_ref()?;
        if challenge.has_parts() || !challenge.fixed.is_empty() {
            return None;
        }
        Some(Self {
            title: document.notes.name.clone().unwrap_or_default(),
            task: document.notes.prose().collect::<Vec<_>>().join(" "),
            hint: challenge.hint.clone().unwrap_or_default(),
            moral: challenge.moral.clone().unwrap_or_default(),
            area: challenge.area,
            budget: challenge.budget,
            goals: challenge.goals.clone(),
        })
    }

    /// Whether this board is a challenge that its author has yet to solve.
    pub fn is_on(document: &Document) -> bool {
        let is_draft = |line: &String| match Challenge::split(line) {
            Some(("challenge", terms)) => terms.split_whitespace().any(|word| word == DRAFT),
            _ => false,
        };
        document.challenge.is_some() && document.notes.comments.iter().any(is_draft)
    }

    /// The goals as sentences.
    pub fn goals_in_words(&self, board: &Snapshot) -> String {
        let rule = board.rule();
        let sentences = self.goals.iter().map(|goal| goal.in_words(rule.as_ref()) + ".");
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// The board on which the author solves it. What `board` has in the frame is their first try.
    pub fn to_solve(&self, board: &Snapshot) -> Result<Document, String> {
        self.document(board, DRAFT, None)
    }

    /// The finished challenge, with an empty frame, and with `solution` as its par.
    pub fn finish(
        &self,
        board: &Snapshot,
        solution: &Cells,
        is_proved: bool,
    ) -> Result<Document, String> {
        let given = board.emptied(self.area).map_err(|why| why.to_string())?;
        let proved = if is_proved { " proved" } else { "" };
        let terms = format!("par={}{proved}", solution.population());
        self.document(&given, &terms, Some(solution))
    }

    fn document(
        &self,
        board: &Snapshot,
        more_terms: &str,
        solution: Option<&Cells>,
    ) -> Result<Document, String> {
        let typed = |text: &str| printable(text.trim());
        let mut task = typed(&self.task);
        if task.is_empty() {
            task = self.goals_in_words(board);
        }
        let terms = format!("area={} budget={} {more_terms}", self.area, self.budget);
        let mut comments = vec![task, format!("Lifelab challenge: {terms}")];
        for goal in &self.goals {
            comments.push(format!("Lifelab goal: {}", goal.to_line()));
        }
        let solution = solution.map(Drawing::of).unwrap_or_default();
        let others =
            [("hint", &*self.hint), ("moral", &*self.moral), ("solution", solution.as_text())];
        for (keyword, text) in others {
            if !typed(text).is_empty() {
                comments.push(format!("Lifelab {keyword}: {}", typed(text)));
            }
        }
        Challenge::read(&comments)?;

        let title = typed(&self.title);
        let name = Some(if title.is_empty() { "My challenge".into() } else { title });
        let pattern = board.to_pattern(&Notes { name, comments, ..Notes::default() });
        let start = Setup::default().build(Some(pattern)).map_err(|why| why.to_string())?;
        Ok(Document { unsaved: true, ..Document::opened(start, &mut Vec::new()) })
    }
}

/// The goals that an example meets, the most telling first. The example is what `board` has in `area`.
pub fn goals_met_by(
    board: Arc<Snapshot>,
    area: Rect,
    progress: &Progress,
) -> Sliced<'_, Result<Vec<Goal>, Error>> {
    Box::pin(async move {
        let budget = board.cells(area)?.population();
        let mut met = Vec::new();
        for goal in likely_goals(&board, area, progress).await? {
            let terms = format!("Lifelab challenge: area={area} budget={budget}");
            let lines = [terms, format!("Lifelab goal: {}", goal.to_line())];
            if let Ok(Some(challenge)) = Challenge::read(&lines)
                && challenge.judge(&board, progress).await?.failure.is_none()
            {
                met.push(goal);
            }
        }
        Ok(met)
    })
}

/// The goals that are worth judging the example by, going by what becomes of it.
async fn likely_goals(
    board: &Snapshot,
    area: Rect,
    progress: &Progress,
) -> Result<Vec<Goal>, Error> {
    let given = board.emptied(area)?;
    let Some(whole) = board.universe() else { return Ok(Vec::new()) };
    let Some(given) = given.universe() else { return Ok(Vec::new()) };
    let verdict = identify(whole, HORIZON, progress).await?;
    let mut goals = vec![Goal::Dies, Goal::Still];
    match identify(given, HORIZON, progress).await? {
        Verdict::Gun { .. } => goals.push(Goal::StopsGuns),
        Verdict::Spaceship { .. } | Verdict::Settles { .. } => {
            goals.extend([Goal::Survives, Goal::StopsSpaceships]);
        }
        _ => {}
    }
    let Some(since) = verdict.since() else { return Ok(goals) };

    let tally = census(whole, HORIZON, progress).await?.objects;
    for kind in tally.counts().into_iter().take(MOST_KINDS) {
        let code = kind.species.code.clone();
        let is_only_kind = tally.counts().len() == 1;
        goals.push(if is_only_kind {
            Goal::Leaves(code, kind.count)
        } else {
            Goal::Makes(code, kind.count)
        });
    }
    if let Verdict::Oscillator { period, .. } = verdict {
        goals.push(Goal::Period(period));
    }
    let lasts = since.saturating_sub(board.generation());
    if lasts >= LEAST_LASTING {
        goals.push(Goal::Lasts(lasts));
    }
    goals.extend([Goal::Launches, Goal::Lives]);
    goals.extend(pictures_of(board, progress).await?);
    Ok(goals)
}

/// Goals that ask for the very cells that the example has in each of its next generations.
async fn pictures_of(board: &Snapshot, progress: &Progress) -> Result<Vec<Goal>, Error> {
    let mut later = board.clone();
    let mut goals = Vec::new();
    for generation in 1..=LAST_PICTURE {
        later.advance(1, EngineOptions::default(), progress).await?;
        let cells = later.cells(Rect::PLANE)?;
        goals.push(Goal::Becomes(generation, cells.iter().map(|(cell, _)| cell).collect()));
    }
    Ok(goals)
}
