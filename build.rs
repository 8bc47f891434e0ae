//! Lists the files of `assets/patterns` for the library to embed, so that adding one is enough.

use std::{env, error::Error, fs, path::Path};

const FOLDER: &str = "assets/patterns";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut lines = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".rle") && !name.starts_with('.') {
            let path = format!("/{FOLDER}/{name}");
            lines.push(format!(
                "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n"
            ));
        }
    }
    lines.sort();
    let list = Path::new(&env::var("OUT_DIR")?).join("patterns.rs");
    Ok(fs::write(list, format!("&[\n{}]\n", lines.concat()))?)
}
