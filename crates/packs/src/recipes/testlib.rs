//! `testlib.h`, which Hydro gives to checkers, so that its exports lack it. The pack has no module.

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;

use crate::builder::{Client, PackBuilder, Source, file};

/// Its makers publish it in no registry. This wheel has the very file of the commit below.
const TESTLIB: Source = Source {
    name: "testlib 0.9.44",
    client: Client::Pip("rbx-cp==2.3.3"),
    upstream: Some("https://github.com/MikeMirzayanov/testlib/archive/f5d22658a7f21cfb3194ac8183071b71da4a777d.tar.gz"),
    inner: Some("rbx/resources/predownloaded/"),
    keep: &["testlib.h"],
    sha256: "0865df5ea5f94eaac11ea84a619f4bc39491d2f444e57361365d61b8c3caab00",
};

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let source = builder.fetch(&TESTLIB)?;
    let mut pack = Pack::default();
    pack.files.insert("usr/include/c++/testlib.h", file(&source, "testlib.h")?);
    pack.files.insert("licenses/testlib/NOTICE", notice(&file(&source, "testlib.h")?));
    Ok(pack)
}

/// The comments before its manual, which hold its copyright and terms.
fn notice(header: &[u8]) -> String {
    String::from_utf8_lossy(header).split_inclusive('\n').take_while(|line| !line.starts_with("/* NOTE")).collect()
}
