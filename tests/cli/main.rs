//! The command line, as a user runs it.

mod census;
mod check;
mod lab;
mod marks;
mod memory;
mod rules;
mod run;

use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

/// Where the program runs, unless a test needs a folder to write in.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

struct Outcome {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl Outcome {
    /// The standard output of a success.
    #[track_caller]
    fn printed(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        self.out
    }
}

fn lifelab(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    lifelab_in(SAMPLES, arguments, input)
}

fn lifelab_in(folder: impl AsRef<Path>, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = spawn(folder, arguments);
    // Bad usage ends the program before it reads.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    finish(child)
}

fn spawn(folder: impl AsRef<Path>, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
}
