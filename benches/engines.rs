//! Times the `lifelab` binary on eight workloads beside Golly's `bgolly`, and checks that their
//! populations agree. docs/performance.md explains the method.
//!
//!     cargo bench --no-default-features --bench engines -- [--no-golly] [WORKLOAD]...

use std::{
    env,
    error::Error,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
    time::Instant,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Lifelab's time is the least of up to this many runs.
const RUNS: usize = 25;
/// No more runs are started once a workload has taken this long.
const SECONDS_PER_WORKLOAD: f64 = 4.0;

struct Workload {
    name: &'static str,
    source: Source,
    generations: u64,
    /// Lifelab's `--engine`.
    engine: &'static str,
    /// The algorithm that `bgolly` uses.
    algorithm: &'static str,
}

enum Source {
    /// A square half full of live cells: its side, edges and rule.
    Soup(&'static str, &'static str, &'static str),
    /// A file in Golly's pattern collection.
    Golly(&'static str),
}

#[rustfmt::skip]
const WORKLOADS: [Workload; 8] = {
    use Source::{Golly, Soup};
    [
        Workload::step("dense", Soup("4096", "wrap", "B3/S23"), 1024, "QuickLife"),
        Workload::step("soup", Soup("4096", "open", "B3/S23"), 1024, "QuickLife"),
        Workload::step("ash", Soup("1024", "open", "B3/S23"), 32_768, "QuickLife"),
        Workload::step("breeder", Golly("Life/Breeders/breeder.lif"), 8192, "QuickLife"),
        Workload::step("brain", Soup("1024", "wrap", "/2/3"), 256, "Generations"),
        Workload::jump("jump-soup", Soup("1024", "open", "B3/S23"), 1 << 30),
        Workload::jump("jump-novelty", Golly("HashLife/unlimited-novelty.mc"), 1 << 20),
        Workload::jump("jump-meta", Golly("HashLife/metacatacryst.mc"), 1 << 30),
    ]
};

/// The seconds that a program spent computing, and the population that it reached.
struct Timing {
    seconds: f64,
    population: u128,
}

/// The seconds that a command took, and what it printed.
struct Printed {
    seconds: f64,
    text: String,
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    match report(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn report(arguments: &[String]) -> Result<()> {
    let with_golly = !arguments.iter().any(|argument| argument == "--no-golly");
    let names = arguments.iter().map(String::as_str);
    let names = names.filter(|argument| !["--bench", "--no-golly"].contains(argument));
    let mut chosen = names.map(Workload::named).collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(&WORKLOADS);
    }
    let folder = tempfile::tempdir()?;
    println!("workload          population  1 thread  all cores    bgolly   ratio");
    for workload in chosen {
        let file = workload.file(folder.path())?;
        let one = workload.time_lifelab(&file, &["--threads", "1"])?;
        let all = workload.time_lifelab(&file, &[])?;
        let golly = if with_golly { Some(workload.time_golly(&file)?) } else { None };

        let name = workload.name;
        let population = all.population;
        print!("{name:<13} {population:>14} {:>8.3}s {:>9.3}s", one.seconds, all.seconds);
        if let Some(golly) = &golly {
            print!(" {:>8.2}s {:>6.1}x", golly.seconds, golly.seconds / all.seconds);
        }
        println!();
        if let Some(other) = golly.iter().chain([&one]).find(|run| run.population != population) {
            return Err(format!("{name}: another run reached {} cells", other.population).into());
        }
    }
    Ok(())
}

impl Workload {
    const fn step(
        name: &'static str,
        source: Source,
        generations: u64,
        algorithm: &'static str,
    ) -> Self {
        Self { name, source, generations, engine: "step", algorithm }
    }

    const fn jump(name: &'static str, source: Source, generations: u64) -> Self {
        Self { name, source, generations, engine: "hashlife", algorithm: "HashLife" }
    }

    fn named(name: &str) -> Result<&'static Self> {
        let names = WORKLOADS.map(|workload| workload.name).join(", ");
        let found = WORKLOADS.iter().find(|workload| workload.name == name);
        Ok(found.ok_or(format!("there is no workload {name:?}: choose from {names}"))?)
    }

    /// The pattern file, which for a soup is written into `folder`.
    fn file(&self, folder: &Path) -> Result<PathBuf> {
        match self.source {
            Source::Soup(side, edges, rule) => {
                let file = folder.join(self.name).with_extension("rle");
                let mut command = lifelab();
                command.args(["--random", "50%", "--seed", "1"]);
                command.args(["--size", side, "--edges", edges, "--rule", rule]);
                timed(command.arg("-o").arg(&file))?;
                Ok(file)
            }
            Source::Golly(name) => {
                let folder =
                    env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
                let file = Path::new(&folder).join(name);
                if !file.is_file() {
                    let advice = "set GOLLY_PATTERNS to Golly's Patterns folder";
                    return Err(format!("{} is missing: {advice}", file.display()).into());
                }
                Ok(file)
            }
        }
    }

    fn time_lifelab(&self, file: &Path, flags: &[&str]) -> Result<Timing> {
        let Printed { seconds, text } = self.computing_time(RUNS, |generations| {
            let mut command = lifelab();
            command.arg(file).args(["-g", generations]);
            command.args(["--engine", self.engine, "--format", "json"]);
            timed(command.args(flags))
        })?;
        let summary: serde_json::Value = serde_json::from_str(&text)?;
        Ok(Timing { seconds, population: summary["population"].to_string().parse()? })
    }

    fn time_golly(&self, file: &Path) -> Result<Timing> {
        let step = self.generations.to_string();
        let Printed { seconds, text } = self.computing_time(1, |generations| {
            let flags = ["-a", self.algorithm, "-M", "4000", "-m", generations, "-i", &step];
            timed(Command::new("bgolly").args(flags).arg(file))
        })?;
        // Its last line is a generation and a population, like "1,024: 723,205".
        let population = text.rsplit(':').next().unwrap_or_default().trim().replace(',', "");
        Ok(Timing { seconds, population: population.parse()? })
    }

    /// The best time of a whole run, less the best time of a run that only loads the file. `run` takes
    /// the number of generations.
    fn computing_time(
        &self,
        runs: usize,
        run: impl Fn(&str) -> Result<Printed>,
    ) -> Result<Printed> {
        let start = Instant::now();
        let mut best_loading = f64::INFINITY;
        let mut best_whole = f64::INFINITY;
        let mut text = String::new();
        for _ in 0..runs {
            best_loading = best_loading.min(run("0")?.seconds);
            let whole = run(&self.generations.to_string())?;
            best_whole = best_whole.min(whole.seconds);
            text = whole.text;
            if start.elapsed().as_secs_f64() >= SECONDS_PER_WORKLOAD {
                break;
            }
        }
        Ok(Printed { seconds: best_whole - best_loading, text })
    }
}

fn lifelab() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
    command.arg("run");
    command
}

fn timed(command: &mut Command) -> Result<Printed> {
    let start = Instant::now();
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed: {errors}").into());
    }
    Ok(Printed { seconds, text: String::from_utf8(output.stdout)? })
}
