//! The command line, as a user runs it.

mod census;
mod check;
mod circuit;
mod find;
mod hand_ins;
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

/// What the program left when it ended.
struct Finished {
    /// The exit code, unless a signal ended it.
    code: Option<i32>,
    /// Its standard output.
    out: String,
    /// Its standard error.
    errors: String,
}

impl Finished {
    /// The standard output of a success.
    #[track_caller]
    fn printed(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        self.out
    }
}

/// Runs the program with `input` on its standard input. The arguments are split at spaces.
fn lifelab(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    lifelab_in(SAMPLES, arguments, input)
}

fn lifelab_in(folder: impl AsRef<Path>, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    let mut child = spawn(folder, arguments);
    // The write may fail, because bad usage ends the program before it reads.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    finish(child)
}

fn spawn(folder: impl AsRef<Path>, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Finished {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
}
