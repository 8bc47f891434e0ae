//! `lifelab patterns`: the built-in library.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use lifelab_core::{
    library::{self, Category, Entry},
    life::Rule,
};
use serde::Serialize;

use super::{Result, report, write_json};

const EXAMPLES: &str = "\
Examples:
  lifelab patterns
  lifelab patterns period 30
  lifelab patterns spaceships --json";

/// List the built-in patterns, which any command takes by name
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Words to look for in names, categories, descriptions and discoverers
    query: Vec<String>,

    /// Write one line of JSON for each pattern
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    aliases: &'a [String],
    category: &'a str,
    about: &'a str,
    discoverer: Option<&'a str>,
    rule: String,
    population: u128,
}

pub fn run(args: &Args) -> Result {
    let query = args.query.join(" ");
    let found = library::search(&query);
    if found.is_empty()
        && let Err(unknown) = library::find(&query)
    {
        report("note", unknown);
    }
    let mut out = io::stdout().lock();
    if args.json {
        for entry in &found {
            write_json(&mut out, &json(entry))?;
        }
    } else {
        write_list(&found, &mut out)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn json(entry: &Entry) -> Json<'_> {
    Json {
        name: &entry.name,
        aliases: &entry.aliases,
        category: entry.category.label(),
        about: &entry.about,
        discoverer: entry.discoverer.as_deref(),
        rule: entry.pattern.rule.clone().unwrap_or(Rule::LIFE).to_string(),
        population: entry.pattern.shape.population(),
    }
}

fn write_list(entries: &[&Entry], out: &mut impl Write) -> io::Result<()> {
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let mut is_first_category = true;
    for category in Category::ALL {
        let members: Vec<_> = entries.iter().filter(|entry| entry.category == category).collect();
        if members.is_empty() {
            continue;
        }
        if !is_first_category {
            writeln!(out)?;
        }
        is_first_category = false;
        writeln!(out, "{}", category.label())?;
        for Entry { name, about, discoverer, .. } in members {
            match discoverer {
                Some(discoverer) => writeln!(out, "  {name:width$}  {about} ({discoverer})")?,
                None => writeln!(out, "  {name:width$}  {about}")?,
            }
        }
    }
    Ok(())
}
