//! The in-memory file system against a simple model, through the calls that a guest makes.

#[path = "../guest/mod.rs"]
mod guest;
mod model;

use guest::Guest;
use model::Model;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wasmjudge_meter::Syscall::{self, *};
use wasmjudge_wasi::{Ending, Tree};

const QUOTA: usize = 100;
const ROOT: u64 = 3;
const FOLLOW: u64 = 1;
/// Addresses in the guest's memory.
const RESULT: u64 = 0;
const BUFFER_TABLE: u64 = 64;
const PATHS: [u64; 2] = [100, 200];
const DATA: u64 = 300;

#[derive(Clone, Debug)]
enum Call {
    Open { path: String, create: bool, truncate: bool, appends: bool },
    Close(u64),
    Read(u64, usize),
    Write(u64, Vec<u8>),
    Seek(u64, usize),
    Resize(u64, usize),
    Size(String),
    List(String),
    MakeFolder(String),
    Symlink(String, String),
    Link(String, String),
    Unlink(String),
    RemoveFolder(String),
    Rename(String, String),
}

#[derive(Debug, PartialEq)]
enum Answer {
    Done,
    Number(u64),
    Bytes(Vec<u8>),
    Names(Vec<String>),
    /// The run passed its quota.
    Ended,
}

impl Guest {
    fn put(&mut self, address: u64, bytes: impl AsRef<[u8]>) -> [u64; 2] {
        let bytes = bytes.as_ref();
        self.memory[address as usize..][..bytes.len()].copy_from_slice(bytes);
        [address, bytes.len() as u64]
    }

    fn word(&self, address: u64) -> u64 {
        u32::from_le_bytes(*self.memory[address as usize..].first_chunk().unwrap()).into()
    }

    fn attempt(&mut self, syscall: Syscall, arguments: &[&[u64]]) -> Option<Answer> {
        self.call(syscall, &arguments.concat())
            .map_or(Some(Answer::Ended), |errno| (errno == 0).then_some(Answer::Done))
    }

    /// Moves bytes through two buffers, as the C library does.
    fn transfer(&mut self, syscall: Syscall, fd: u64, length: usize) -> Option<Answer> {
        let (first, length) = (length as u64 / 2, length as u64);
        let table = [DATA, first, DATA + first, length - first].map(|field| (field as u32).to_le_bytes());
        self.put(BUFFER_TABLE, table.as_flattened());
        self.attempt(syscall, &[&[fd, BUFFER_TABLE, 2, RESULT]])
    }

    fn open(&mut self, path: &str, flags: u64, rights: u64, appends: bool) -> Option<u64> {
        let path = self.put(PATHS[0], path);
        self.attempt(PathOpen, &[&[ROOT, FOLLOW], &path, &[flags, rights, 0, appends.into(), RESULT]])?;
        Some(self.word(RESULT))
    }

    /// Reads a folder one entry at a time, and leaves out `.` and `..`.
    fn list(&mut self, path: &str) -> Option<Vec<String>> {
        let (fd, mut cookie, mut names) = (self.open(path, 2, 1 << 14, false)?, 0, Vec::new());
        while self.attempt(FdReaddir, &[&[fd, DATA, 30, cookie, RESULT]]).is_some() && self.word(RESULT) > 0 {
            cookie = self.word(DATA);
            let name = &self.memory[DATA as usize + 24..][..self.word(DATA + 16) as usize];
            names.push(String::from_utf8_lossy(name).into());
        }
        self.attempt(FdClose, &[&[fd]])?;
        Some(names.split_off(2))
    }

    fn on_path(&mut self, syscall: Syscall, path: &str) -> Option<Answer> {
        let path = self.put(PATHS[0], path);
        self.attempt(syscall, &[&[ROOT], &path])
    }

    fn on_paths(&mut self, syscall: Syscall, before: &[u64], one: &str, other: &str) -> Option<Answer> {
        let (one, other) = (self.put(PATHS[0], one), self.put(PATHS[1], other));
        self.attempt(syscall, &[before, &one, &[ROOT], &other])
    }

    fn apply(&mut self, call: &Call) -> Option<Answer> {
        match call {
            Call::Open { path, create, truncate, appends } => {
                self.open(path, u64::from(*create) | u64::from(*truncate) << 3, u64::MAX, *appends).map(Answer::Number)
            }
            Call::Close(fd) => self.attempt(FdClose, &[&[*fd]]),
            Call::Read(fd, length) => {
                self.transfer(FdRead, *fd, *length)?;
                Some(Answer::Bytes(self.memory[DATA as usize..][..self.word(RESULT) as usize].into()))
            }
            Call::Write(fd, bytes) => {
                self.put(DATA, bytes);
                self.transfer(FdWrite, *fd, bytes.len())
            }
            Call::Seek(fd, position) => self.attempt(FdSeek, &[&[*fd, *position as u64, 0, RESULT]]),
            Call::Resize(fd, length) => self.attempt(FdFilestatSetSize, &[&[*fd, *length as u64]]),
            Call::Size(path) => {
                let path = self.put(PATHS[0], path);
                self.attempt(PathFilestatGet, &[&[ROOT, FOLLOW], &path, &[RESULT]])?;
                Some(Answer::Number(self.word(RESULT + 32)))
            }
            Call::List(path) => self.list(path).map(Answer::Names),
            Call::MakeFolder(path) => self.on_path(PathCreateDirectory, path),
            Call::Unlink(path) => self.on_path(PathUnlinkFile, path),
            Call::RemoveFolder(path) => self.on_path(PathRemoveDirectory, path),
            Call::Symlink(target, path) => self.on_paths(PathSymlink, &[], target, path),
            Call::Link(from, to) => self.on_paths(PathLink, &[ROOT, 0], from, to),
            Call::Rename(from, to) => self.on_paths(PathRename, &[ROOT], from, to),
        }
    }
}

/// Few names, so that calls meet each other's files.
fn paths() -> impl Strategy<Value = String> {
    let folders =
        proptest::sample::select(&["", "", "", "", "a/", "b/", "b/", "c/", "./", "../", "b/../", "b/b/", "c/../"][..]);
    (folders, proptest::sample::select(&["a", "b", "c"][..])).prop_map(|(folder, name)| format!("{folder}{name}"))
}

fn calls() -> impl Strategy<Value = Call> {
    let (fds, sizes) = (|| 4..7_u64, || 0..50_usize);
    prop_oneof![
        3 => (paths(), any::<[bool; 3]>())
            .prop_map(|(path, [create, truncate, appends])| Call::Open { path, create, truncate, appends }),
        1 => fds().prop_map(Call::Close),
        2 => (fds(), sizes()).prop_map(|(fd, length)| Call::Read(fd, length)),
        3 => (fds(), proptest::collection::vec(1..=255_u8, 1..20)).prop_map(|(fd, bytes)| Call::Write(fd, bytes)),
        1 => (fds(), sizes()).prop_map(|(fd, position)| Call::Seek(fd, position)),
        1 => (fds(), sizes()).prop_map(|(fd, length)| Call::Resize(fd, length)),
        1 => paths().prop_map(Call::Size),
        1 => prop_oneof![paths(), Just(".".into())].prop_map(Call::List),
        1 => paths().prop_map(Call::MakeFolder),
        1 => (paths(), paths()).prop_map(|(target, path)| Call::Symlink(target, path)),
        1 => (paths(), paths()).prop_map(|(from, to)| Call::Link(from, to)),
        2 => paths().prop_map(Call::Unlink),
        1 => paths().prop_map(Call::RemoveFolder),
        2 => (paths(), paths()).prop_map(|(from, to)| Call::Rename(from, to)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn files_behave_as_in_the_model(calls in proptest::collection::vec(calls(), 0..80)) {
        let tree = Tree::from_iter([("a", "first"), ("b/a", "second")]);
        let (mut guest, mut model) = (Guest::new(tree.clone(), vec![0; 1000], QUOTA as u64), Model::new("first", "second"));
        for call in &calls {
            let answer = guest.apply(call);
            prop_assert_eq!(&answer, &model.apply(call), "{:?}", call);
            if answer == Some(Answer::Ended) {
                prop_assert_eq!(guest.finish().ending, Ending::TooMuchOutput);
                return Ok(());
            }
        }
        let written = guest.finish().files.into_iter().map(|(path, bytes)| (path, bytes.to_vec()));
        prop_assert_eq!(written.collect::<std::collections::BTreeMap<_, _>>(), model.written());
        prop_assert_eq!(tree.files(), [("a".into(), "first".into()), ("b/a".into(), "second".into())]);
    }
}
