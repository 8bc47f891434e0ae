//! Runs a pattern file, says what it is, and prints the result as RLE.
//!
//!     cargo run --no-default-features --example advance -- crates/core/assets/patterns/acorn.rle 5206

use std::{env, error::Error, fs};

use lifelab::{Format, Pattern};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [file, generations] = &arguments[..] else {
        return Err("usage: advance FILE GENERATIONS".into());
    };
    let mut pattern = Pattern::read(&fs::read(file)?)?;
    eprintln!("{}", pattern.identify(100_000)?);
    pattern.advance(generations.parse()?)?;
    eprintln!("{} cells at generation {}", pattern.population(), pattern.generation());
    print!("{}", pattern.write(Format::Rle)?);
    Ok(())
}
