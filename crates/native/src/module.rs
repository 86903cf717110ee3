//! A guest's machine code, linked with what it imports.

use std::ops::Range;
use std::sync::Arc;

use wasmjudge_core::Fault;
use wasmjudge_meter::{MemoryLayout, abi};
use wasmtime::{AsContextMut, Extern, ImportType, Instance, InstancePre, Linker, Store, StoreContextMut, format_err};

use crate::engine::{Compiled, engine_fault};
use crate::linker::{State, linker};
use crate::watchdog::CodeRanges;

/// A metered module, compiled and linked, and the extension that goes into each of its instances.
#[derive(Clone)]
pub struct Module {
    pub(crate) linked: InstancePre<State>,
    pub(crate) layout: MemoryLayout,
    pub(crate) linker: Arc<Linker<State>>,
    extension: Option<wasmtime::Module>,
}

impl Module {
    pub(crate) fn link(Compiled { module, layout }: Compiled) -> Result<Self, Fault> {
        let linker = Arc::new(linker(module.engine()).map_err(engine_fault)?);
        Ok(Self { linked: linker.instantiate_pre(&module).map_err(engine_fault)?, layout, linker, extension: None })
    }

    pub(crate) fn extended_by(self, extension: Compiled) -> Self {
        Self { extension: Some(extension.module), ..self }
    }

    /// The instance whose exports a host calls. An extension's segments put its data and functions into it.
    pub(crate) async fn instantiate(&self, store: &mut Store<State>) -> wasmtime::Result<Instance> {
        let base = self.linked.instantiate_async(&mut *store).await?;
        if let Some(extension) = &self.extension {
            let imports = find_imports(store.as_context_mut(), &self.linker, base, extension);
            Instance::new_async(store, extension, &imports.ok_or_else(|| format_err!("it does not fit its base"))?)
                .await?;
        }
        Ok(base)
    }

    /// The addresses of the guest's own instructions, before it has loaded any.
    pub(crate) fn code_ranges(&self) -> CodeRanges {
        let ranges = CodeRanges::default();
        [self.linked.module()].into_iter().chain(&self.extension).for_each(|module| ranges.add(code_range(module)));
        ranges
    }
}

pub(crate) fn code_range(module: &wasmtime::Module) -> Range<usize> {
    let text = module.text().as_ptr_range();
    text.start as usize..text.end as usize
}

/// What a module that extends `base` imports, unless it asks for what is not there.
pub(crate) fn find_imports(
    mut store: StoreContextMut<'_, State>,
    linker: &Linker<State>,
    base: Instance,
    extension: &wasmtime::Module,
) -> Option<Vec<Extern>> {
    let find = |import: ImportType| match (import.module(), import.name()) {
        (abi::BASE, name) => base.get_export(&mut store, name),
        (abi::TABLE, slot) => {
            let function =
                *base.get_table(&mut store, abi::TABLE)?.get(&mut store, slot.parse().ok()?)?.as_func()??;
            function.matches_ty(&store, import.ty().func()?).then_some(function.into())
        }
        (module, name) => linker.get(&mut store, module, name).ok(),
    };
    extension.imports().map(find).collect()
}
