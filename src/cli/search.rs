//! `lifelab search`: the census of many soups, on every core.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::{self, ExitCode},
    sync::Arc,
};

use lifelab_core::{
    files,
    formats::printable,
    life::{
        EngineOptions, Progress, Rule, Species,
        job::finish,
        number::{counted, with_commas},
        search::{Find, MergeError, Report, Searcher, SoupRange, SoupSymmetry, Team, fresh_root},
    },
};

use super::{
    INTERRUPTED, Result, choices, number, on_ctrl_c, progress::Bar, report, table, write_json,
};

const EXAMPLES: &str = "\
Examples:
  lifelab search
  lifelab search --rule HighLife --soups 1e6
  lifelab search --symmetry D8_1
  lifelab search --root k_mine --first 0 --soups 1e6 --json > a.json
  lifelab search --root k_mine --first 1e6 --soups 1e6 --json > b.json
  lifelab search --merge a.json b.json";

/// The most rows in each list of the written report. JSON has every object.
const ROWS: usize = 15;

/// Run random 16x16 soups, and report what they leave and which last longest
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule such as B36/S23 or HighLife [default: Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// Mirror or turn each soup, as Catagolue does: C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2,
    /// D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4
    #[arg(long, value_name = "S", default_value_t)]
    symmetry: SoupSymmetry,

    /// Each soup is named by this text and its number [default: a new one each time]
    #[arg(long, value_name = "TEXT")]
    root: Option<String>,

    /// The number of the first soup
    #[arg(long, value_name = "N", value_parser = number::parse, default_value_t = 0)]
    first: u64,

    /// How many soups to run. Ctrl+C stops sooner, and reports those that were run
    #[arg(long, value_name = "N", value_parser = number::parse, default_value_t = 100_000)]
    soups: u64,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = choices::threads())]
    threads: Option<usize>,

    /// Join the results of searches that were run with --json
    #[arg(long, value_name = "RESULT", num_args = 1..)]
    #[arg(conflicts_with_all = ["rule", "symmetry", "root", "first", "soups", "threads"])]
    merge: Vec<PathBuf>,

    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let found = if args.merge.is_empty() { search(args)? } else { merge(&args.merge)? };
    let mut out = io::stdout().lock();
    if args.json {
        write_json(&mut out, &found)?;
    } else {
        write_words(&mut out, &found)?;
    }
    if args.merge.is_empty() && found.range.soups < args.soups {
        let SoupRange { root, first, soups } = &found.range;
        let next = first + soups;
        report("note", format_args!("interrupted; --root {root} --first {next} goes on"));
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(ExitCode::SUCCESS)
}

fn search(args: &Args) -> Result<Report> {
    let rule = match &args.rule {
        Some(text) => text.parse()?,
        None => Rule::LIFE,
    };
    let root = args.root.clone().unwrap_or_else(fresh_root);
    if root.contains(char::is_control) {
        return Err("a root cannot have control characters in it".into());
    }
    if args.first.checked_add(args.soups).is_none() {
        return Err(format!("--first and --soups must add up to at most {}", u64::MAX).into());
    }
    finish(Searcher::check_rule(&rule, &Progress::default()))?;

    let range = SoupRange { root, first: args.first, soups: args.soups };
    let threads = args.threads.unwrap_or(EngineOptions::default().threads);
    let team = Arc::new(Team::new(rule, args.symmetry, range, threads));
    stop_on_ctrl_c(team.clone());
    let bar = Bar::counting("soups", 0, args.soups);
    Ok(team.search(bar.progress())?)
}

/// The first Ctrl+C stops the search, which then gives its report. A second ends the program.
fn stop_on_ctrl_c(team: Arc<Team>) {
    let mut is_stopping = false;
    on_ctrl_c(move || {
        if is_stopping {
            process::exit(INTERRUPTED.into());
        }
        is_stopping = true;
        team.stop();
    });
}

fn merge(paths: &[PathBuf]) -> Result<Report> {
    let reports = paths.iter().map(|path| read_report(path)).collect::<Result<Vec<_>>>()?;
    let file = |index: usize| paths[index].display();
    let explain = |error| match error {
        MergeError::Rule(odd) => format!(
            "{} is a search of {}, but {} is one of {}",
            file(0),
            reports[0].rule,
            file(odd),
            reports[odd].rule
        ),
        MergeError::Symmetry(odd) => format!(
            "{} is a search of {} soups, but {} is one of {}",
            file(0),
            reports[0].symmetry,
            file(odd),
            reports[odd].symmetry
        ),
        MergeError::Overlap { earlier, later, soup } => {
            format!("{} and {} overlap: both have the soup {soup}", file(earlier), file(later))
        }
        MergeError::TooMany(index) => format!("{}: its numbers are too large", file(index)),
    };
    Ok(Report::merge(&reports).map_err(explain)?)
}

fn read_report(path: &Path) -> Result<Report> {
    serde_json::from_slice(&files::read(path)?).map_err(|error| {
        let file = path.display();
        format!("{file}: this is not what `lifelab search --json` writes: {error}").into()
    })
}

fn write_words(out: &mut dyn Write, found: &Report) -> io::Result<()> {
    // A soup's name, as the other commands take it.
    let as_input = |soup: &str| format!("soup:{}", printable(&found.symmetry.after(soup)));
    let row = |find: &Find| {
        let name = printable(find.name.as_deref().unwrap_or_default());
        [with_commas(find.count), name, printable(&find.apgcode), as_input(&find.soup)]
    };
    let (unresolved, objects): (Vec<_>, Vec<_>) =
        found.objects.iter().partition(|find| find.apgcode == Species::UNRESOLVED);
    writeln!(out, "{}", headline(found, &objects))?;

    let (commonest, others) = objects.split_at(objects.len().min(ROWS));
    write_list(out, "Commonest", commonest.iter().copied().map(row).collect())?;
    // Of those that are as rare as each other, whatever moves or blinks is the better find.
    let is_still_life = |find: &Find| find.apgcode.starts_with("xs");
    let mut rarest = others.to_vec();
    rarest.sort_by_key(|find| (find.count, is_still_life(find)));
    write_list(out, "Rarest", rarest.iter().copied().take(ROWS).map(row).collect())?;
    let longest = found.longest.iter().map(|it| [with_commas(it.lifespan), as_input(&it.soup)]);
    write_list(out, "Longest-lived, in generations", longest.collect())?;

    if !found.unresolved.is_empty() {
        writeln!(out, "\n{} did not settle", counted(total(&unresolved), "soup"))?;
        for soup in found.unresolved.iter().take(ROWS) {
            writeln!(out, "  {}", as_input(soup))?;
        }
    }
    let rarest_soup = rarest.first().map(|find| &find.soup);
    let longest_soup = found.longest.first().map(|longest| &longest.soup);
    if let Some(soup) = rarest_soup.or(longest_soup) {
        write!(out, "\nTo watch one: lifelab {}", as_input(soup))?;
        if found.rule != Rule::LIFE.to_string() {
            write!(out, " --rule {}", printable(&found.rule))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Which soups were searched, and how many objects they left.
fn headline(found: &Report, objects: &[&Find]) -> String {
    let soups = match found.symmetry {
        SoupSymmetry::NONE => counted(found.range.soups, "soup"),
        symmetry => counted(found.range.soups, &format!("{symmetry} soup")),
    };
    let rule = printable(&found.rule);
    let which = match found.all_ranges() {
        [SoupRange { root, first, .. }] => format!("from {}{first}", printable(root)),
        ranges => format!("in {}", counted(ranges.len() as u64, "range")),
    };
    let kinds = counted(objects.len() as u64, "kind");
    format!("{soups} of {rule}, {which}: {} of {kinds}", counted(total(objects), "object"))
}

fn total(finds: &[&Find]) -> u128 {
    finds.iter().map(|find| u128::from(find.count)).sum()
}

fn write_list<const N: usize>(
    out: &mut dyn Write,
    heading: &str,
    rows: Vec<[String; N]>,
) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    table::write(out, &rows)
}
