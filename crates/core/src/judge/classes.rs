//! Links a program's class files into the module that extends its language's base.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_inspect::Listing;
use wasmjudge_wasi::Sparse;

use crate::pack::Pin;
use crate::{BuildError, Fault, Host};

/// Where the compiler writes them.
const CLASS_FOLDER: &str = "usr/classes/";
/// What the base's pack tells the linker of its module.
const INTERFACE: &str = "usr/java/interface";

/// With a `listing`, the program reports each of those lines to a watch.
pub(super) async fn link(
    host: &impl Host,
    base: &Pin,
    products: &BTreeMap<String, Sparse>,
    listing: Option<&Listing>,
) -> Result<Bytes, BuildError> {
    let class = |(path, file): (&String, &Sparse)| Some((path.strip_prefix(CLASS_FOLDER)?.into(), file.contents()));
    let (interface, classes) = (host.pack_file(base, INTERFACE).await?, products.iter().filter_map(class).collect());
    match wasmjudge_java::link(&interface, &classes, listing.map(Listing::first_sites)) {
        Ok(module) => Ok(module.into()),
        Err(wasmjudge_java::Error::Unavailable(said)) => Err(BuildError::Rejected(said)),
        Err(wasmjudge_java::Error::Internal(cause)) => Err(Fault::new(cause).context("cannot link the classes").into()),
    }
}
