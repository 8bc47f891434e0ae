//! `lifelab circuit`: formulas, or a whole board, as a pattern that computes.

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    result,
};

use lifelab_core::{
    circuit::{self, Circuit, Formulas, InnerBoard},
    files,
    formats::{self, Format},
    life::{Pattern, Rect, number::with_commas},
    model::{Setup, circuits},
};
use serde::Serialize;

use super::{BUFFER_BYTES, Result, board::BoardArgs, output_file, report, write_json};

/// The rows of cells that are listed at a time, for RLE.
const BAND_HEIGHT: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  lifelab circuit \"lamp = a and not b\" --set a=1 -o gate.rle
  lifelab circuit \"sum = a xor b\" \"carry = a and b\" -o half-adder.rle --json
  lifelab circuit --life glider --size 8x8 --edges wrap -o life.mc";

/// Build a Life pattern that computes formulas, or one that runs Life itself
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Formulas such as "lamp = (a or b) and not c". The operators are and, or, xor and not.
    /// With --life, this is the pattern to build
    #[arg(value_name = "FORMULA|INPUT", required_unless_present = "life")]
    sources: Vec<OsString>,

    /// Turn the inputs on or off, such as a=1,b=0 [default: all off]
    #[arg(long, value_name = "NAME=0|1", value_delimiter = ',', value_parser = parse_setting)]
    #[arg(conflicts_with = "life")]
    set: Vec<(String, bool)>,

    /// Build a board of up to 16x16 in Life, with a machine for each of its cells
    #[arg(long)]
    life: bool,

    /// Write the pattern to this file [default: standard output, unless --json is given]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Say where the switches and the lamps are, and when to read them, as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,
}

fn parse_setting(text: &str) -> result::Result<(String, bool), &'static str> {
    const FORM: &str = "expected an input's name and 0 or 1, such as a=1";
    let (name, value) = text.split_once('=').ok_or(FORM)?;
    match value.trim().to_lowercase().as_str() {
        "1" | "true" | "on" => Ok((name.trim().into(), true)),
        "0" | "false" | "off" => Ok((name.trim().into(), false)),
        _ => Err(FORM),
    }
}

/// The line of `--json`. Later releases may add fields, but not change these.
#[derive(Serialize)]
struct Summary {
    inputs: Vec<Input>,
    outputs: Vec<Output>,
    generation: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
}

#[derive(Serialize)]
struct Input {
    name: String,
    switch: Rect,
}

#[derive(Serialize)]
struct Output {
    name: String,
    lamp: Rect,
}

pub fn run(args: &Args) -> Result {
    let file = output_file::path(&args.output);
    let format = file.map_or(Ok(Format::Rle), format_of)?;
    let (circuit, pattern) = if args.life { build_board(args)? } else { build_formulas(args)? };

    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let warnings = match file {
        Some(path) => {
            let mut file = files::Output::create(path)?;
            let warnings = write(&circuit, &pattern, format, &mut file)?;
            file.commit()?;
            warnings
        }
        None if args.json && args.output.is_none() => Vec::new(),
        None if args.json => {
            return Err("standard output takes the pattern or the JSON, not both".into());
        }
        None => write(&circuit, &pattern, format, &mut out)?,
    };
    for warning in warnings {
        report("warning", warning);
    }
    if args.json {
        write_json(&mut out, &summarise(&circuit))?;
    } else if file.is_some() {
        describe(&summarise(&circuit), &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Writes the pattern, and returns warnings about what the format does not keep.
fn write(
    circuit: &Circuit,
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
) -> Result<Vec<String>> {
    if format != Format::Rle {
        return Ok(formats::write(pattern, format, out)?);
    }
    // The largest Life in Life has too many cells to list at once.
    let bounds = circuit.cells.bounds().ok_or("the circuit has no cells")?;
    let tops = (bounds.y..bounds.bottom()).step_by(BAND_HEIGHT as usize);
    // The writer takes only cells. So a band that cannot be listed ends them, and is reported after.
    let mut failure = None;
    let mut bands = tops.map_while(|y| {
        let band = circuit.cells.cells(Rect { y, height: BAND_HEIGHT, ..bounds });
        band.map_err(|error| failure = Some(error)).ok()
    });
    formats::write_rle_in_bands(pattern, bounds, &mut bands, out)?;
    match failure {
        Some(error) => Err(error.into()),
        None => Ok(Vec::new()),
    }
}

fn format_of(path: &Path) -> Result<Format> {
    match output_file::format(path) {
        None | Some(Format::Board) => {
            Err(format!("{} is no name for a circuit: use .rle or .mc", path.display()).into())
        }
        Some(format) => Ok(format),
    }
}

fn build_formulas(args: &Args) -> Result<(Circuit, Pattern)> {
    let without_flags = Setup { fold_marks: true, ..Setup::default() };
    if args.board.setup(None)? != without_flags {
        let why = "the board flags go with --life. A circuit runs B3/S23 on the open plane";
        return Err(why.into());
    }
    let texts: Vec<_> = args.sources.iter().map(|text| text.to_string_lossy()).collect();
    let formulas = Formulas::parse(&texts.join("\n"))?;

    let named: Vec<&str> = args.set.iter().map(|(name, _)| name.as_str()).collect();
    formulas.check_inputs(&named)?;
    let mut switched_on = Vec::new();
    for (name, is_on) in &args.set {
        if args.set.contains(&(name.clone(), !is_on)) {
            return Err(format!("--set gives `{name}` two values").into());
        }
        if *is_on {
            switched_on.push(name.as_str());
        }
    }
    let circuit = circuit::compile(&formulas, &switched_on);
    let pattern = circuits::of_formulas(&circuit, &formulas);
    Ok((circuit, pattern))
}

fn build_board(args: &Args) -> Result<(Circuit, Pattern)> {
    if args.sources.len() > 1 {
        return Err("--life takes one pattern, and no formulas".into());
    }
    let start = args.board.start(args.sources.first().map(OsString::as_os_str))?;
    let universe = start.snapshot.universe().ok_or("only a board of Life can be built in Life")?;
    let board = InnerBoard::of(universe)?;
    if let Some(remark) = board.remark(universe) {
        report("note", format_args!("{remark}. --size and --edges choose another board"));
    }
    let circuit = circuit::build_in_life(&board);
    let pattern = circuits::of_board(&circuit, &board);
    Ok((circuit, pattern))
}

fn summarise(circuit: &Circuit) -> Summary {
    let console = &circuit.console;
    let inputs =
        console.switches.iter().map(|it| Input { name: it.name.clone(), switch: it.area() });
    let outputs = console.all_lamps().into_iter().map(|it| Output { name: it.name, lamp: it.area });
    Summary {
        inputs: inputs.collect(),
        outputs: outputs.collect(),
        generation: circuit.generation,
        period: console.display.map(|display| display.period),
    }
}

fn describe(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    if let Some(period) = summary.period {
        let period = with_commas(period);
        return writeln!(out, "The lamps show a new generation after every {period} of Life's");
    }
    for Input { name, switch } in &summary.inputs {
        writeln!(out, "Switch {name}: {switch}")?;
    }
    for Output { name, lamp } in &summary.outputs {
        writeln!(out, "Lamp {name}: {lamp}")?;
    }
    writeln!(out, "The lamps are right from generation {}", with_commas(summary.generation))
}
