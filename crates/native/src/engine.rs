//! The engine's settings, and modules compiled for it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use wasmjudge_core::{BuildError, Digest, Fault};
use wasmjudge_meter::abi::{LOADED_MODULES, STACK_BYTES, TABLE_ELEMENTS, TABLES};
use wasmjudge_meter::{FINGERPRINT, Form, MemoryLayout};
use wasmtime::{Config, Engine, PoolingAllocationConfig};

use crate::{Cache, NativeHost, threads};

/// Real frames can be a few times the meter's estimate. Only the part in use takes memory.
const ENGINE_STACK_BYTES: usize = 4 * STACK_BYTES as usize;
/// Room for WASI calls below the deepest frame.
const HOST_STACK_BYTES: usize = 2 << 20;
/// How much of a finished instance is cleared in place, which is cheaper than faulting it in again.
const KEPT_RESIDENT_BYTES: usize = 64 << 10;
/// An access whose offset is less than this needs no bounds check. Static data lies above a stack of 256 MiB.
const GUARD_BYTES: u64 = 512 << 20;
/// A larger module takes seconds to compile, which a smaller one should not wait for.
const LARGE_MODULE_BYTES: usize = 1 << 20;

/// One for the process, since its pool reserves a great deal of address space.
static ENGINE: LazyLock<Result<Engine, Fault>> = LazyLock::new(|| {
    let mut config = Config::new();
    config.max_wasm_stack(ENGINE_STACK_BYTES).async_stack_size(ENGINE_STACK_BYTES + HOST_STACK_BYTES);
    config.wasm_exceptions(true).wasm_wide_arithmetic(true).wasm_branch_hinting(true).wasm_backtrace_max_frames(None);
    config.generate_address_map(false).native_unwind_info(cfg!(windows));
    config.memory_guard_size(GUARD_BYTES);
    let pooled = Engine::new(config.clone().allocation_strategy(pool()));
    // Without the address space for a pool, instances are slower to make and otherwise the same.
    pooled.or_else(|_| Engine::new(&config)).map_err(engine_fault)
});

fn pool() -> PoolingAllocationConfig {
    // Two guests for each interactive case, and room for several submissions at once.
    let instances = 64 + 8 * NativeHost::cores() as u32;
    let tables = TABLES as u32 + 1;
    let mut pool = PoolingAllocationConfig::new();
    // A guest may have an extension, or load code. These instances are only counted, and reserve nothing.
    pool.total_core_instances((2 + LOADED_MODULES) * instances).total_stacks(instances).total_gc_heaps(instances);
    pool.total_memories(2 * instances).max_memory_size(1 << 32).max_core_instance_size(1 << 30);
    pool.total_tables(tables * instances).max_tables_per_module(tables).table_elements(TABLE_ELEMENTS as usize);
    pool.table_keep_resident(KEPT_RESIDENT_BYTES).async_stack_keep_resident(KEPT_RESIDENT_BYTES);
    pool
}

pub(crate) fn engine_fault(error: wasmtime::Error) -> Fault {
    Fault::new(format!("wasmtime failed: {error:#}"))
}

fn cache_key(engine: &Engine, wasm: Digest, form: Form) -> Digest {
    let mut settings = DefaultHasher::new();
    engine.precompile_compatibility_hash().hash(&mut settings);
    Digest::of_value(&("module", wasm, form, FINGERPRINT, settings.finish()))
}

/// A metered module as machine code.
#[derive(Clone)]
pub(crate) struct Compiled {
    pub module: wasmtime::Module,
    pub layout: MemoryLayout,
}

impl Compiled {
    pub fn new(wasm: &[u8], form: Form) -> Result<Self, BuildError> {
        let metered = wasmjudge_meter::rewrite(wasm, form, wasmjudge_meter::Engine::Wasmtime)?;
        let translate = || wasmtime::Module::new(&ENGINE.clone()?, &metered.wasm).map_err(engine_fault);
        let module = if wasm.len() > LARGE_MODULE_BYTES { threads::with_own_pool(translate) } else { translate() }?;
        Ok(Self { module, layout: metered.layout })
    }

    /// The cached compilation of the module with this hash, or else a new one, which is cached.
    pub fn cached(
        cache: &Cache,
        wasm: Digest,
        form: Form,
        compile: impl FnOnce() -> Result<Self, BuildError>,
    ) -> Result<Self, BuildError> {
        let engine = ENGINE.clone()?;
        let key = cache_key(&engine, wasm, form);
        if let Some(module) = Self::restore(&engine, cache, key) {
            return Ok(module);
        }
        let _lock = cache.lock(key);
        if let Some(module) = Self::restore(&engine, cache, key) {
            return Ok(module);
        }
        let compiled = compile()?;
        if let Ok(mut entry) = compiled.module.serialize() {
            let MemoryLayout { initial_bytes, stack_top, stack_floor } = compiled.layout;
            entry.extend([initial_bytes, stack_top, stack_floor].map(u64::to_le_bytes).as_flattened());
            cache.write(key, &entry);
        }
        Ok(compiled)
    }

    pub fn is_cached(cache: &Cache, wasm: Digest) -> bool {
        ENGINE.as_ref().is_ok_and(|engine| cache.has(cache_key(engine, wasm, Form::Trusted)))
    }

    /// An entry is wasmtime's own file, which it maps as it stands, followed by the layout.
    fn restore(engine: &Engine, cache: &Cache, key: Digest) -> Option<Self> {
        let (file, entry) = cache.open(key)?;
        let words: [_; 3] = entry.last_chunk::<24>()?.as_chunks().0.try_into().ok()?;
        let [initial_bytes, stack_top, stack_floor] = words.map(u64::from_le_bytes);
        let layout = MemoryLayout { initial_bytes, stack_top, stack_floor };
        // SAFETY: the entry is one that `cached` wrote for these settings, and its checksum holds.
        let module = unsafe { wasmtime::Module::deserialize_open_file(engine, file) }.ok()?;
        Some(Self { module, layout })
    }
}
