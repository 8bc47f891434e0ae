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

use super::{
    BoardArgs, Result, board::check_no_paste_within, input, number, progress::Bar, table,
    write_json,
};

const EXAMPLES: &str = "\
Examples:
  lifelab census acorn
  lifelab census soup:k_lifelab2 --json
  lifelab census --random 50% --size 200x200 --edges open";

/// Run a pattern until it settles, and count the objects that are left
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = input::HELP)]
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
    check_no_paste_within(args.generations, &start)?;
    let universe = start.snapshot.universe();
    let universe = universe.ok_or("wanderers move at random, so they make no objects to count")?;
    let bar = Bar::start(0, args.generations);
    let found = finish(census(universe, args.generations, bar.progress()))?;
    drop(bar);

    let mut out = io::stdout().lock();
    if args.json {
        write_json(&mut out, &json(&found))?;
    } else {
        write_words(&mut out, &found)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn json(census: &Census) -> Json<'_> {
    let objects = census.objects.counts().into_iter().map(|count| Object {
        apgcode: &count.species.code,
        count: count.count,
        name: count.species.name,
        period: count.species.class.period(),
    });
    Json { generation: census.generation, settled: census.settled, objects: objects.collect() }
}

fn write_words(out: &mut dyn Write, census: &Census) -> io::Result<()> {
    let counts = census.objects.counts();
    let resolved = counts.iter().filter(|count| count.species.class != Class::Unresolved);
    let total = counted(resolved.map(|count| count.count).sum::<u64>(), "object");
    let generation = with_commas(census.generation);
    if census.settled {
        writeln!(out, "Settled at generation {generation}: {total}")?;
    } else {
        writeln!(out, "Not settled by generation {generation}: {total} so far")?;
    }
    let mut rows = Vec::new();
    for count in counts {
        let species = &count.species;
        let name = species.name.unwrap_or_default().into();
        rows.push([with_commas(count.count), name, species.class.words(), species.code.clone()]);
    }
    table::write(out, &rows)
}
