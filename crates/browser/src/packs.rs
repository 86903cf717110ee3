//! Reads the parts of a pack, which stays in a blob.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use js_sys::{Array, Uint8Array};
use wasmjudge_core::Fault;
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::wasi::Tree;
use web_sys::Blob;

use crate::js;

thread_local! {
    static FILES: RefCell<HashMap<Pin, Tree>> = RefCell::default();
}

/// The pack that a site's download stands for.
pub async fn restored(download: Blob) -> Result<Blob, Fault> {
    if !Pack::is_in_columns(&header(&download).await?) {
        return Ok(download);
    }
    let pack = Pack::from_columns(&js::read(&download).await?.into())?;
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&pack[..]))).map_err(js::fault)
}

pub async fn module(pack: &Blob) -> Result<Vec<u8>, Fault> {
    read(pack, Pack::module_range(&header(pack).await?)?).await
}

/// Each worker reads them once.
pub async fn files(pin: &Pin, pack: &Blob) -> Result<Tree, Fault> {
    if let Some(files) = FILES.with_borrow(|known| known.get(pin).cloned()) {
        return Ok(files);
    }
    let start = Pack::module_range(&header(pack).await?)?.end;
    let files = Pack::decode_files(read(pack, start..pack.size() as usize).await?.into())?;
    FILES.with_borrow_mut(|known| known.insert(pin.clone(), files.clone()));
    Ok(files)
}

async fn header(pack: &Blob) -> Result<Vec<u8>, Fault> {
    read(pack, 0..Pack::HEADER_BYTES).await
}

async fn read(pack: &Blob, range: Range<usize>) -> Result<Vec<u8>, Fault> {
    js::read(&pack.slice_with_f64_and_f64(range.start as f64, range.end as f64).map_err(js::fault)?).await
}
