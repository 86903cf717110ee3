//! Builds the web part, which the binary embeds: the judge as WebAssembly, then the TypeScript.
//!
//! All of it happens in a copy under `OUT_DIR`, so the source tree is only read. To build with no
//! Node, set `WASMJUDGE_WEB` to a folder that holds the result.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
/// The crates that run in the page.
const JUDGE_CRATES: [&str; 6] = ["browser", "core", "inspect", "java", "meter", "wasi"];
const NOT_SOURCE: [&str; 2] = ["node_modules", "generated"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed=WASMJUDGE_WEB");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (web, generated) = (out.join("web"), out.join("web/generated"));
    let built = match env::var_os("WASMJUDGE_WEB").filter(|folder| !folder.is_empty()) {
        Some(folder) => watched(folder.into()),
        None => {
            let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
            copy_sources(&root.join("web"), &web)?;
            build_judge(&root, &out, &generated)?;
            bundle(&web, out.join("dist"))?
        }
    };
    println!("cargo::rustc-env=WASMJUDGE_WEB_BUILT={}", built.display());
    println!("cargo::rustc-env=WASMJUDGE_BINDINGS={}", generated.join("core.d.ts").display());
    Ok(())
}

fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("could not start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    _ = fs::remove_dir_all(to.join("src"));
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if NOT_SOURCE.iter().any(|skipped| name == *skipped) {
            continue;
        }
        match watched(from.join(&name)) {
            folder if folder.is_dir() => copy_sources(&folder, &to.join(name))?,
            file => _ = fs::copy(file, to.join(name))?,
        }
    }
    Ok(())
}

fn build_judge(root: &Path, out: &Path, generated: &Path) -> Result<()> {
    JUDGE_CRATES.iter().for_each(|name| _ = watched(root.join("crates").join(name).join("src")));
    let libraries = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if !Path::new(String::from_utf8(libraries.stdout)?.trim()).exists() {
        run(Command::new("rustup").args(["target", "add", TARGET]))
            .with_context(|| format!("Rust's {TARGET} target is needed and could not be installed"))?;
    }
    // Shared by all profiles, and apart from the outer build, whose lock would block this one.
    let target = out.ancestors().nth(4).unwrap_or(out).join("browser");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(root).args(["build", "--locked", "--package", "wasmjudge-browser"]);
    cargo.args(["--profile", "browser", "--target", TARGET]);
    cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128");
    run(&mut cargo)?;

    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(target.join(TARGET).join("browser/wasmjudge_browser.wasm")).out_name("core").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true).remove_name_section(true).generate(generated)
}

fn bundle(web: &Path, built: PathBuf) -> Result<PathBuf> {
    let find = |name| which::which(name).with_context(|| format!("{name} is needed: install Node.js 20 or later"));
    let (lock, installed) = (fs::read(web.join("package-lock.json"))?, web.join("node_modules/.installed-lock"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(Command::new(find("npm")?).current_dir(web).args(["ci", "--omit=dev", "--no-audit", "--no-fund"]))?;
        fs::write(installed, lock)?;
    }
    _ = fs::remove_dir_all(&built);
    run(Command::new(find("node")?).current_dir(web).arg("build.mjs").arg(&built))?;
    Ok(built)
}
