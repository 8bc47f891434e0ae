//! `lifelab search`: the census of many soups, on every core.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use clap::builder::RangedU64ValueParser;
use lifelab_core::{
    files,
    formats::printable,
    life::{
        EngineOptions, Error, Progress, Rule, Species,
        job::finish,
        number::{counted, with_commas},
        search::{Find, MergeError, Report, Searcher, SoupRange, fresh_root},
    },
};

use super::{Result, census::write_table, number, progress::Bar, report, write_json};

const EXAMPLES: &str = "\
Examples:
  lifelab search
  lifelab search --rule HighLife --soups 1e6
  lifelab search --root k_mine --first 0 --soups 1e6 --json > a.json
  lifelab search --root k_mine --first 1e6 --soups 1e6 --json > b.json
  lifelab search --merge a.json b.json";

const INTERRUPTED: u8 = 130;
/// The rows of each list, for a reader. JSON has every object.
const ROWS: usize = 15;

/// Run random 16x16 soups, and report what they leave and which last longest
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule such as B36/S23 or HighLife [default: Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,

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
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,

    /// Join the results of searches that were run with --json
    #[arg(long, value_name = "RESULT", num_args = 1..)]
    #[arg(conflicts_with_all = ["rule", "root", "first", "soups", "threads"])]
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
        report(
            "note",
            format_args!("interrupted; --root {root} --first {} goes on", first + soups),
        );
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(ExitCode::SUCCESS)
}

fn search(args: &Args) -> Result<Report> {
    static STOP: AtomicBool = AtomicBool::new(false);
    let rule = args.rule.as_deref().map_or(Ok(Rule::LIFE), str::parse)?;
    let root = args.root.clone().unwrap_or_else(fresh_root);
    if root.contains(char::is_control) {
        return Err("a root cannot have control characters in it".into());
    } else if args.first.checked_add(args.soups).is_none() {
        return Err(format!("--first and --soups must add up to at most {}", u64::MAX).into());
    }
    finish(Searcher::check_rule(&rule, &Progress::default()))?;
    // A second Ctrl+C does not wait. Without a handler, the first does not either.
    let _ = ctrlc::try_set_handler(|| {
        if STOP.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    });

    // Soups are handed out in order and each is finished, so those done are always one range.
    let (bar, taken) = (Bar::counting("soups", 0, args.soups), AtomicU64::new(0));
    let work = || {
        let (mut searcher, progress) = (Searcher::new(&rule, &root)?, Progress::default());
        let next = |taken: u64| (taken < args.soups && !STOP.load(Relaxed)).then(|| taken + 1);
        while let Ok(index) = taken.fetch_update(Relaxed, Relaxed, next) {
            let outcome = finish(searcher.search(args.first + index, &progress));
            outcome.inspect_err(|_| STOP.store(true, Relaxed))?;
            bar.progress().report(index);
        }
        let range = SoupRange { root: root.clone(), first: args.first, soups: 0 };
        finish(searcher.report(range, &progress))
    };
    let threads = args.threads.unwrap_or(EngineOptions::default().threads);
    let shares = thread::scope(|scope| {
        // If the system gives fewer threads, those do all the soups.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = work();
        let joined = helpers.into_iter().map(|helper| helper.join().expect("a search failed"));
        joined.chain([own]).collect::<std::result::Result<Vec<_>, Error>>()
    })?;
    let mut found = Report::of_shares(&shares);
    found.range.soups = taken.into_inner();
    Ok(found)
}

fn merge(paths: &[PathBuf]) -> Result<Report> {
    let read = |path: &PathBuf| -> Result<Report> {
        serde_json::from_slice(&files::read(path)?).map_err(|error| {
            format!("{}: this is not what `lifelab search --json` writes: {error}", path.display())
                .into()
        })
    };
    let reports = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    let name = |index: usize| Path::display(&paths[index]);
    Report::merge(&reports).map_err(|error| match error {
        MergeError::Rule(odd) => {
            let (first, other) = (&reports[0].rule, &reports[odd].rule);
            format!("{} is a search of {first}, but {} is one of {other}", name(0), name(odd))
                .into()
        }
        MergeError::Overlap(a, b, soup) => {
            format!("{} and {} overlap: both have the soup {soup}", name(a), name(b)).into()
        }
        MergeError::TooMany(index) => format!("{}: its numbers are too large", name(index)).into(),
    })
}

fn write_words(out: &mut dyn Write, found: &Report) -> io::Result<()> {
    let (unresolved, objects): (Vec<_>, Vec<_>) =
        found.objects.iter().partition(|find| find.apgcode == Species::UNRESOLVED);
    let total = |finds: &[&Find]| finds.iter().map(|find| u128::from(find.count)).sum::<u128>();
    let (soups, rule) = (counted(found.range.soups, "soup"), printable(&found.rule));
    let which = match found.all_ranges() {
        [SoupRange { root, first, .. }] => format!("from {}{first}", printable(root)),
        ranges => format!("in {}", counted(ranges.len() as u64, "range")),
    };
    let (all, kinds) = (counted(total(&objects), "object"), counted(objects.len() as u64, "kind"));
    writeln!(out, "{soups} of {rule}, {which}: {all} of {kinds}")?;

    let input = |soup: &str| format!("soup:{}", printable(soup));
    let row = |find: &&Find| {
        let name = printable(find.name.as_deref().unwrap_or_default());
        [with_commas(find.count), name, printable(&find.apgcode), input(&find.soup)]
    };
    let (commonest, others) = objects.split_at(objects.len().min(ROWS));
    write_list(out, "Commonest", commonest.iter().map(row).collect())?;
    // Of those that are as rare as each other, whatever moves or blinks is the better find.
    let mut rarest = others.to_vec();
    rarest.sort_by_key(|find| (find.count, find.apgcode.starts_with("xs")));
    write_list(out, "Rarest", rarest.iter().take(ROWS).map(row).collect())?;
    let longest = found.longest.iter().map(|one| [with_commas(one.lifespan), input(&one.soup)]);
    write_list(out, "Longest-lived, in generations", longest.collect())?;
    if !found.unresolved.is_empty() {
        writeln!(out, "\n{} did not settle", counted(total(&unresolved), "soup"))?;
        found
            .unresolved
            .iter()
            .take(ROWS)
            .try_for_each(|soup| writeln!(out, "  {}", input(soup)))?;
    }
    if let Some(one) =
        rarest.first().map(|find| &find.soup).or(found.longest.first().map(|l| &l.soup))
    {
        let flag =
            if rule == Rule::LIFE.to_string() { String::new() } else { format!(" --rule {rule}") };
        writeln!(out, "\nTo watch one: lifelab {}{flag}", input(one))?;
    }
    Ok(())
}

fn write_list<const N: usize>(
    out: &mut dyn Write,
    heading: &str,
    rows: Vec<[String; N]>,
) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    write_table(out, &rows)
}
