//! The cells that the Find dialog asks about: the selection, or else the whole board.

use lifelab_core::{
    find::{MOST_UNKNOWNS, Question, Refusal, check_rule},
    life::{Cells, Rect, Rule, Topology, Universe},
    model::{BoardId, Document},
};

pub struct Subject {
    /// The board as it was when the dialog opened. The dialog keeps it from changing.
    board: Universe,
    id: BoardId,
    pub rule: Rule,
    /// The live cells, without any marks.
    pub cells: Cells,
    pub selection: Option<Rect>,
}

impl Subject {
    pub fn of(board: &Universe, id: BoardId, selection: Option<Rect>) -> Result<Self, Refusal> {
        let region = selection.unwrap_or(Rect::PLANE);
        if board.population().min(region.area()) > MOST_UNKNOWNS.into() {
            return Err(Refusal(
                "there are too many cells to ask about. Select a few of them".into(),
            ));
        }
        let mut cells = board.cells(region).map_err(|error| Refusal(error.to_string()))?;
        let mut rule = board.rule();
        let has_boundaries = cells.iter().any(|(_, state)| state == Rule::BOUNDARY);
        if rule.has_marks() && !has_boundaries {
            let plain = rule.unmarked().clone();
            cells = cells.with_states(|state| plain.adopts(&rule, state));
            rule = plain;
        }
        check_rule(&rule)?;
        Ok(Self { board: board.clone(), id, rule, cells, selection })
    }

    /// The cells' bounds and a margin, as far as the board has room.
    pub fn box_with(&self, margin: u32) -> Result<Rect, Refusal> {
        let Some(bounds) = self.cells.bounds() else {
            return Err(Refusal("there are no live cells here to ask about".into()));
        };
        let region = bounds.grown(margin.into());
        let board = self.board.topology().extent();
        let wraps = self.board.topology().is_uniform();
        let meets_itself = region.width >= board.width || region.height >= board.height;
        if wraps && !meets_itself {
            return Ok(region);
        }
        Ok(region.intersection(board).unwrap_or(region))
    }

    /// `question` under the board's rule. Far from its edges, a board is as good as the open plane.
    pub fn pose(&self, question: Question) -> Question {
        let topology = self.board.topology();
        let is_inland = topology.extent().encloses(question.reach().grown(2));
        let topology = if is_inland { Topology::Open } else { topology };
        Question { rule: self.rule.clone(), topology, ..question }
    }

    pub fn is_on(&self, document: &Document) -> bool {
        self.id == document.id
    }

    pub fn is_on_board(&self, region: Rect) -> bool {
        self.board.topology().extent().encloses(region)
    }

    /// The board's live cells in `region`, which has no more cells than a question can have.
    pub fn cells_in(&self, region: Rect) -> Cells {
        let cells = self.board.cells(region).unwrap_or_default();
        cells.with_states(|state| self.rule.adopts(&self.board.rule(), state))
    }

    /// Whether cells that the question knows nothing of lie in `region`.
    pub fn has_bystanders_in(&self, region: Rect) -> bool {
        !self.cells_in(region).outside(&self.cells).is_empty()
    }
}
