//! The edits that put other cells in place of all the old ones: Clear, a preset and a soup.

use super::Result;
use crate::{
    life::{Coverage, Pattern, Size, Topology},
    model::{Document, Notes, Provenance, Setup, Snapshot, Start},
};

/// The empty cells left on each side of a preset, when the board has to grow for it.
pub(super) const MARGIN: i64 = 8;

pub(super) fn clear(old: &Document, warnings: &mut Vec<String>) -> Result<Document> {
    let setup = Setup { rule: old.current.rule(), ..setup_on(old, old.current.topology()) };
    let mut start = setup.build(Some(Pattern::default()))?;
    warnings.append(&mut start.warnings);
    keep_the_way_it_runs(&mut start, old);

    if !asks_a_question(old) {
        start.notes = Notes { exercise: old.notes.exercise, ..Notes::of_blank(old.mode) };
        return Ok(start.into());
    }
    // It is still the same exercise. It leaves its file, so that Save cannot write an empty board
    // over the one that the file holds.
    Ok(Document {
        id: old.id,
        notes: old.notes.clone(),
        built_in: old.built_in.clone(),
        ..start.into()
    })
}

/// Whether the notes are an exercise's own, and not those of a preset or a soup within it.
fn asks_a_question(document: &Document) -> bool {
    let notes = &document.notes;
    let Some(exercise) = notes.exercise else { return false };
    let has_a_presets_notes = notes.comments.is_empty() || notes.are_the_librarys();
    !(exercise.outlasts_presets && has_a_presets_notes)
}

pub(super) fn by_preset(
    old: &Document,
    pattern: Pattern,
    warnings: &mut Vec<String>,
) -> Result<Document> {
    let topology = room_for(&pattern, board_after(old), warnings)?;
    let start = setup_on(old, topology).build(Some(pattern))?;
    Ok(successor(old, start, warnings))
}

/// `size` is the soup's on the open plane. On a board it fills the board.
pub(super) fn by_soup(
    old: &Document,
    coverage: Coverage,
    seed: u64,
    size: Size,
    warnings: &mut Vec<String>,
) -> Result<Document> {
    let topology = board_after(old);
    let setup = Setup {
        rule: old.current.rule(),
        size: Some(topology.size().unwrap_or(size)),
        random: Some(coverage),
        seed: Some(seed),
        ..setup_on(old, topology)
    };
    let mut start = setup.build(None)?;
    start.notes = Notes::of_soup(coverage, seed);
    Ok(Document { provenance: Provenance::Own, ..successor(old, start, warnings) })
}

fn setup_on(old: &Document, topology: Topology) -> Setup {
    Setup { mode: Some(old.mode), topology: Some(topology), ..Setup::default() }
}

/// The document of a preset or a soup, with what it takes over from the board that it replaces.
fn successor(old: &Document, mut start: Start, warnings: &mut Vec<String>) -> Document {
    warnings.append(&mut start.warnings);
    if !ends_exercise(old) {
        start.notes.exercise = start.notes.exercise.or(old.notes.exercise);
        keep_the_way_it_runs(&mut start, old);
    }
    start.into()
}

/// Carries over a comparison of edges, and the wanderers' ways of turning and of settling conflicts.
fn keep_the_way_it_runs(start: &mut Start, old: &Document) {
    if old.current.comparison().is_some() {
        // A board that is too large to compare just runs by itself.
        start.compare_edges().ok();
    }
    if let Snapshot::Wanderers(new) = &mut start.snapshot
        && let Some(old) = old.current.swarm()
    {
        new.state.turn_percent = old.state.turn_percent;
        new.state.contest = old.state.contest;
    }
}

/// Whether a preset or a soup ends an exercise that is on this board.
fn ends_exercise(old: &Document) -> bool {
    old.notes.exercise.is_some_and(|exercise| !exercise.outlasts_presets)
}

/// The board that a preset or a soup goes on. An exercise's board ends with the exercise.
fn board_after(old: &Document) -> Topology {
    if ends_exercise(old) {
        Document::blank(old.mode).current.topology()
    } else {
        old.current.topology()
    }
}

/// The board for a preset: its own if it names one, or else the current one, grown if need be.
fn room_for(pattern: &Pattern, current: Topology, warnings: &mut Vec<String>) -> Result<Topology> {
    if let Some(own) = pattern.topology
        && own != Topology::Open
    {
        return Ok(own);
    }
    if pattern.rule.as_ref().is_some_and(|rule| current.check_for(rule).is_err()) {
        return Ok(Topology::Open);
    }
    let Some(size) = current.size() else { return Ok(current) };
    let Some(bounds) = pattern.shape.bounds() else { return Ok(current) };

    let board = size.rect();
    if bounds.width <= board.width && bounds.height <= board.height {
        return Ok(current);
    }
    let side = |has: i64, needs: i64| if needs > has { needs + 2 * MARGIN } else { has };
    let width = side(board.width, bounds.width);
    let height = side(board.height, bounds.height);
    let grown = Size::new(width as u64, height as u64)?;
    warnings.push(format!("the board grew to {grown} to hold the pattern"));
    Ok(current.resized(grown))
}
