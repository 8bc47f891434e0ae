//! The INPUT argument and the board flags, which most commands share.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifelab_core::{
    files,
    files::{RuleFolders, read_pattern},
    formats,
    formats::{FindRule, Loaded, ReadError, ReadOptions},
    lab::checker::Auto,
    library,
    life::{Coverage, Edges, Size},
    model::{Launch, Mode, Setup, Start},
};

use super::{Result, report};

pub const INPUT_HELP: &str =
    "A file, - for standard input, a built-in pattern's name, an apgcode, or soup:TEXT";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// A rule such as B36/S23, /2/3, WireWorld or My.rule, perhaps with a grid such as :T0,68
    /// [default: the pattern's, or Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// Also look for rule files in this folder
    #[arg(long, value_name = "FOLDER")]
    rules: Vec<PathBuf>,

    /// Keep the states of a History or Super rule, and do not fold them to alive and dead
    #[arg(long)]
    keep_marks: bool,

    /// Centre the pattern on a board of this size, such as 80x50
    #[arg(long, value_name = "WxH")]
    size: Option<String>,

    /// What lies beyond the board [default: dead with a size, open without]
    #[arg(long, value_parser = edges_parser(), ignore_case = true)]
    edges: Option<Edges>,

    /// Start with this share of the cells alive, such as 0.3 or 30%
    #[arg(long, value_name = "COVERAGE")]
    random: Option<Coverage>,

    /// The same seed gives the same run [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The game to play [default: life]
    #[arg(long, value_parser = super::choices::modes(), ignore_case = true)]
    mode: Option<Mode>,

    /// Set by the commands that have a flag for it.
    #[arg(skip)]
    pub max_memory_mib: Option<usize>,
}

fn edges_parser() -> impl TypedValueParser<Value = Edges> {
    const NAMES: [&str; 6] = ["dead", "wrap", "open", "klein", "cross", "sphere"];
    PossibleValuesParser::new(NAMES).map(|name| match &*name.to_lowercase() {
        "dead" => Edges::Dead,
        "wrap" => Edges::Wrap,
        "klein" => Edges::Klein,
        "cross" => Edges::Cross,
        "sphere" => Edges::Sphere,
        _ => Edges::Open,
    })
}

impl BoardArgs {
    /// The board that the input and the flags describe. Warnings go to standard error.
    pub fn start(&self, input: Option<&OsStr>) -> Result<Start> {
        if input.is_none() && self.random.is_none() && self.mode != Some(Mode::Wander) {
            return Err("there is nothing to run: name a file or a pattern (`lifelab patterns` lists them), or use --random".into());
        }
        let start = self.build(input, self.keep_marks)?;
        self.announce(&start);
        Ok(start)
    }

    /// Like [`Self::start`], for an input that may hold several boards.
    pub fn starts(&self, input: &OsStr) -> Result<Vec<Start>> {
        let path = Path::new(input);
        let (bytes, name) = match input == "-" {
            _ if self.random.is_some() => return Ok(vec![self.start(Some(input))?]),
            true => (standard_input()?, STANDARD_INPUT.into()),
            false if path.exists() && !path.is_dir() => {
                (files::read(path)?, path.display().to_string())
            }
            false => return Ok(vec![self.start(Some(input))?]),
        };
        let (setup, folders) = (self.setup(Some(input))?, self.rule_folders(Some(input)));
        let find = |name: &str| folders.find(name);
        let boards = formats::read_boards(&bytes, options(&setup, &find));
        let build = |loaded: Loaded| -> Result<Start> {
            let start = lay_out(setup.clone(), Some(loaded), self.keep_marks)?;
            self.announce(&start);
            Ok(start)
        };
        boards.map_err(|error| error.in_file(name))?.into_iter().map(build).collect()
    }

    /// What the flags say about boards that come from a printout.
    pub fn auto(&self) -> Result<Auto> {
        let Setup { mode, rule, edges, size, random, .. } = self.setup(None)?;
        match (mode, random) {
            (None | Some(Mode::Life), None) => Ok(Auto { rule, edges, size }),
            _ => {
                Err("auto takes its boards from the printout, so it takes no --random or --mode"
                    .into())
            }
        }
    }

    fn announce(&self, start: &Start) {
        if let (Some(seed), None) = (start.seed, self.seed) {
            report("note", format_args!("--seed {seed} repeats this run"));
        }
        start.warnings.iter().for_each(|warning| report("warning", warning));
    }

    /// What the window opens on. With no input and no board flags, that is where the user left off.
    pub fn launch(&self, input: Option<&OsStr>) -> Result<Launch> {
        let plain =
            input.is_none() && self.setup(None)? == Setup { mode: self.mode, ..Setup::default() };
        Ok(Launch {
            mode: self.mode,
            start: if plain { None } else { Some(self.build(input, true)?) },
            file: input.map(Path::new).filter(|path| path.is_file()).map(Path::to_owned),
            link: None,
            soup: self.random,
        })
    }

    /// Rules and sizes are parsed here, not by clap, so that a bad one gets a single message.
    fn setup(&self, input: Option<&OsStr>) -> Result<Setup> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(
                format!("--rules takes a folder, and {} is not one", folder.display()).into()
            );
        }
        let (rule, topology) = self
            .rule
            .as_deref()
            .map(|rule| self.rule_folders(input).parse(rule))
            .transpose()?
            .unzip();
        let topology = topology.flatten();
        if topology.is_some()
            && (self.edges.is_some() || self.size.is_some() && self.random.is_none())
        {
            return Err(
                "the rule has a grid after its colon, so it takes no --size or --edges".into()
            );
        }
        Ok(Setup {
            mode: self.mode,
            rule,
            topology,
            size: self.size.as_deref().map(str::parse::<Size>).transpose()?,
            edges: self.edges,
            random: self.random,
            every_state: false,
            seed: self.seed,
            max_memory_mib: self.max_memory_mib,
        })
    }

    /// Without a file, the working folder stands for the one beside it.
    fn rule_folders(&self, input: Option<&OsStr>) -> RuleFolders {
        let file = input.map(Path::new).filter(|path| path.is_file());
        RuleFolders::after(self.rules.clone()).beside(file.unwrap_or(Path::new("./-")))
    }

    fn build(&self, input: Option<&OsStr>, keeps_marks: bool) -> Result<Start> {
        if input.is_some() && self.random.is_some() {
            return Err("give either a pattern or --random, not both".into());
        }
        let (setup, folders) = (self.setup(input)?, self.rule_folders(input));
        let find = |name: &str| folders.find(name);
        let loaded = input.map(|input| {
            load(input, options(&setup, &find), &RuleFolders::after(self.rules.clone()))
        });
        lay_out(setup, loaded.transpose()?, keeps_marks)
    }
}

fn options<'a>(setup: &Setup, find: FindRule<'a>) -> ReadOptions<'a> {
    ReadOptions {
        size: setup.size,
        max_memory_mib: setup.max_memory_mib,
        rules: Some(find),
        entry: None,
    }
}

fn lay_out(mut setup: Setup, loaded: Option<Loaded>, keeps_marks: bool) -> Result<Start> {
    let (pattern, warnings) = loaded.map(|loaded| (loaded.pattern, loaded.warnings)).unzip();
    let rule = setup.rule.as_ref().or(pattern.as_ref().and_then(|pattern| pattern.rule.as_ref()));
    if let Some(rule) = rule.filter(|rule| {
        rule.has_marks() && !keeps_marks && setup.mode.is_none_or(|mode| mode == Mode::Life)
    }) {
        setup.rule = Some(rule.unmarked().clone());
    }
    let mut start = setup.build(pattern)?;
    start.warnings.splice(0..0, warnings.unwrap_or_default());
    Ok(start)
}

const STANDARD_INPUT: &str = "standard input";

pub fn standard_input() -> Result<Vec<u8>> {
    let bytes = formats::read_to_limit(std::io::stdin().lock());
    Ok(bytes.map_err(|error| ReadError::new(error).in_file(STANDARD_INPUT))?)
}

/// A file outranks a built-in pattern of the same name.
fn load(input: &OsStr, options: ReadOptions, rules: &RuleFolders) -> Result<Loaded> {
    let (path, name) = (Path::new(input), input.to_string_lossy());
    let loaded = if name == "-" {
        formats::read_with(&standard_input()?, options)
            .map_err(|error| error.in_file(STANDARD_INPUT))?
    } else if path.exists() && !path.is_dir() {
        read_pattern(path, options, rules)?
    } else if let Some(soup) = name.strip_prefix("soup:") {
        Loaded { pattern: lifelab_core::life::search::soup_pattern(soup), warnings: Vec::new() }
    } else {
        match library::find(&name) {
            Ok(entry) => Loaded { pattern: entry.pattern.clone(), warnings: Vec::new() },
            Err(_) if path.is_dir() || name.contains(['.', '/', '\\']) => {
                read_pattern(path, options, rules)?
            }
            Err(_) if formats::is_apgcode(&name) => formats::read(name.as_bytes())?,
            Err(unknown) => return Err(unknown.into()),
        }
    };
    Ok(loaded)
}
