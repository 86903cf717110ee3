//! clang, wasm-ld and the other LLVM tools, which are one module that `argv[0]` steers.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use bytes::Bytes;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::{Outcome, Tree};
use wasmjudge_core::{Digest, Fault};
use wasmjudge_native::{Module, NativeHost, threads};
use wasmjudge_shrink::{Plan, shrink};

use super::{Client, PackBuilder, Source, digest, file, filtered, mounted, owned};

const CLANG: Source = Source {
    name: "clang 22",
    client: Client::Npm("@yowasp/clang@22.0.0-git20695-13"),
    upstream: None,
    inner: Some("gen/llvm-resources.tar"),
    keep: &["gen/llvm.core.wasm", "include/", "lib/wasm32"],
    sha256: "8d58f08acd21fe7b07dfbd5c1d74e2de83d87c1152f334c19bccea21c034633c",
};

/// What is taken out of that module.
const NOT_NEEDED: Plan = Plan {
    assertions: &["Assertion failed: %s", "UNREACHABLE executed"],
    unused: &[
        // objdump, objcopy, nm, dwarfdump, c++filt, readobj and the symbolizer.
        "Mach-O object file displaying tool",
        "no action specified",
        "LLVM symbol table dumper",
        "Only one action is allowed.",
        "LLVM symbol undecoration tool",
        "LLVM Object Reader",
        "LLVM_SYMBOLIZER_OPTS",
        // The linkers for ELF, Mach-O, Windows and MinGW.
        "--cmse-implib is only supported on ARM targets",
        "LD_DYLIB_CPU_SUBTYPES_MUST_MATCH",
        "Publics Stream Layout",
        " has no effect on PE/COFF targets",
    ],
};

/// The C pack is built from this. The interpreters use the npm package's 32-bit build, which lacks its notices.
const LIBC: Source = Source {
    name: "wasi-libc",
    client: Client::Apt { package: "wasi-libc", file: "wasi-libc_0.0~git20241209.574b88d.orig.tar.xz" },
    upstream: Some("https://github.com/WebAssembly/wasi-libc/archive/574b88d.tar.gz"),
    inner: None,
    keep: &[
        "LICENSE",
        "dlmalloc/",
        "fts/musl-fts/COPYING",
        "libc-bottom-half/",
        "libc-top-half/headers/",
        "libc-top-half/musl/COPYRIGHT",
        "libc-top-half/musl/arch/generic/",
        "libc-top-half/musl/arch/wasm32/",
        "libc-top-half/musl/include/",
        "libc-top-half/musl/src/",
        "libc-top-half/sources/",
    ],
    sha256: "5e9b95b96b5f15cd2a40ea8701dae1d8d917b75a74650ff8e2f0120f89dd8843",
};

const LIBC_NOTICES: &[&str] =
    &["LICENSE", "libc-top-half/musl/COPYRIGHT", "libc-bottom-half/cloudlibc/LICENSE", "fts/"];

pub(super) struct Llvm {
    stock: Pack,
    module: OnceLock<Result<Module, Fault>>,
}

/// One source file to compile.
#[derive(Clone)]
pub struct Unit {
    pub source: String,
    /// For `clang -cc1`.
    pub flags: Vec<String>,
}

impl Unit {
    pub fn new(source: impl Into<String>, flags: &[impl AsRef<str>]) -> Self {
        Self { source: source.into(), flags: owned(flags) }
    }
}

impl PackBuilder<'_> {
    /// The LLVM module, and at `usr` the C sysroot that is published with it.
    pub fn toolchain(&self) -> Result<&Pack, Fault> {
        Ok(&self.llvm()?.stock)
    }

    /// The source of the C library.
    pub fn libc_source(&self) -> Result<Tree, Fault> {
        self.fetch(&LIBC)
    }

    /// The notices, under `licenses`, for anything that is linked with the C library.
    pub fn libc_notices(&self) -> Result<Tree, Fault> {
        let fetched = filtered(&self.libc_source()?, |path| LIBC_NOTICES.iter().any(|start| path.starts_with(start)));
        let mut notices = mounted(&fetched, "licenses/wasi-libc");
        notices.insert("licenses/llvm/LICENSE", file(&fetched, "LICENSE-APACHE-LLVM")?);
        Ok(notices)
    }

    /// Runs an LLVM tool on `files`, laid over the sysroot.
    pub fn tool(&self, args: &[&str], files: &Tree) -> Result<Outcome, Fault> {
        self.remembered(&("tool", CLANG.sha256, args, digest(files)), || self.run_llvm(args, files))
    }

    /// A static library of these objects.
    pub fn archive(&self, objects: &[(String, Bytes)]) -> Result<Bytes, Fault> {
        self.combine(&["ar", "qcsD", "output"], objects, "")
    }

    /// Compiles on all cores, giving `SOURCE.o` and its contents for each unit, in order.
    /// A header is precompiled.
    pub fn compile(&self, files: &Tree, units: &[Unit]) -> Result<Vec<(String, Bytes)>, Fault> {
        let listing: Vec<_> = files.files().into_iter().map(|(path, contents)| (path, Digest::of(&contents))).collect();
        let results = vec![OnceLock::new(); units.len()];
        let (started, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let lane = || {
            while let Some((unit, result)) = units.iter().zip(&results).nth(started.fetch_add(1, Ordering::Relaxed))
                && !self.cancel.is_cancelled()
            {
                result.get_or_init(|| self.compile_unit(files, &listing, unit));
                (self.report)("compiling", done.fetch_add(1, Ordering::Relaxed) + 1, units.len());
            }
        };
        thread::scope(|scope| (0..NativeHost::cores()).for_each(|_| _ = scope.spawn(lane)));
        self.cancel.check()?;
        let results: Vec<_> = results.into_iter().filter_map(OnceLock::into_inner).collect();
        let failures: BTreeSet<_> =
            results.iter().filter_map(|result| Some(result.as_ref().err()?.to_string())).collect();
        if !failures.is_empty() {
            return Err(Fault::new(Vec::from_iter(failures).join("\n")));
        }
        Ok(units.iter().map(|unit| format!("{}.o", unit.source)).zip(results.into_iter().flatten()).collect())
    }

    /// An object is remembered by the files that have the name of one that clang read. That covers
    /// a new header that hides an old one, and spares the units that an edit does not reach.
    fn compile_unit(&self, files: &Tree, listing: &[(String, Digest)], unit: &Unit) -> Result<Bytes, Fault> {
        let action = if unit.source.ends_with(".h") { "-emit-pch" } else { "-emit-obj" };
        let mut args = vec!["clang", "-cc1", action, "-o", "output", "-w", "-ferror-limit", "8"];
        args.extend(["-dependency-file", "read", "-MT", "output", "-sys-header-deps"]);
        args.extend(unit.flags.iter().map(String::as_str).chain([&*unit.source]));
        let command = ("names read", CLANG.sha256, &args);
        let inputs = |names: &BTreeSet<String>| {
            (command, listing.iter().filter(|(path, _)| names.contains(file_name(path))).collect::<Vec<_>>())
        };
        if let Some(object) = self.cache_get(&command).and_then(|names| self.cache_get(&inputs(&names))) {
            return Ok(object);
        }
        let written: Tree = self.run_llvm(&args, files)?.files.into_iter().collect();
        let (object, read) = (file(&written, "output")?, file(&written, "read")?);
        let read = String::from_utf8_lossy(&read);
        // The list leaves out precompiled headers and files of flags, which the arguments name.
        let names = read.split_whitespace().chain(args.clone()).map(|path| file_name(path).to_owned()).collect();
        self.cache_put(&inputs(&names), &object);
        self.cache_put(&command, &names);
        Ok(object)
    }

    /// Runs a tool on objects, which are named between these arguments, and gives the file `output` that it writes.
    pub fn combine(&self, before: &[&str], objects: &[(String, Bytes)], after: &str) -> Result<Bytes, Fault> {
        let names = objects.iter().map(|(name, _)| name.as_str());
        let args: Vec<_> = before.iter().copied().chain(names).chain(after.split_whitespace()).collect();
        file(&self.tool(&args, &objects.iter().cloned().collect())?.files.into_iter().collect(), "output")
    }

    fn run_llvm(&self, args: &[&str], files: &Tree) -> Result<Outcome, Fault> {
        let Llvm { stock, module } = self.llvm()?;
        let module = module.get_or_init(|| {
            if !self.host.has_compiled(Digest::of(&stock.module)) {
                self.step("translating clang to machine code, which takes a minute or two");
            }
            self.load(&stock.module)
        });
        let mut all = stock.files.clone();
        all.overlay(files);
        self.execute(module.clone()?, args, &[], all)
    }

    fn llvm(&self) -> Result<&Llvm, Fault> {
        let llvm = self.llvm.get_or_init(|| {
            let package = self.fetch(&CLANG)?;
            let sysroot = filtered(&package, |path| !path.starts_with("gen/") && !path.contains("c++"));
            let module = self.shrunk(&file(&package, "gen/llvm.core.wasm")?)?;
            Ok(Llvm { stock: Pack { module, files: mounted(&sysroot, "usr") }, module: OnceLock::new() })
        });
        llvm.as_ref().map_err(Fault::clone)
    }

    fn shrunk(&self, module: &[u8]) -> Result<Bytes, Fault> {
        let inputs = ("shrunk", CLANG.sha256, wasmjudge_shrink::VERSION, NOT_NEEDED.assertions, NOT_NEEDED.unused);
        self.remembered(&inputs, || {
            self.step("taking what is never used out of clang");
            threads::with_own_pool(|| shrink(module, &NOT_NEEDED)).map(Bytes::from).map_err(Fault::new)
        })
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
