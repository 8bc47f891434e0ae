//! The line that lets a run of wanderers continue identically:
//! `#CLIFELAB Version=1 Random=130179 Turn=0 Conflicts=1`.

use std::io::{self, Write};

use crate::formats::rle_header::assignments;
use crate::{
    formats::{Fault, text::number},
    life::{Contest, WanderState},
};

pub const TAG: &str = "#CLIFELAB";
const VERSION: u32 = 1;

/// `fields` is what follows the [`TAG`].
pub fn read(fields: &str) -> Result<WanderState, Fault> {
    let value = |wanted: &str| {
        let found = assignments(fields).find(|(key, _)| key.eq_ignore_ascii_case(wanted));
        let (_, value) = found.ok_or_else(|| Fault::at(fields, format!("{wanted}= is missing")))?;
        Ok(value)
    };
    let version = value("Version")?;
    if number::<u32>(version, "a version")? != VERSION {
        return Err(Fault::at(version, "these wanderers were saved by a newer Lifelab"));
    }
    let turn = value("Turn")?;
    let turn_percent = number(turn, "a percentage")?;
    if turn_percent > 100 {
        return Err(Fault::at(turn, "the chance of turning is at most 100"));
    }
    let random = number(value("Random")?, "the random state")?;
    let keyword = value("Contest").unwrap_or(Contest::Lot.keyword());
    let contest = Contest::ALL
        .into_iter()
        .find(|contest| contest.keyword().eq_ignore_ascii_case(keyword))
        .ok_or_else(|| Fault::at(keyword, "a contest is lot, first, wait or merge"))?;
    let conflicts = number(value("Conflicts")?, "a count")?;
    Ok(WanderState { random, turn_percent, conflicts, contest })
}

pub fn write(state: WanderState, out: &mut dyn Write) -> io::Result<()> {
    let WanderState { random, turn_percent, conflicts, contest } = state;
    write!(
        out,
        "{TAG} Version={VERSION} Random={random} Turn={turn_percent} Conflicts={conflicts}"
    )?;
    if contest != Contest::Lot {
        write!(out, " Contest={}", contest.keyword())?;
    }
    writeln!(out)
}
