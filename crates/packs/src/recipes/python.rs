//! CPython, started from a snapshot, with its standard library as bytecode.
//!
//! `recipes/python/build.toml` stands in for its configure script and makefile, and `edits.toml`
//! lists the changes to its source.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::Deserialize;
use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;
use wasmjudge_meter::abi::LOADED_MODULES;

use super::snapshot;
use crate::builder::{Client, PackBuilder, Source, all_assets, assets, file, filtered, folder, mounted, notice, patch};

const CPYTHON: Source = Source {
    name: "CPython 3.13.5",
    client: Client::Apt { package: "python3.13", file: "python3.13_3.13.5.orig.tar.xz" },
    upstream: Some("https://www.python.org/ftp/python/3.13.5/Python-3.13.5.tar.xz"),
    inner: None,
    keep: &["Doc/license.rst", "Include/", "LICENSE", "Lib/", "Modules/", "Objects/", "Parser/", "Python/"],
    sha256: "075cb5e2aca6c10df6ad641a6579fee6fdab5c714953cbed54274465deb04ea1",
};

const ZLIB: Source = Source {
    name: "zlib 1.4",
    client: Client::Cargo { name: "libz-sys", version: "1.1.33" },
    upstream: None,
    inner: None,
    keep: &["src/zlib/"],
    sha256: "a0eaa3becd7c95041608b684e8b20d6eee53b9d5348fe75b7e3818bdc975ead8",
};

const SORTED_CONTAINERS: Source = Source {
    name: "sortedcontainers 2.4",
    client: Client::Apt { package: "sortedcontainers", file: "sortedcontainers_2.4.0.orig.tar.gz" },
    upstream: Some("https://github.com/grantjenks/python-sortedcontainers/archive/refs/tags/v2.4.0.tar.gz"),
    inner: None,
    keep: &["LICENSE", "sortedcontainers/"],
    sha256: "b9a67c75eca9305054db85a4e5413e2110c101683d24bad24c585020bf960ded",
};

const FLAGS: &str = "-std=c11 -fwrapv -DNDEBUG -DPy_BUILD_CORE -DPy_BUILD_CORE_BUILTIN -Wno-int-conversion \
    -I . -I Include -I Include/internal -I Modules/_hacl/include -I Modules/_decimal/libmpdec";

const LIBRARY: &str = "usr/lib/python3.13";
const STACK_BYTES: u32 = 256 << 20;

/// Names with white space between them.
#[derive(Deserialize)]
struct Names(String);

impl Names {
    fn each(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    have: Names,
    values: Names,
    modules: Names,
    without_common: Names,
    without_library: Names,
    fast: BTreeMap<String, Names>,
    small: BTreeMap<String, Names>,
}

/// By purpose and then by file, the old text and the new.
type Edits = BTreeMap<String, BTreeMap<String, Vec<(String, String)>>>;

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let plan: Plan = toml::from_str(include_str!("../../recipes/python/build.toml")).map_err(Fault::new)?;
    let sources = sources(builder, &plan)?;
    // The table's first slots are left empty for compiled loops.
    let table_base = format!("--table-base={}", LOADED_MODULES + 1);
    let interpreter = snapshot::link(builder, &compile(builder, &plan, &sources)?, STACK_BYTES, &[&table_base])?;
    let mut files = library(builder, &sources, &interpreter)?;
    let module = snapshot::take(builder, &interpreter, &files)?;

    files.overlay(&builder.libc_notices()?);
    files.insert("licenses/python/LICENSE", file(&sources, "LICENSE")?);
    files.insert("licenses/python/incorporated-software.rst", file(&sources, "Doc/license.rst")?);
    files.insert("licenses/python/HACL", notice(&sources, "Modules/_hacl/Hacl_Hash_MD5.c")?);
    files.insert("licenses/zlib/LICENSE", file(&sources, "Modules/zlib/LICENSE")?);
    files.insert("licenses/sortedcontainers/LICENSE", file(&builder.fetch(&SORTED_CONTAINERS)?, "LICENSE")?);
    // Python's licence asks for a summary of what was changed.
    files.insert("licenses/python/changes.toml", file(&sources, "edits.toml")?);
    Ok(Pack { module, files })
}

fn sources(builder: &PackBuilder, plan: &Plan) -> Result<Tree, Fault> {
    let is_left_out = |path: &str| {
        let within = |name| path.strip_prefix(name).is_some_and(|rest| rest == ".py" || rest.starts_with('/'));
        !path.ends_with(".py") || plan.without_library.each().any(within)
    };
    let mut sources = filtered(&builder.fetch(&CPYTHON)?, |path| !path.strip_prefix("Lib/").is_some_and(is_left_out));
    sources.overlay(&mounted(&folder(&builder.fetch(&ZLIB)?, "src/zlib"), "Modules/zlib"));
    sources.overlay(&mounted(&folder(&builder.fetch(&SORTED_CONTAINERS)?, "sortedcontainers"), "Lib/sortedcontainers"));
    sources.overlay(&snapshot::headers());
    sources.overlay(&assets!("python":
        "edits.toml", "main.c", "marks.c", "module.c", "watch.c", "common.h", "marks.h",
        "values.h", "Lib/_driver.py", "Lib/_expressions.py", "Lib/_extract.py", "Lib/_findings.py", "Lib/_fixtures.py",
        "Lib/_inline_threads.py", "Lib/_launch.py", "Lib/_lister.py", "Lib/_report.py", "Lib/_socket.py",
        "Lib/_testing.py", "Lib/_watch.py", "Lib/mmap.py", "Lib/pytest.py", "Lib/resource.py"
    ));
    sources.overlay(&mounted(&all_assets!("recipes/python/compiler"), "compiler"));
    sources.overlay(&mounted(&all_assets!("recipes/python/shortcuts"), "shortcuts"));
    let edits: Edits = toml::from_slice(&file(&sources, "edits.toml")?).map_err(Fault::new)?;
    for (path, changes) in edits.values().flatten() {
        changes.iter().try_for_each(|(old, new)| patch(&mut sources, path, old, new))?;
    }
    sources.insert("pyconfig.h", configuration(plan));
    sources.insert("builtin_modules.c", module_table(plan));
    Ok(sources)
}

fn configuration(plan: &Plan) -> String {
    let have = plan.have.each().map(|name| format!("#define HAVE_{name} 1\n"));
    let values = plan.values.each().map(|pair| format!("#define {}\n", pair.replacen('=', " ", 1)));
    have.chain(values).collect()
}

fn module_table(plan: &Plan) -> String {
    let each = |line: &str| plan.modules.each().map(|name| line.replace("NAME", name)).collect::<String>();
    let declarations = each("PyObject *PyInit_NAME(void);\n");
    let entries = each("{\"NAME\", PyInit_NAME},\n");
    format!(
        "{declarations}PyObject *PyMarshal_Init(void), *_PyWarnings_Init(void);\n\
         struct _inittab _PyImport_Inittab[] = {{\n{entries}\
         {{\"marshal\", PyMarshal_Init}}, {{\"_warnings\", _PyWarnings_Init}}, {{\"builtins\"}}, {{\"sys\"}}, {{0}}}};\n"
    )
}

fn compile(builder: &PackBuilder, plan: &Plan, sources: &Tree) -> Result<Vec<(String, Bytes)>, Fault> {
    let mut sources = filtered(sources, |path| !path.starts_with("Lib/"));
    let mut units = Vec::new();
    for (level, folders) in [("-O2", &plan.fast), ("-Oz", &plan.small)] {
        let flags: Vec<_> = FLAGS.split_whitespace().chain([level]).collect();
        let header = format!("common{level}.pch");
        let common = snapshot::unit("common.h", &[&flags[..], &["-fno-pch-timestamp"]].concat());
        sources.insert(&header, builder.compile(&sources, &[common])?.remove(0).1);
        let with_header = [&flags[..], &["-include-pch", &header]].concat();
        for (folder, names) in folders {
            units.extend(names.each().map(|name| {
                let path = format!("{folder}/{name}.c");
                let is_alone = plan.without_common.each().any(|start| path.starts_with(start));
                snapshot::unit(path, if is_alone { &flags } else { &with_header })
            }));
        }
    }
    builder.compile(&sources, &units)
}

fn library(builder: &PackBuilder, sources: &Tree, interpreter: &Bytes) -> Result<Tree, Fault> {
    builder.step("compiling the standard library");
    let modules = mounted(&folder(sources, "Lib"), LIBRARY);
    let paths: Vec<_> = modules.files().into_iter().map(|(path, _)| format!("/{path}")).collect();
    let args: Vec<_> = ["python", "--library"].into_iter().chain(paths.iter().map(String::as_str)).collect();
    Ok(builder.run(interpreter, &args, &[], &modules)?.files.into_iter().collect())
}
