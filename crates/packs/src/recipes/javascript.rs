//! QuickJS-ng with the part of Node's library that solutions use, started from a snapshot.
//!
//! That library is our own, because programs pay fuel for it. The npm package `buffer` takes 250 times as much to
//! convert text, `events` takes a third more for each line of input, and Node's own `inspect` does not load in QuickJS.

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;

use super::snapshot;
use crate::builder::{Client, PackBuilder, Source, assets, file, folder, notice, patch};

const QUICKJS: Source = Source {
    name: "QuickJS-ng 0.18",
    client: Client::Cargo { name: "rquickjs-sys", version: "0.15.0" },
    upstream: None,
    inner: None,
    keep: &[
        "quickjs/LICENSE",
        "quickjs/builtin-",
        "quickjs/cutils.h",
        "quickjs/dtoa.",
        "quickjs/li",
        "quickjs/quickjs-atom.h",
        "quickjs/quickjs-opcode.h",
        "quickjs/quickjs.",
    ],
    sha256: "42cd9aeff3e91bbef63a4b8229eb338c64ef3a64c8a6ddb7aed9a35e1a42778f",
};

/// Changes to `quickjs.c`, as the old text and the new.
const EDITS: &[(&str, &str)] = &[
    // WebAssembly would turn computed gotos back into a switch.
    ("DIRECT_DISPATCH  1", "DIRECT_DISPATCH  0"),
    // In Node, `Math.max(...numbers)` works for 10^5 numbers, and a BigInt may have millions of digits.
    ("len > JS_MAX_LOCAL_VARS", "len > (1 << 24)"),
    ("JS_BIGINT_MAX_SIZE ((1024 * 1024)", "JS_BIGINT_MAX_SIZE ((1 << 28)"),
    // `Math.random` is seeded when it is first called, and not in the snapshot.
    ("if (ctx->random_state == 0)\n        ctx->random_state = 1;", "ctx->random_state = 0;"),
    (
        "v = xorshift64star(",
        "while (!ctx->random_state) js_random_bytes(ctx->rt, &ctx->random_state, 8);\n    v = xorshift64star(",
    ),
];

/// Somewhat more than `main.c` lets a program use.
const STACK_BYTES: u32 = 128 << 20;

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let mut sources = folder(&builder.fetch(&QUICKJS)?, "quickjs");
    EDITS.iter().try_for_each(|(old, new)| patch(&mut sources, "quickjs.c", old, new))?;
    let own = assets!("javascript":
        "boot.js", "node/assert.js", "node/buffer.js", "node/builtins.js", "node/driver.js", "node/events.js",
        "node/extract.js", "node/files.js", "node/fs.js", "node/globals.js", "node/inspect.js", "node/launch.js",
        "node/lister.js", "node/loop.js", "node/modules.js", "node/readline.js", "node/streams.js", "node/test.js"
    );
    sources.overlay(&snapshot::header());
    sources.overlay(&assets!("javascript": "main.c"));

    let flags = ["-O2", "-std=gnu11", "-fwrapv", "-DNDEBUG", "-D_GNU_SOURCE"];
    let units =
        ["quickjs.c", "libregexp.c", "libunicode.c", "dtoa.c", "main.c"].map(|name| snapshot::unit(name, &flags));
    let interpreter = snapshot::link(builder, &builder.compile(&sources, &units)?, STACK_BYTES, &["--wrap=fmod"])?;

    let mut files = builder.libc_notices()?;
    files.insert("licenses/quickjs/LICENSE", file(&sources, "LICENSE")?);
    files.insert("licenses/quickjs/UNICODE", notice(&sources, "libunicode-table.h")?);
    Ok(Pack { module: snapshot::take(builder, &interpreter, &own)?, files })
}
