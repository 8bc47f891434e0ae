//! The board flags, which most commands share, and the board that they make of an INPUT.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use lifelab_core::{
    files::{self, RuleFolders},
    formats::{LaterPaste, Loaded, ReadOptions},
    lab::checker::Auto,
    life::{Coverage, Edges, Rule, Size, Topology},
    model::{Launch, Mode, Setup, SetupError, Start},
    platform::memory,
};

use super::{Result, choices, input, report};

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

    /// Have run and identify count every state of a History or Super rule, and not only live cells
    #[arg(long)]
    pub keep_marks: bool,

    /// Centre the pattern on a board of this size, such as 80x50
    #[arg(long, value_name = "WxH")]
    size: Option<String>,

    /// What lies beyond the board [default: dead with --size, and otherwise the pattern's, or open]
    #[arg(long, value_parser = choices::edges(), ignore_case = true)]
    edges: Option<Edges>,

    /// Start with this share of the cells alive, such as 0.3 or 30%
    #[arg(long, value_name = "COVERAGE")]
    random: Option<Coverage>,

    /// The same seed gives the same run [default: a new one each time]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// The game to play [default: the pattern's, or life]
    #[arg(long, value_parser = choices::modes(), ignore_case = true)]
    mode: Option<Mode>,
}

impl BoardArgs {
    /// The board that the input and the flags describe. Warnings go to standard error.
    pub fn start(&self, input: Option<&OsStr>) -> Result<Start> {
        let start = self.start_quietly(input)?;
        self.announce(&start);
        Ok(start)
    }

    /// Like [`Self::start`], but the caller reports the warnings.
    pub fn start_quietly(&self, input: Option<&OsStr>) -> Result<Start> {
        let loaded = self.load(input)?;
        self.lay_out(input, loaded)
    }

    /// Like [`Self::start`], for an input that may hold several boards.
    pub fn starts(&self, input: &OsStr) -> Result<Vec<Start>> {
        let boards = self.read(input, input::load_boards)?;
        let mut starts = Vec::new();
        for board in boards {
            let start = self.lay_out(Some(input), Some(board))?;
            self.announce(&start);
            starts.push(start);
        }
        Ok(starts)
    }

    /// What the flags say about boards that come from a printout.
    pub fn auto(&self) -> Result<Auto> {
        let Setup { mode, rule, edges, size, random, .. } = self.setup(None)?;
        if random.is_some() || mode.is_some_and(|mode| mode != Mode::Life) {
            let why = "auto takes its boards from the printout, so it takes no --random or --mode";
            return Err(why.into());
        }
        Ok(Auto { rule, edges, size })
    }

    /// What the window opens on. With no input and no board flags, that is where the user left off.
    pub fn launch(&self, input: Option<&OsStr>) -> Result<Launch> {
        // The window shows marks.
        let flags = Self { keep_marks: true, ..self.clone() };
        let only_the_mode = Setup { mode: self.mode, ..Setup::default() };
        let file = input::file(input).map(Path::to_owned);
        let has_no_flags = flags.setup(input)? == Setup::default() && self.rules.is_empty();
        let has_several = |path| files::candidates(path, &RuleFolders::or(None)).is_some();
        let start = match input {
            // The window lets the user choose.
            Some(_) if has_no_flags && file.as_deref().is_some_and(has_several) => None,
            Some(_) => Some(flags.start_quietly(input)?),
            None if flags.setup(None)? == only_the_mode => None,
            None => Some(flags.lay_out(None, None)?),
        };
        Ok(Launch { mode: self.mode, start, file, link: None, soup: self.random })
    }

    /// The input's pattern, as its file has it. There is none if the flags make the cells.
    pub fn load(&self, input: Option<&OsStr>) -> Result<Option<Loaded>> {
        match input {
            Some(input) => self.read(input, input::load).map(Some),
            None if self.random.is_some() || self.mode == Some(Mode::Wander) => Ok(None),
            None => Err("there is nothing to run: name a file or a pattern (`lifelab patterns` \
                         lists them), or use --random"
                .into()),
        }
    }

    /// Like [`Self::load`], for an input that may hold one pattern after another.
    pub fn load_every(&self, input: &OsStr) -> Result<input::Patterns> {
        self.read(input, input::load_every)
    }

    /// Lays what was loaded from `input` on the board that the flags describe.
    pub fn lay_out(&self, input: Option<&OsStr>, loaded: Option<Loaded>) -> Result<Start> {
        let (pattern, mut warnings) = match loaded {
            Some(loaded) => (Some(loaded.pattern), loaded.warnings),
            None => (None, Vec::new()),
        };
        let mut start = match self.setup(input)?.build(pattern) {
            Ok(start) => start,
            Err(error @ SetupError::NoSize) => {
                return Err(format!("{error}, such as --size 80x50").into());
            }
            Err(error) => return Err(error.into()),
        };
        warnings.append(&mut start.warnings);
        Ok(Start { warnings, ..start })
    }

    /// Reports a start's warnings, and its seed if that was drawn at random.
    pub fn announce(&self, start: &Start) {
        if let Some(seed) = start.seed
            && self.seed.is_none()
        {
            report("note", format_args!("--seed {seed} repeats this run"));
        }
        for warning in &start.warnings {
            report("warning", warning);
        }
    }

    /// Calls `reader` on the input, with what the flags say about reading it.
    fn read<T>(
        &self,
        input: &OsStr,
        reader: fn(&OsStr, ReadOptions, &RuleFolders) -> Result<T>,
    ) -> Result<T> {
        if self.random.is_some() {
            return Err("give either a pattern or --random, not both".into());
        }
        let setup = self.setup(Some(input))?;
        let folders = self.rule_folders(Some(input));
        let options = ReadOptions {
            size: setup.size,
            rule: setup.rule.as_ref(),
            max_memory_mib: Some(memory::cap_mib()),
            rules: Some(&|name| folders.find(name)),
            ..ReadOptions::default()
        };
        reader(input, options, &self.named_rule_folders())
    }

    /// Rules and sizes are parsed here, not by clap, so that a bad one gets a single message.
    pub fn setup(&self, input: Option<&OsStr>) -> Result<Setup> {
        let (rule, topology) = self.rule_and_grid(input)?;
        // With --random, a size says how large the soup is, which goes with any grid.
        let sets_the_board = self.edges.is_some() || (self.size.is_some() && self.random.is_none());
        if topology.is_some() && sets_the_board {
            let why = "the rule has a grid after its colon, so it takes no --size or --edges";
            return Err(why.into());
        }
        Ok(Setup {
            mode: self.mode,
            rule,
            topology,
            size: self.size.as_deref().map(str::parse::<Size>).transpose()?,
            edges: self.edges,
            random: self.random,
            seed: self.seed,
            fold_marks: !self.keep_marks,
            ..Setup::default()
        })
    }

    fn rule_and_grid(&self, input: Option<&OsStr>) -> Result<(Option<Rule>, Option<Topology>)> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            let folder = folder.display();
            return Err(format!("--rules takes a folder, and {folder} is not one").into());
        }
        let Some(text) = &self.rule else { return Ok((None, None)) };
        let (rule, grid) = self.rule_folders(input).parse(text)?;
        Ok((Some(rule), grid))
    }

    /// Where rules are looked for, starting beside the input's file or else in the working folder.
    fn rule_folders(&self, input: Option<&OsStr>) -> RuleFolders {
        let in_working_folder = Path::new("./-");
        self.named_rule_folders().beside(input::file(input).unwrap_or(in_working_folder))
    }

    /// The folders given with --rules, and then the usual ones.
    fn named_rule_folders(&self) -> RuleFolders {
        RuleFolders::after(self.rules.clone()).advising("Give its folder with --rules")
    }
}

/// Refuses a run of `generations` in which the pattern's LifeViewer script would add cells.
pub fn check_no_paste_within(generations: u64, start: &Start) -> Result<()> {
    let now = start.snapshot.generation();
    match LaterPaste::after(&start.notes.comments, now) {
        Some(paste) if paste.generation - now <= generations => Err(paste.to_string().into()),
        _ => Ok(()),
    }
}
