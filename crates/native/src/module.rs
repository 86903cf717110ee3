//! A guest's machine code, linked with what it imports.

use std::ops::Range;
use std::sync::Arc;

use wasmjudge_core::Fault;
use wasmjudge_meter::{MemoryLayout, abi};
use wasmtime::{Instance, InstancePre, Linker, Store, format_err};

use crate::engine::{Compiled, engine_fault};
use crate::linker::{State, linker};

/// A metered module, compiled and linked, and the extension that goes into each of its instances.
#[derive(Clone)]
pub struct Module {
    pub(crate) linked: InstancePre<State>,
    pub(crate) layout: MemoryLayout,
    linker: Arc<Linker<State>>,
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
            let find = |import: wasmtime::ImportType| match (import.module(), import.name()) {
                (abi::BASE, name) => {
                    base.get_export(&mut *store, name).ok_or_else(|| format_err!("no base has {name}"))
                }
                (module, name) => self.linker.get(&mut *store, module, name),
            };
            let imports: Vec<_> = extension.imports().map(find).collect::<Result<_, _>>()?;
            Instance::new_async(store, extension, &imports).await?;
        }
        Ok(base)
    }

    /// The addresses of the guest's own instructions.
    pub(crate) fn code_ranges(&self) -> Vec<Range<usize>> {
        let texts = [self.linked.module()].into_iter().chain(&self.extension).map(|it| it.text().as_ptr_range());
        texts.map(|text| text.start as usize..text.end as usize).collect()
    }
}
