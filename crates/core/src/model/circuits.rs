//! Circuits as patterns, with a title, labels, and the lines that say where their switches are.

use super::{Label, Notes, notes::MAX_LABELS};
use crate::{
    circuit::{Circuit, Formulas, InnerBoard},
    life::{Edges, Pattern, Point, Rule, Shape, number::with_commas},
};

/// The pattern of a circuit that was compiled from `formulas`.
pub fn of_formulas(circuit: &Circuit, formulas: &Formulas) -> Pattern {
    described(circuit, "A circuit of gliders".into(), formulas.lines.clone())
}

/// The pattern of Life in Life, which was built from `board`.
pub fn of_board(circuit: &Circuit, board: &InnerBoard) -> Pattern {
    let period = circuit.console.display.map_or(0, |display| display.period);
    let size = board.rect();
    let edges = if board.topology.edges() == Edges::Dead { "dead" } else { "joined" };
    let name = format!("Life in Life, {}x{} with {edges} edges", size.width, size.height);
    let prose = vec![
        "Each lamp belongs to a machine of gliders that counts its neighbours.".into(),
        format!("The lamps show a new generation after every {} of Life's.", with_commas(period)),
    ];
    described(circuit, name, prose)
}

pub(super) fn described(circuit: &Circuit, name: String, comments: Vec<String>) -> Pattern {
    let label = |&(at, text): &(Point, &str)| Label { at, text: text.into(), is_switch: false };
    let labels = circuit.gates.iter().take(MAX_LABELS).map(label).collect();
    let notes = Notes { comments, labels, console: circuit.console.clone(), ..Notes::default() };
    Pattern {
        shape: Shape::Tree(circuit.cells.clone()),
        rule: Some(Rule::LIFE),
        name: Some(name),
        comments: notes.lines(),
        ..Pattern::default()
    }
}
