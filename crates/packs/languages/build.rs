//! Gathers the pin files of the recipes into one TOML table.

use std::path::Path;
use std::{env, fs, io};

const RECIPES: &str = "../recipes";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={RECIPES}");
    let mut lines = Vec::new();
    for entry in fs::read_dir(RECIPES)? {
        let entry = entry?;
        if let Ok(pin) = fs::read_to_string(entry.path().join("pin")) {
            lines.push(format!("{:?} = {:?}\n", entry.file_name(), pin.trim()));
        }
    }
    lines.sort();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("pins.toml"), lines.concat())
}
