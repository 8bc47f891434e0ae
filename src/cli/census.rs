//! `lifelab census`: the objects that a pattern settles into.

use std::io::{self, Write};

use lifelab_core::life::{
    Class, DEFAULT_LOOKAHEAD, Progress, Universe,
    census::{Census, Count, census},
    job::finish,
    number::{counted, with_commas},
};
use serde::{Serialize, Serializer};

use super::{
    Result,
    each::{self, Examiner},
    number, table,
};

const EXAMPLES: &str = "\
Examples:
  lifelab census acorn
  lifelab census soup:k_lifelab2 --json
  lifelab census my-patterns/
  lifelab census --random 50% --size 200x200 --edges open";

/// Run a pattern until it settles, and count the objects that are left
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many generations to wait for it to settle, at most
    #[arg(short, long, value_name = "MAX", value_parser = number::parse)]
    #[arg(default_value_t = DEFAULT_LOOKAHEAD)]
    generations: u64,

    #[command(flatten)]
    each: each::Args,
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

/// A census, which is written to JSON as [`Json`].
pub struct Counted(Census);

impl Serialize for Counted {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        json(&self.0).serialize(serializer)
    }
}

pub fn run(args: &Args) -> Result {
    each::run(args, &args.each)
}

impl Examiner for Args {
    type Finding = Counted;

    const NO_WANDERERS: &str = "wanderers move at random, so they make no objects to count";

    fn generations(&self) -> u64 {
        self.generations
    }

    fn examine(&self, universe: &Universe, progress: &Progress) -> Result<Counted> {
        Ok(Counted(finish(census(universe, self.generations, progress))?))
    }

    fn write_in_full(&self, out: &mut dyn Write, Counted(census): &Counted) -> io::Result<()> {
        writeln!(out, "{}", headline(census))?;
        let mut rows = Vec::new();
        for count in census.objects.counts() {
            let species = &count.species;
            let name = species.name.unwrap_or_default().into();
            rows.push([
                with_commas(count.count),
                name,
                species.class.words(),
                species.code.clone(),
            ]);
        }
        table::write(out, &rows)
    }

    fn in_brief(&self, Counted(census): &Counted) -> String {
        let describe = |count: &Count| {
            let name = count.species.name.unwrap_or(&count.species.code);
            format!("{} {name}", with_commas(count.count))
        };
        let objects: Vec<String> = census.objects.counts().into_iter().map(describe).collect();
        if objects.is_empty() {
            return headline(census);
        }
        format!("{} ({})", headline(census), objects.join(", "))
    }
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

fn headline(census: &Census) -> String {
    let counts = census.objects.counts();
    let resolved = counts.iter().filter(|count| count.species.class != Class::Unresolved);
    let total = counted(resolved.map(|count| count.count).sum::<u64>(), "object");
    let generation = with_commas(census.generation);
    if census.settled {
        format!("Settled at generation {generation}: {total}")
    } else {
        format!("Not settled by generation {generation}: {total} so far")
    }
}
