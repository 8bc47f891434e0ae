//! `lifelab find`: patterns that fit a description.

mod answer;

use std::{ffi::OsString, result};

use lifelab_core::{
    files::RuleFolders,
    find::{DEFAULT_MARGIN, Question},
    life::{Point, Size, Topology, Universe},
};

use super::{BoardArgs, Result, input};
use answer::Wishes;

const EXAMPLES: &str = "\
Examples:
  lifelab find parent glider -g 3 --fewest
  lifelab find parent suspect.rle --loose
  lifelab find stable sketch.cells --margin 3 --fewest -o still.rle
  lifelab find cycle --size 6x6 --period 2 --count all | lifelab identify -
  lifelab find cycle --size 16x5 --period 3 --shift 0,1
  lifelab find collision pulsar --gliders 3

The exit code is 0 after a find, 1 if it is proved that there is none, and 2 if that is unknown.";

const SEED_HELP: &str =
    "The same seed gives the same finds, and another may give others [default: 0]";

/// Find a pattern's parent, a still life, an oscillator, a spaceship or a collision of gliders
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    question: Asked,
}

#[derive(Debug, clap::Subcommand)]
enum Asked {
    /// Find cells that stay in a box and become exactly INPUT
    Parent {
        /// How many generations the cells take to become INPUT
        #[arg(short, long, value_name = "N", default_value_t = 1)]
        generations: u32,

        /// The box reaches this many cells beyond INPUT. On a board with edges, the box is the board
        #[arg(long, value_name = "M", default_value_t = DEFAULT_MARGIN)]
        margin: u32,

        /// Use no box, and match only within INPUT's bounds. Finding nothing for one generation then
        /// proves that INPUT is a Garden of Eden
        #[arg(long)]
        loose: bool,

        #[command(flatten)]
        subject: Subject,
    },
    /// Find a still life that has all of INPUT's live cells, and fits in a box
    Stable {
        /// The box reaches this many cells beyond INPUT. On a board with edges, the box is the board
        #[arg(long, value_name = "M", default_value_t = DEFAULT_MARGIN)]
        margin: u32,

        #[command(flatten)]
        subject: Subject,
    },
    /// Find a still life, an oscillator or a spaceship
    Cycle(Cycle),
    /// Find a collision of gliders that leaves INPUT and nothing else
    Collision {
        /// How many gliders [default: two if that is enough, and otherwise three]
        #[arg(long, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
        gliders: Option<u8>,

        #[command(flatten)]
        subject: Subject,
    },
}

/// The pattern that a question is about, and what is wanted of the answer.
#[derive(Debug, clap::Args)]
#[command(mut_arg("seed", |seed| seed.help(SEED_HELP)))]
struct Subject {
    #[arg(help = input::HELP)]
    input: Option<OsString>,

    #[command(flatten)]
    wishes: Wishes,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Debug, clap::Args)]
struct Cycle {
    /// The box that holds every phase, such as 6x6
    #[arg(long, value_name = "WxH")]
    size: String,

    /// A rule such as B36/S23 or B2-a/S12, perhaps with a grid such as :T6,6 [default: Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// The pattern first repeats after this many generations
    #[arg(long, value_name = "P", default_value_t = 1)]
    period: u32,

    /// In each period the pattern moves this far right and down
    #[arg(long, value_name = "DX,DY", default_value = "0,0", allow_hyphen_values = true)]
    #[arg(value_parser = parse_shift)]
    shift: Point,

    /// The symmetry about the box's middle: C1 for none, C2, C4, D2|, D2-, D2\, D2/, D4+, D4X, D8,
    /// or Catagolue's name for one
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: String,

    #[arg(long, value_name = "S", help = SEED_HELP)]
    seed: Option<u64>,

    #[command(flatten)]
    wishes: Wishes,
}

fn parse_shift(text: &str) -> result::Result<Point, &'static str> {
    Point::parse(text).ok_or("expected two whole numbers with a comma between them, such as 0,1")
}

pub fn run(args: &Args) -> Result {
    match &args.question {
        Asked::Parent { generations, margin, loose, subject } => {
            let margin = if *loose { None } else { Some(*margin) };
            subject.answer(Question::parent_of(&subject.universe()?, *generations, margin)?)
        }
        Asked::Stable { margin, subject } => {
            subject.answer(Question::stable_with(&subject.universe()?, *margin)?)
        }
        Asked::Cycle(cycle) => cycle.wishes.answer(cycle.question()?, cycle.seed),
        Asked::Collision { gliders, subject } => {
            subject.answer(Question::collision_for(&subject.universe()?, *gliders)?)
        }
    }
}

impl Subject {
    fn universe(&self) -> Result<Universe> {
        let start = self.board.start(self.input.as_deref())?;
        let universe = start.snapshot.universe();
        Ok(universe.ok_or("wanderers move at random, so there is nothing to find")?.clone())
    }

    fn answer(&self, question: Question) -> Result {
        self.wishes.answer(question, self.board.seed)
    }
}

impl Cycle {
    fn question(&self) -> Result<Question> {
        let region = self.size.parse::<Size>()?.rect();
        let mut question = Question::cycle(region, self.period, self.shift, &self.symmetry)?;
        if let Some(text) = &self.rule {
            let (rule, grid) = RuleFolders::after(vec![".".into()]).parse(text)?;
            question.rule = rule;
            question.topology = grid.unwrap_or(Topology::Open);
        }
        if !question.topology.extent().encloses(region) {
            return Err(format!("a box of {} does not fit on the rule's grid", self.size).into());
        }
        Ok(question)
    }
}
