//! Times `lifelab find` beside `cadical`, the `batsat` crate and `rlifesrc`. A peer that is not
//! installed is left out, and `rlifesrc` has to be one without its default features, which would
//! wait for keys. docs/performance.md explains the method.
//!
//!     cargo bench --no-default-features --bench find -- [--no-peers] [words|cycles|gliders]...

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    io::ErrorKind,
    process::{Command, Stdio},
    time::Instant,
};

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use lifelab_core::{
    find::lettering,
    life::{Cells, NEIGHBOURS, Point},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Variables are numbered from 1, and a negative number says that the variable is false.
type Clause = Vec<i32>;

const WORDS: [&str; 6] = ["ADA", "SAM", "LIFE", "JOHN", "MARIA", "HELLO"];
/// Lifelab's time is the geometric mean over these, since luck plays a large part in a search.
const SEEDS: [&str; 3] = ["0", "1", "2"];

/// Width, height, period, shift and symmetry. `rlifesrc` answers each within about a second.
const CYCLES: [(u32, u32, u32, [i32; 2], &str); 10] = [
    (16, 5, 3, [0, 1], "C1"),
    (16, 6, 3, [0, 1], "C1"),
    (7, 7, 4, [0, 2], "C1"),
    (8, 8, 4, [1, 1], "C1"),
    (21, 8, 2, [0, 1], "D2|"),
    (7, 7, 3, [0, 0], "C1"),
    (9, 9, 3, [0, 0], "C1"),
    (10, 10, 3, [0, 0], "C1"),
    (6, 6, 4, [0, 0], "C1"),
    (14, 14, 4, [0, 0], "C4"),
];

/// Objects that three gliders make and two do not.
const OBJECTS: [(&str, &str); 14] = [
    ("tub", "xs4_252"),
    ("ship", "xs6_356"),
    ("barge", "xs6_25a4"),
    ("long boat", "xs7_25ac"),
    ("long barge", "xs8_25ak8"),
    ("half-bakery", "xs14_g88m952z121"),
    ("bi-pond", "xs16_g88m996z1221"),
    ("paperclip", "xs14_69bqic"),
    ("beacon", "xp2_318c"),
    ("toad", "xp2_7e"),
    ("pulsar", "pulsar"),
    ("pentadecathlon", "xp15_4r4z4r4"),
    ("middleweight ship", "xq4_27dee6"),
    ("heavyweight ship", "xq4_27deee6"),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let with_peers = !arguments.iter().any(|it| it == "--no-peers");
    let named: Vec<_> = arguments.iter().filter(|it| !it.starts_with('-')).collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|it| *it == part);
    if is_wanted("words") {
        words(with_peers)?;
    }
    if is_wanted("cycles") {
        cycles(with_peers)?;
    }
    if is_wanted("gliders") {
        for (name, input) in OBJECTS {
            let (seconds, code) = time_lifelab(&["collision", input, "--gliders", "3"], "0")?;
            println!("{name:20} {seconds:8.3} s {}", if code == 0 { "" } else { "not found" });
        }
    }
    Ok(())
}

fn words(with_peers: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let word_file = folder.path().join("word.lif").display().to_string();
    let clause_file = folder.path().join("word.cnf");
    let mut table = Table::new(&["cadical", "batsat"]);
    for generations in [2, 3] {
        let margin = generations + 1;
        for word in WORDS {
            let cells = lettering(word)?;
            let lines: String =
                cells.iter().map(|(at, _)| format!("{} {}\n", at.x, at.y)).collect();
            fs::write(&word_file, format!("#Life 1.06\n{lines}"))?;
            let back = generations.to_string();
            let (own, code) =
                time_seeds(&["parent", &word_file, "-g", &back, "--margin", &margin.to_string()])?;

            let mut peers = [None, None];
            if with_peers {
                let clauses = plain_encoding(&cells, generations, margin);
                fs::write(&clause_file, dimacs(&clauses))?;
                let cadical = time(Command::new("cadical").args(["-q", "-n"]).arg(&clause_file))?;
                let (batsat, is_satisfiable) = time_batsat(&clauses);
                assert_eq!(is_satisfiable, code == 0, "the solvers disagree about {word}");
                peers = [cadical.map(|run| run.seconds), Some(batsat)];
            }
            table.row(&format!("{word}, {generations} back"), own, &peers);
        }
    }
    table.finish();
    Ok(())
}

fn cycles(with_peers: bool) -> Result<()> {
    let mut table = Table::new(&["rlifesrc"]);
    for (width, height, period, [dx, dy], symmetry) in CYCLES {
        let question = format!(
            "--size {width}x{height} --period {period} --shift {dx},{dy} --symmetry {symmetry}"
        );
        let arguments: Vec<_> = ["cycle"].into_iter().chain(question.split(' ')).collect();
        let (own, code) = time_seeds(&arguments)?;

        let mut peer = None;
        if with_peers {
            let question = format!("{width} {height} {period} {dx} {dy} --symmetry {symmetry}");
            peer = time(Command::new("rlifesrc").args(question.split(' ')))?;
        }
        let answer = if code == 0 { "found" } else { "none" };
        if let Some(run) = &peer {
            assert_eq!(run.printed.contains('!'), code == 0, "rlifesrc disagrees about {question}");
        }
        let name = format!("{width}x{height} p{period} {dx},{dy} {symmetry}: {answer}");
        table.row(&name, own, &[peer.map(|run| run.seconds)]);
    }
    table.finish();
    Ok(())
}

struct Run {
    seconds: f64,
    code: i32,
    printed: String,
}

/// Runs a program to its end. `None` if it is not installed.
fn time(command: &mut Command) -> Result<Option<Run>> {
    let start = Instant::now();
    let output = match command.stderr(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        output => output?,
    };
    Ok(Some(Run {
        seconds: start.elapsed().as_secs_f64(),
        code: output.status.code().ok_or("it was killed")?,
        printed: String::from_utf8_lossy(&output.stdout).into(),
    }))
}

/// The seconds that `lifelab find` takes, and its exit code.
fn time_lifelab(arguments: &[&str], seed: &str) -> Result<(f64, i32)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
    let run = time(command.arg("find").args(arguments).args(["--seed", seed]))?;
    let run = run.ok_or("there is no lifelab binary")?;
    Ok((run.seconds, run.code))
}

fn time_seeds(arguments: &[&str]) -> Result<(f64, i32)> {
    let runs =
        SEEDS.iter().map(|seed| time_lifelab(arguments, seed)).collect::<Result<Vec<_>>>()?;
    let times: Vec<f64> = runs.iter().map(|&(seconds, _)| seconds).collect();
    Ok((geometric_mean(&times), runs[0].1))
}

/// The seconds that `batsat` takes, and whether it finds a solution.
fn time_batsat(clauses: &[Clause]) -> (f64, bool) {
    let start = Instant::now();
    let mut solver = BasicSolver::default();
    for clause in clauses {
        let literal =
            |&number: &i32| Lit::new(solver.var_of_int(number.unsigned_abs()), number > 0);
        let mut literals = clause.iter().map(literal).collect();
        solver.add_clause_reuse(&mut literals);
    }
    let is_satisfiable = solver.solve_limited(&[]) == lbool::TRUE;
    (start.elapsed().as_secs_f64(), is_satisfiable)
}

/// A variable for each cell of the box in each generation, and 190 clauses for each cell's step.
/// What the known cells settle is left out, so that a peer does not spend its time reading.
fn plain_encoding(target: &Cells, generations: i64, margin: i64) -> Vec<Clause> {
    const TRUE: i32 = i32::MAX;
    let region = target.bounds().expect("a word has cells").grown(margin);
    let literal = |generation: i64, cell: Point| {
        if generation == generations {
            if target.state(cell) == 1 { TRUE } else { -TRUE }
        } else if region.contains(cell) {
            let Point { x, y } = cell - region.top_left();
            ((generation * region.height + y) * region.width + x + 1) as i32
        } else {
            -TRUE
        }
    };
    let mut clauses = Vec::new();
    for generation in 0..generations {
        for cell in region.grown(1).points() {
            let now = literal(generation, cell);
            let next = literal(generation + 1, cell);
            let neighbours = NEIGHBOURS.map(|offset| literal(generation, cell + offset));
            clauses.extend((0..=u8::MAX).flat_map(|set| clauses_about(set, neighbours, now, next)));
        }
    }
    clauses.retain(|clause| !clause.contains(&TRUE));
    for clause in &mut clauses {
        clause.retain(|&literal| literal != -TRUE);
    }
    clauses
}

/// The clauses of one step that single out the neighbours in `set`.
fn clauses_about(set: u8, neighbours: [i32; 8], now: i32, next: i32) -> Vec<Clause> {
    let those =
        |is_in: bool| (0..8).filter(move |i| (set >> i & 1 == 1) == is_in).map(|i| neighbours[i]);
    let one_is_dead: Clause = those(true).map(|it| -it).collect();
    let one_is_alive: Clause = those(true).collect();
    let others: Clause = those(false).collect();
    let clause = match set.count_ones() {
        // If these four are alive, the cell dies.
        4 => [&one_is_dead[..], &[-next]].concat(),
        // If these seven are dead, the cell dies.
        7 => [&one_is_alive[..], &[-next]].concat(),
        // If these six are dead, a dead cell stays dead.
        6 => [&one_is_alive[..], &[now, -next]].concat(),
        // If just these three are alive, the cell lives.
        3 => [&one_is_dead[..], &others, &[next]].concat(),
        // If these two are alive, and at most the first of the others, a live cell survives.
        2 => [&one_is_dead[..], &others[1..], &[-now, next]].concat(),
        _ => return Vec::new(),
    };
    vec![clause]
}

fn dimacs(clauses: &[Clause]) -> String {
    let variables = clauses.iter().flatten().map(|it| it.abs()).max().unwrap_or(0);
    let mut text = format!("p cnf {variables} {}\n", clauses.len());
    for clause in clauses {
        for literal in clause {
            write!(text, "{literal} ").expect("a string takes any text");
        }
        text.push_str("0\n");
    }
    text
}

/// Prints times as they come, and at the end how many times as fast Lifelab was.
struct Table {
    peers: &'static [&'static str],
    own_times: Vec<f64>,
    ratios: Vec<Vec<f64>>,
}

impl Table {
    fn new(peers: &'static [&'static str]) -> Self {
        let headings: String = peers.iter().map(|peer| format!("{peer:>10}")).collect();
        println!("{:32}{:>10}{headings}", "seconds", "lifelab");
        Self { peers, own_times: Vec::new(), ratios: vec![Vec::new(); peers.len()] }
    }

    fn row(&mut self, name: &str, own: f64, peers: &[Option<f64>]) {
        print!("{name:32}{own:10.3}");
        self.own_times.push(own);
        for (seconds, ratios) in peers.iter().zip(&mut self.ratios) {
            let Some(seconds) = seconds else {
                print!("{:>10}", "-");
                continue;
            };
            print!("{seconds:10.3}");
            ratios.push(seconds / own);
        }
        println!();
    }

    fn finish(self) {
        println!("{:32}{:10.3}", "geometric mean", geometric_mean(&self.own_times));
        for (peer, ratios) in self.peers.iter().zip(self.ratios) {
            if !ratios.is_empty() {
                println!("Lifelab is {:.1} times as fast as {peer}", geometric_mean(&ratios));
            }
        }
    }
}

fn geometric_mean(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|it| it.ln()).sum::<f64>() / numbers.len() as f64).exp()
}
