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
    // The opcode 0 becomes a mark, as `marks.h` says.
    ("op == 0 || op >= OP_COUNT", "op >= OP_COUNT"),
];

/// What `watch.c` needs in `quickjs.c`, as a text and what is added after it.
const HOOKS: &[(&str, &str)] = &[
    ("#include \"dtoa.h\"", "\n#include \"marks.h\""),
    ("#undef realloc", "\n#include \"watch.c\""),
    // The parser emits marks.
    ("    bool allow_html_comments;", "const JudgeFile *judge_file;"),
    ("    s->filename = filename;\n    s->line_num = line;", "s->judge_file = judge_take_file();"),
    ("emit_op(JSParseState *s, uint8_t val)\n{", "if (s->judge_file) judge_before_opcode(s, val);"),
    ("            pop_break_entry(fd);\n            goto done;\n        }\n    }\n", "judge_before_statement(s);"),
    ("s->token.val == TOK_EXPORT && fd->module) {", "judge_before_statement(s);"),
    (
        "if (s->token.val == TOK_ARROW) {\n        if (next_token(s))\n            goto fail;",
        "if (s->token.val != '{') judge_emit_mark(s, s->token.line_num, 0);",
    ),
    // Each round of `while`, `do`, `for` with and without a test, and `for ... of`.
    ("set_eval_ret_undefined(s);\n\n            emit_label(s, label_cont);", ROUND_AT_TOKEN),
    ("goto fail;\n\n            emit_label(s, label_cont);", ROUND_AT_TOKEN),
    ("emit_label(s, label_test);", ROUND_OF_FOR),
    (
        "pos_body = s->cur_func->byte_code.size;\n            emit_label(s, label_body);",
        "if (label_test == label_body) judge_emit_mark(s, source_line_num, MARK_ROUND);",
    ),
    ("block_scope_level);\n\n    emit_label(s, label_cont);", ROUND_OF_FOR),
    // The interpreter runs them, and shows each error as it is thrown.
    ("    struct JSGCObjectHeader *cur_gc_obj;", "uint32_t judge_mark, judge_depth;"),
    ("    sf->cur_pc = NULL;", "sf->judge_mark = sf->judge_depth = 0;"),
    ("CASE(OP_invalid):", "sf->cur_pc = pc += 4; judge_mark(ctx, sf, get_u32(pc - 4)); BREAK;"),
    ("            goto exception;\n        }\n    }\n exception:", "if (judge_watcher) judge_thrown(ctx, sf, pc, sp);"),
];
const ROUND_AT_TOKEN: &str = "judge_emit_mark(s, s->token.line_num, MARK_ROUND);";
const ROUND_OF_FOR: &str = "judge_emit_mark(s, source_line_num, MARK_ROUND);";

/// Somewhat more than `main.c` lets a program use.
const STACK_BYTES: u32 = 128 << 20;

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let mut sources = folder(&builder.fetch(&QUICKJS)?, "quickjs");
    EDITS.iter().try_for_each(|(old, new)| patch(&mut sources, "quickjs.c", old, new))?;
    HOOKS.iter().try_for_each(|(text, hook)| patch(&mut sources, "quickjs.c", text, &format!("{text}{hook}")))?;
    patch(&mut sources, "quickjs-opcode.h", "DEF(invalid, 1, 0, 0, none)", "DEF(invalid, 5, 0, 0, u32)")?;
    let own = assets!("javascript":
        "boot.js", "node/assert.js", "node/buffer.js", "node/builtins.js", "node/driver.js", "node/events.js",
        "node/extract.js", "node/files.js", "node/fs.js", "node/globals.js", "node/inspect.js", "node/launch.js",
        "node/lister.js", "node/loop.js", "node/modules.js", "node/readline.js", "node/streams.js", "node/test.js",
        "node/watch.js"
    );
    sources.overlay(&snapshot::headers());
    sources.overlay(&assets!("javascript":
        "main.c", "watch.c", "findings.h", "marks.h", "operands.h", "values.h", "watch.h"
    ));

    let flags = ["-O2", "-std=gnu11", "-fwrapv", "-DNDEBUG", "-D_GNU_SOURCE"];
    let units =
        ["quickjs.c", "libregexp.c", "libunicode.c", "dtoa.c", "main.c"].map(|name| snapshot::unit(name, &flags));
    let interpreter = snapshot::link(builder, &builder.compile(&sources, &units)?, STACK_BYTES, &["--wrap=fmod"])?;

    let mut files = builder.libc_notices()?;
    files.insert("licenses/quickjs/LICENSE", file(&sources, "LICENSE")?);
    files.insert("licenses/quickjs/UNICODE", notice(&sources, "libunicode-table.h")?);
    Ok(Pack { module: snapshot::take(builder, &interpreter, &own)?, files })
}
