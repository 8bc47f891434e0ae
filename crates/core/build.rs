//! Lists the files of `assets/patterns` and `assets/challenges` for the game to embed, so that adding one is enough.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    ["patterns", "challenges"].into_iter().try_for_each(list)
}

fn list(kind: &str) -> Result<(), Box<dyn Error>> {
    let folder = format!("assets/{kind}");
    println!("cargo::rerun-if-changed={folder}");
    let mut lines = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".rle") && !name.starts_with('.') {
            let path = format!("/{folder}/{name}");
            lines.push(format!(
                "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n"
            ));
        }
    }
    lines.sort();
    let list = Path::new(&env::var("OUT_DIR")?).join(format!("{kind}.rs"));
    Ok(fs::write(list, format!("&[\n{}]\n", lines.concat()))?)
}
