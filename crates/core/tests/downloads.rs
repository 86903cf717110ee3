//! A site carries precompiled headers in columns, and gets the same pack back.

use bytes::Bytes;
use wasmjudge_core::pack::Pack;

/// Numbers with their widths in bits, written with the lowest bit first and filled up to a whole word.
fn words(fields: &[(u32, u32)]) -> Vec<u8> {
    let mut bits: Vec<_> =
        fields.iter().flat_map(|(number, width)| (0..*width).map(move |bit| (number >> bit & 1) as u8)).collect();
    bits.resize(bits.len().next_multiple_of(32), 0);
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |value, bit| value << 1 | bit)).collect()
}

/// A block with a plain record of two fields, and an abbreviated one of a field and a blob.
fn header() -> Vec<u8> {
    let enter_block = [(1, 2), (8, 8), (3, 4)];
    let plain_record = [(3, 3), (7, 6), (2, 6), (5, 6), (0b10_0001, 6), (9, 6)];
    let define_abbreviation = [(2, 3), (2, 5), (0, 1), (1, 3), (11, 5), (0, 1), (5, 3)];
    let abbreviated_record = [(4, 3), (2000, 11), (4, 6)];
    let records = words(&[&plain_record[..], &define_abbreviation, &abbreviated_record].concat());
    let body = [records, b"blob".into(), words(&[(0, 3)])].concat();
    [b"CPCH".into(), words(&enter_block), words(&[(body.len() as u32 / 4, 32)]), body].concat()
}

fn pack_with(name: &str, contents: Vec<u8>) -> Bytes {
    let files = [(name.to_owned(), Bytes::from(contents)), ("notes.txt".into(), "text".into())].into_iter().collect();
    Pack { module: "module".into(), files }.encode().into()
}

#[test]
fn a_pack_with_a_precompiled_header_comes_back_whole() {
    let pack = pack_with("usr/all.pch", header());
    let download = Pack::for_download(&pack).unwrap();
    assert!(Pack::is_in_columns(&download[..Pack::HEADER_BYTES]));
    assert_eq!(Pack::from_columns(&download).unwrap(), pack);
}

#[test]
fn any_other_pack_is_carried_as_it_is() {
    let pack = pack_with("usr/all.h", header());
    assert_eq!(Pack::for_download(&pack).unwrap(), pack);
    assert!(!Pack::is_in_columns(&pack));
}

#[test]
fn a_header_or_a_download_that_is_cut_short_is_an_error() {
    let mut cut = header();
    cut.truncate(cut.len() - 4);
    assert!(Pack::for_download(&pack_with("all.pch", cut)).is_err());

    let download = Pack::for_download(&pack_with("all.pch", header())).unwrap();
    assert!(Pack::from_columns(&download.slice(..download.len() - 1)).is_err());
}
