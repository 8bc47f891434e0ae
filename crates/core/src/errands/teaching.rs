//! A teacher's slow work: marking a class, and proving a par.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Errand, Updates};
use crate::{
    life::Progress,
    marking::{Marker, Row, Sheet},
    model::{
        Document,
        challenge::proof::{self, Proof},
    },
};

/// Marks some files. If it is cancelled, it gives the rows that it has by then.
#[derive(Serialize, Deserialize)]
pub struct MarkSheets {
    pub marker: Arc<Marker>,
    pub sheets: Vec<Sheet>,
}

impl Errand for MarkSheets {
    type Answer = Vec<Row>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Vec<Row> {
        let mut rows = Vec::new();
        for sheet in &self.sheets {
            let Ok(more) = self.marker.mark(sheet, progress).await else { break };
            rows.extend(more);
        }
        rows
    }
}

/// Looks for a smaller win than the one that is drawn on a challenge's board.
#[derive(Serialize, Deserialize)]
pub struct ProvePar(pub Document);

impl Errand for ProvePar {
    type Answer = Result<Proof, String>;
    type Update = ();

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        let Document { challenge, start, .. } = self.0;
        let challenge = challenge.ok_or("this board is not a challenge")?;
        let given = start.emptied(challenge.area).map_err(|why| why.to_string())?;
        let known = challenge.drawn(&start).population();
        Ok(proof::search(&challenge, &given, known, progress).await)
    }
}
