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

/// Lifelab's time is the least of up to this many runs, within about this many seconds.
const RUNS: usize = 25;
const SECONDS_PER_WORKLOAD: f64 = 4.0;

struct Workload {
    name: &'static str,
    source: Source,
    generations: u64,
    engine: &'static str,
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
    let names =
        arguments.iter().filter(|argument| !["--bench", "--no-golly"].contains(&&***argument));
    let mut chosen = names.map(|name| Workload::named(name)).collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(&WORKLOADS);
    }
    let folder = tempfile::tempdir()?;
    println!("workload          population  1 thread  all cores    bgolly   ratio");
    for workload in chosen {
        let file = workload.file(folder.path())?;
        let one = workload.time_lifelab(&file, &["--threads", "1"])?;
        let all = workload.time_lifelab(&file, &[])?;
        let golly = with_golly.then(|| workload.time_golly(&file)).transpose()?;
        let beside = golly.as_ref().map_or(String::new(), |golly| {
            format!(" {:>8.2}s {:>6.1}x", golly.seconds, golly.seconds / all.seconds)
        });
        let (name, population) = (workload.name, all.population);
        println!("{name:<13} {population:>14} {:>8.3}s {:>9.3}s{beside}", one.seconds, all.seconds);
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
                let board = ["--size", side, "--edges", edges, "--rule", rule];
                timed(
                    lifelab()
                        .args(["--random", "50%", "--seed", "1"])
                        .args(board)
                        .arg("-o")
                        .arg(&file),
                )?;
                Ok(file)
            }
            Source::Golly(name) => {
                let patterns = env::var_os("GOLLY_PATTERNS");
                let file = PathBuf::from(patterns.unwrap_or("/usr/share/golly/Patterns".into()))
                    .join(name);
                let missing = format!(
                    "{} is missing: set GOLLY_PATTERNS to Golly's Patterns folder",
                    file.display()
                );
                if file.is_file() { Ok(file) } else { Err(missing.into()) }
            }
        }
    }

    fn time_lifelab(&self, file: &Path, flags: &[&str]) -> Result<Timing> {
        let (seconds, output) = self.computing_time(RUNS, |generations| {
            let mut command = lifelab();
            command.arg(file).args([
                "-g",
                generations,
                "--engine",
                self.engine,
                "--format",
                "json",
            ]);
            timed(command.args(flags))
        })?;
        let output: serde_json::Value = serde_json::from_str(&output)?;
        Ok(Timing { seconds, population: output["population"].to_string().parse()? })
    }

    fn time_golly(&self, file: &Path) -> Result<Timing> {
        let step = self.generations.to_string();
        let (seconds, output) = self.computing_time(1, |generations| {
            let flags = ["-a", self.algorithm, "-M", "4000", "-m", generations, "-i", &step];
            timed(Command::new("bgolly").args(flags).arg(file))
        })?;
        // Its last line is like "1,024: 723,205".
        let population = output.rsplit(':').next().unwrap_or_default().trim().replace(',', "");
        Ok(Timing { seconds, population: population.parse()? })
    }

    /// The time of a whole run less that of one that only loads the file, and the run's output.
    fn computing_time(
        &self,
        runs: usize,
        run: impl Fn(&str) -> Result<(f64, String)>,
    ) -> Result<(f64, String)> {
        let (start, mut output) = (Instant::now(), String::new());
        let (mut loading, mut whole) = (f64::INFINITY, f64::INFINITY);
        for _ in (0..runs).take_while(|_| start.elapsed().as_secs_f64() < SECONDS_PER_WORKLOAD) {
            loading = loading.min(run("0")?.0);
            let seconds;
            (seconds, output) = run(&self.generations.to_string())?;
            whole = whole.min(seconds);
        }
        Ok((whole - loading, output))
    }
}

fn lifelab() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
    command.arg("run");
    command
}

/// Runs a command, and gives its seconds and its standard output.
fn timed(command: &mut Command) -> Result<(f64, String)> {
    let start = Instant::now();
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(
            format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok((seconds, String::from_utf8(output.stdout)?))
}
