//! Compiles the runtime of checked builds.

use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;

use crate::builder::{PackBuilder, Unit, assets, mounted};

/// It takes the place of `malloc`, `memcpy` and their kin, which the compiler must not see through.
const FLAGS: &str = "@/usr/share/target.flags -fno-builtin -target-feature +bulk-memory -target-feature +bulk-memory-opt \
    -fno-unroll-loops -std=gnu17 -I .";

/// `checks.o`, and the flags that go with it.
pub fn build(builder: &PackBuilder, sysroot: &Tree) -> Result<Tree, Fault> {
    let mut files = assets!("c":
        "checks/access.h", "checks/checks.c", "checks/containers.h", "checks/heap.h", "checks/leaks.h", "checks/lines.h",
        "checks/operations.h", "checks/operators.h", "checks/shadow.h", "checks/state.h", "checks/variables.h", "src/runtime.h",
    );
    files.overlay(&assets!(".": "probe.h"));
    files.overlay(sysroot);
    let unit = Unit::new("checks/checks.c", &Vec::from_iter(FLAGS.split_whitespace()));
    let mut built = mounted(&assets!("c": "checked.flags", "checked-link.flags", "unchecked.list"), "usr/share");
    built.extend(builder.compile(&files, &[unit])?.into_iter().map(|(_, object)| ("usr/lib/checks.o", object)));
    Ok(built)
}
