//! Challenges. Each is a pattern file, whose cells are given and whose comments set the task:
//!
//! ```text
//! #N Rub it out
//! #C Make the block vanish.
//! #C Lifelab challenge: area=2,-1,3,4 budget=3 par=1 proved
//! #C Lifelab goal: dies
//! #C Lifelab hint: One cell is enough.
//! #C Lifelab solution: 3,-1
//! #C Lifelab moral: What is said after a win.
//! ```
//!
//! This is a released format, and docs/challenges.md describes it. The cells in the area are the
//! player's, so an attempt is an ordinary board, which undo, the autosave and links keep as it is.

mod goal;
mod judge;

pub use goal::Goal;
pub use judge::Judgement;

use crate::life::{Cells, Point, Rect, number::counted};

/// The side of the largest area, and the most goals.
const MAX_SIDE: i64 = 256;
const MAX_GOALS: usize = 8;
const OUTSIDE: &str = "In this challenge you can change only the cells inside the frame";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Where the player may draw.
    pub area: Rect,
    /// The most cells that may be drawn, and the fewest that are known to do.
    pub budget: u64,
    pub par: u64,
    /// Whether a search has shown that fewer cannot.
    pub is_proved: bool,
    /// Whether the solution is on show, to be traced.
    pub is_guided: bool,
    /// All must be met.
    pub goals: Vec<Goal>,
    pub hint: Option<String>,
    pub solution: Cells,
    pub moral: Option<String>,
}

impl Challenge {
    const KINDS: [&str; 5] = ["challenge", "goal", "hint", "solution", "moral"];

    /// The kind of a comment line that belongs to a challenge, and the rest of it.
    pub fn split(line: &str) -> Option<(&str, &str)> {
        let (kind, rest) = line.trim().strip_prefix("Lifelab ")?.split_once(':')?;
        Self::KINDS.contains(&kind).then_some((kind, rest.trim()))
    }

    /// The challenge that a pattern's comments set, if they set one.
    pub fn read(comments: &[String]) -> Result<Option<Self>, String> {
        let lines = |kind: &'static str| {
            comments
                .iter()
                .filter_map(move |line| Self::split(line).filter(|it| it.0 == kind))
                .map(|it| it.1)
        };
        let wrong = |kind: &str, text: &str, why: &str| {
            format!("this is no challenge yet: in the line \"Lifelab {kind}: {text:.60}\", {why}")
        };
        let Some(terms) = lines("challenge").next() else { return Ok(None) };
        let refuse = |why: &str| wrong("challenge", terms, why);
        let terms = terms.replace(", ", ",").replace(" = ", "=");
        let value = |key: &str| {
            terms.split_whitespace().find_map(|it| it.strip_prefix(key)?.strip_prefix('='))
        };
        let has = |flag: &str| terms.split_whitespace().any(|word| word == flag);

        let area =
            value("area").and_then(Rect::parse).filter(|it| it.width.max(it.height) <= MAX_SIDE);
        let area = area.ok_or(refuse("area= needs x,y,width,height, up to 256 cells a side"))?;
        let count = |text: &str| text.parse().ok().filter(|&count| count > 0);
        let budget =
            value("budget").and_then(count).ok_or(refuse("budget= needs a number of cells"))?;
        let par = value("par").map_or(Some(budget), count).filter(|&par| par <= budget);
        let par = par.ok_or(refuse("par= needs a number of cells within the budget"))?;
        let goals =
            lines("goal").map(|text| text.parse().map_err(|why: &str| wrong("goal", text, why)));
        let goals: Vec<Goal> = goals.take(MAX_GOALS + 1).collect::<Result<_, _>>()?;
        if !(1..=MAX_GOALS).contains(&goals.len()) {
            return Err(refuse(
                "it needs from one to eight lines such as \"Lifelab goal: dies\" with it",
            ));
        }
        let mut solution = Vec::new();
        for text in lines("solution") {
            for word in text.replace(", ", ",").split_whitespace() {
                let cell = solution_cell(word).filter(|&(cell, _)| area.contains(cell));
                solution.push(cell.ok_or_else(|| {
                    wrong("solution", text, &format!("{word:.30} is not a cell of the area"))
                })?);
            }
        }
        let words =
            |kind| Some(lines(kind).collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty());
        Ok(Some(Self {
            area,
            budget,
            par,
            is_proved: has("proved"),
            is_guided: has("guided"),
            goals,
            hint: words("hint"),
            solution: solution.into_iter().collect(),
            moral: words("moral"),
        }))
    }

    /// Three for the par, two for no more than halfway from that to the budget, and otherwise one.
    pub fn stars(&self, cells: u64) -> u8 {
        1 + u8::from(cells <= self.par.midpoint(self.budget)) + u8::from(cells <= self.par)
    }

    /// Why the player may not change the cells `old` into `new`.
    pub fn objection(&self, old: &Cells, new: &Cells) -> Option<String> {
        let changed = old.unlike(new).over(&new.unlike(old));
        let [had, has] = [old, new].map(|cells| cells.clipped(self.area).population());
        if changed.clipped(self.area) != changed {
            Some(OUTSIDE.into())
        } else {
            (has > self.budget.max(had)).then(|| self.over_budget())
        }
    }

    /// Leaves those of a stroke's cells that may be given `state`, and says why if any may not.
    pub fn confine(&self, stroke: &mut Vec<Point>, state: u8, drawn: &Cells) -> Option<String> {
        let (mut objection, mut added) = (None, Vec::new());
        let room = self.budget.saturating_sub(drawn.population());
        stroke.retain(|&cell| {
            let is_new = state != 0 && drawn.state(cell) == 0 && !added.contains(&cell);
            if !self.area.contains(cell) {
                objection = Some(OUTSIDE.into());
            } else if is_new && added.len() as u64 == room {
                objection = Some(self.over_budget());
            } else {
                added.extend(is_new.then_some(cell));
                return true;
            }
            false
        });
        objection
    }

    fn over_budget(&self) -> String {
        format!("You may use {}. Draw on one again to rub it out", counted(self.budget, "cell"))
    }
}

/// `x,y`, or `x,y,state`.
fn solution_cell(word: &str) -> Option<(Point, u8)> {
    Point::parse(word).map(|cell| (cell, 1)).or_else(|| {
        let (cell, state) = word.rsplit_once(',')?;
        Some((Point::parse(cell)?, state.parse().ok()?))
    })
}
