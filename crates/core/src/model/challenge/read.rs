//! Reading a challenge from a pattern's comment lines.

use std::sync::Arc;

use super::{
    Challenge, Goal,
    drawing::read_cell,
    parts::{Part, Stock},
};
use crate::{
    life::{Cells, Rect},
    model::Notes,
};

/// The word that follows "Lifelab" in each line that belongs to a challenge.
const KEYWORDS: [&str; 8] =
    ["challenge", "goal", "fixed", "parts", "hint", "solution", "moral", "rival"];
/// The longest side of the area that the player draws in.
const MAX_SIDE: i64 = 256;
const MAX_GOALS: usize = 8;
/// The most that a challenge can hand out of one part.
const MAX_STOCK: u64 = 20;

impl Challenge {
    /// The keyword of a comment line that belongs to a challenge, and the rest of the line.
    pub fn split(line: &str) -> Option<(&str, &str)> {
        let (keyword, rest) = line.trim().strip_prefix("Lifelab ")?.split_once(':')?;
        KEYWORDS.contains(&keyword).then_some((keyword, rest.trim()))
    }

    /// The challenge that a pattern's comments describe, if any. An error quotes the wrong line.
    pub fn read(comments: &[String]) -> Result<Option<Self>, String> {
        let Some(&line) = lines(comments, "challenge").first() else { return Ok(None) };
        let refuse = |why: &str| mistake("challenge", line, why);
        let terms = Terms::of(line);

        let area = terms.value("area").and_then(Rect::parse);
        let area = area
            .filter(|area| area.width.max(area.height) <= MAX_SIDE)
            .ok_or(refuse("area= needs x,y,width,height, up to 256 cells a side"))?;
        let budget = terms.value("budget").and_then(cell_count);
        let budget = budget.ok_or(refuse("budget= needs a number of cells"))?;
        let par = terms.value("par").map_or(Some(budget), cell_count);
        let par = par
            .filter(|&par| par <= budget)
            .ok_or(refuse("par= needs a number of cells within the budget"))?;

        let goals = read_goals(comments)?;
        if !(1..=MAX_GOALS).contains(&goals.len()) {
            return Err(refuse(
                "it needs from one to eight lines such as \"Lifelab goal: dies\" with it",
            ));
        }
        Ok(Some(Self {
            area,
            budget,
            par,
            is_proved: terms.has("proved"),
            is_guided: terms.has("guided"),
            goals,
            hint: paragraph(comments, "hint"),
            fixed: read_cells(comments, "fixed", area)?,
            parts: read_parts(comments)?,
            solution: read_cells(comments, "solution", area)?,
            moral: paragraph(comments, "moral"),
        }))
    }
}

impl Notes {
    /// The challenge that the comments describe. `None` if they describe none, or have a mistake.
    pub fn challenge(&self) -> Option<Arc<Challenge>> {
        let challenge = Challenge::read(&self.comments).ok()??;
        Some(Arc::new(challenge))
    }

    /// The score of the friend who sent this challenge, for the player to beat.
    pub fn rival(&self) -> Option<u64> {
        cell_count(lines(&self.comments, "rival").first()?)
    }

    /// These notes with `score` as the score to beat.
    pub fn with_rival(&self, score: u64) -> Self {
        let mut notes = self.clone();
        notes.remove_challenge_lines("rival");
        notes.comments.push(format!("Lifelab rival: {score}"));
        notes
    }

    /// These notes without the lines that give a challenge's solution. A guided challenge keeps
    /// them, because its author wants the solution traced.
    pub fn without_solution(&self) -> Self {
        let mut notes = self.clone();
        let is_guided = self.challenge().is_some_and(|challenge| challenge.is_guided);
        if !is_guided {
            notes.remove_challenge_lines("solution");
        }
        notes
    }

    /// Removes the lines of a challenge that have this keyword.
    pub(in crate::model) fn remove_challenge_lines(&mut self, keyword: &str) {
        self.comments.retain(|line| Challenge::split(line).is_none_or(|(own, _)| own != keyword));
    }
}

/// The words of the `challenge` line, such as `budget=3` and `proved`.
struct Terms(String);

impl Terms {
    fn of(line: &str) -> Self {
        // People put spaces after commas, and round an equals sign.
        Self(line.replace(", ", ",").replace(" = ", "="))
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.0.split_whitespace().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    fn has(&self, flag: &str) -> bool {
        self.0.split_whitespace().any(|word| word == flag)
    }
}

/// The text of each line that has this keyword.
fn lines<'a>(comments: &'a [String], keyword: &str) -> Vec<&'a str> {
    let all = comments.iter().filter_map(|line| Challenge::split(line));
    all.filter(|&(found, _)| found == keyword).map(|(_, text)| text).collect()
}

/// The lines that have this keyword, joined into one text.
fn paragraph(comments: &[String], keyword: &str) -> Option<String> {
    let text = lines(comments, keyword).join(" ");
    if text.is_empty() { None } else { Some(text) }
}

fn cell_count(text: &str) -> Option<u64> {
    text.parse().ok().filter(|&count| count > 0)
}

/// Reads at most one goal too many, which is enough to refuse the challenge.
fn read_goals(comments: &[String]) -> Result<Vec<Goal>, String> {
    let read = |text: &str| text.parse().map_err(|why| mistake("goal", text, why));
    lines(comments, "goal").into_iter().take(MAX_GOALS + 1).map(read).collect()
}

/// Reads a list such as `eater 2, boat 3`.
fn read_parts(comments: &[String]) -> Result<Vec<Stock>, String> {
    let mut stocks: Vec<Stock> = Vec::new();
    for line in lines(comments, "parts") {
        for entry in line.split(',') {
            let why = "each entry is glider, eater, boat, reflector or gun, and a number up to 20";
            let stock = read_stock(entry).ok_or_else(|| mistake("parts", line, why))?;
            if stocks.iter().any(|earlier| earlier.part == stock.part) {
                return Err(mistake("parts", line, "a part is named twice"));
            }
            stocks.push(stock);
        }
    }
    Ok(stocks)
}

fn read_stock(entry: &str) -> Option<Stock> {
    let (name, count) = entry.trim().split_once(char::is_whitespace)?;
    let count = cell_count(count.trim()).filter(|&count| count <= MAX_STOCK)?;
    Some(Stock { part: Part::named(name)?, count })
}

/// The cells that the lines with this keyword list. They must be in `area`.
fn read_cells(comments: &[String], keyword: &str, area: Rect) -> Result<Cells, String> {
    let mut cells = Vec::new();
    for line in lines(comments, keyword) {
        for word in line.replace(", ", ",").split_whitespace() {
            match read_cell(word) {
                Some((cell, state)) if area.contains(cell) => cells.push((cell, state)),
                _ => {
                    let why = format!("{word:.30} is not a cell of the area");
                    return Err(mistake(keyword, line, &why));
                }
            }
        }
    }
    Ok(cells.into_iter().collect())
}

fn mistake(keyword: &str, text: &str, why: &str) -> String {
    format!("this is no challenge yet: in the line \"Lifelab {keyword}: {text:.60}\", {why}")
}
