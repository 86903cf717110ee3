//! Writes the differential test's modules to a folder, for the browsers' turn: `generate FOLDER COUNT`.

#[path = "../tests/differential/generate.rs"]
mod generate;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, folder, count] = &std::env::args().collect::<Vec<_>>()[..] else { Err("usage: generate FOLDER COUNT")? };
    for seed in 0..count.parse()? {
        std::fs::write(format!("{folder}/{seed}.wasm"), generate::module(seed))?;
    }
    Ok(())
}
