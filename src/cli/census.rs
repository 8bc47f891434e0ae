//! `lifelab census`: the objects that a pattern settles into.

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use lifelab_core::life::{
    Class, DEFAULT_LOOKAHEAD,
    census::{Census, census},
    job::finish,
    number::{counted, with_commas},
};
use serde::Serialize;

use super::{BoardArgs, Result, board::INPUT_HELP, number, progress::Bar, write_json};

const EXAMPLES: &str = "\
Examples:
  lifelab census acorn
  lifelab census soup:k_lifelab2 --json
  lifelab census --random 50% --size 200x200 --edges open";

/// Run a pattern until it settles, and count the objects that are left
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = INPUT_HELP)]
    input: Option<OsString>,

    /// How many generations to wait for it to settle, at most
    #[arg(short, long, value_name = "MAX", value_parser = number::parse)]
    #[arg(default_value_t = DEFAULT_LOOKAHEAD)]
    generations: u64,

    /// Write one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    generation: u64,
    settled: bool,
    objects: Vec<Object<'a>>,
}

#[derive(Serialize)]
struct Object<'a> {
    apgcode: &'a str,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
}

pub fn run(args: &Args) -> Result {
    let start = args.board.start(args.input.as_deref())?;
    let universe = (start.snapshot.universe())
        .ok_or("wanderers move at random, so they make no objects to count")?;
    let Census { generation, settled, objects } =
        finish(census(universe, args.generations, Bar::start(0, args.generations).progress()))?;
    let counts = objects.counts();

    let mut out = io::stdout().lock();
    if args.json {
        let objects = counts.iter().map(|count| Object {
            apgcode: &count.species.code,
            count: count.count,
            name: count.species.name,
            period: count.species.class.period(),
        });
        write_json(&mut out, &Json { generation, settled, objects: objects.collect() })?;
        return Ok(ExitCode::SUCCESS);
    }
    let resolved = counts.iter().filter(|count| count.species.class != Class::Unresolved);
    let total = counted(resolved.map(|count| count.count).sum::<u64>(), "object");
    match settled {
        true => writeln!(out, "Settled at generation {}: {total}", with_commas(generation))?,
        false => {
            writeln!(out, "Not settled by generation {}: {total} so far", with_commas(generation))?
        }
    }
    let rows = counts.iter().map(|count| {
        let species = &count.species;
        let name = species.name.unwrap_or_default().into();
        [with_commas(count.count), name, species.class.words(), species.code.clone()]
    });
    write_table(&mut out, &rows.collect::<Vec<_>>())?;
    Ok(ExitCode::SUCCESS)
}

/// Indented columns. The first is of numbers, and one that is empty is left out.
pub fn write_table<const N: usize>(out: &mut dyn Write, rows: &[[String; N]]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0).min(48));
    for row in rows {
        let mut line = format!("  {:>1$}", row[0], widths[0]);
        for (text, &width) in row.iter().zip(&widths).skip(1).filter(|&(_, &width)| width > 0) {
            line += &format!("  {text:width$}");
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
