//! `lifelab identify`: what a pattern is, or turns into.

use std::io::{self, Write};

use lifelab_core::{
    library::Identity,
    life::{
        DEFAULT_LOOKAHEAD, Profile, Progress, Universe, Verdict, identify::identify_with_marks,
        job::finish, number::with_commas,
    },
};

use super::{
    Result,
    each::{self, Examiner},
    number,
};

const STOPPED_EARLY: &str = "the search stopped early, because the pattern is too large to follow";

const EXAMPLES: &str = "\
Examples:
  lifelab identify pentadecathlon
  lifelab identify acorn --json
  lifelab identify glider --size 8x8 --edges wrap
  lifelab identify my-patterns/ --json";

/// Say what a pattern is: a still life, an oscillator, a spaceship, a gun, or when it settles
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many generations to look ahead, at most
    #[arg(short, long, value_name = "MAX", value_parser = number::parse)]
    #[arg(default_value_t = DEFAULT_LOOKAHEAD)]
    generations: u64,

    #[command(flatten)]
    each: each::Args,
}

pub fn run(args: &Args) -> Result {
    each::run(args, &args.each)
}

impl Examiner for Args {
    type Finding = Identity;

    const NO_WANDERERS: &str = "wanderers move at random, so there is nothing to identify";

    fn generations(&self) -> u64 {
        self.generations
    }

    fn examine(&self, universe: &Universe, progress: &Progress) -> Result<Identity> {
        if self.each.board.keep_marks && universe.rule().has_marks() {
            let verdict = finish(identify_with_marks(universe, self.generations, progress))?;
            let profile = finish(Profile::with_marks(universe, &verdict, progress)).ok().flatten();
            return Ok(Identity { verdict, name: None, profile });
        }
        Ok(finish(Identity::of(universe, self.generations, progress))?)
    }

    fn remark(&self, identity: &Identity) -> Option<&'static str> {
        match identity.verdict {
            Verdict::Unknown { after } if after < self.generations => Some(STOPPED_EARLY),
            _ => None,
        }
    }

    fn write_in_full(&self, out: &mut dyn Write, identity: &Identity) -> io::Result<()> {
        writeln!(out, "{}", identity.verdict.dated())?;
        if let Some(apgcode) = identity.verdict.apgcode() {
            writeln!(out, "apgcode: {apgcode}")?;
        }
        if let Some(name) = identity.name {
            writeln!(out, "name: {name}")?;
        }
        let Some(profile) = &identity.profile else { return Ok(()) };
        for (label, value) in profile.figures() {
            writeln!(out, "{label}: {value}")?;
        }
        if let Some(periods) = &profile.cell_periods {
            let counts = periods.0.iter().map(|(period, cells)| {
                format!("{} of period {period}", with_commas(cells.population()))
            });
            writeln!(out, "cells: {}", counts.collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }

    fn in_brief(&self, Identity { verdict, name, .. }: &Identity) -> String {
        match name.or(verdict.apgcode()) {
            Some(name) => format!("{} ({name})", verdict.dated()),
            None => verdict.dated(),
        }
    }
}
