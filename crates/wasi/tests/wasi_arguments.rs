//! Any call with any arguments: no panic, no more work than was paid for, and the same result every time.

#[path = "../../../tests/support/fuzz.rs"]
mod fuzz;
mod guest;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fuzz::Random;
use guest::Guest;
use wasmjudge_meter::Syscall::{self, *};
use wasmjudge_wasi::Tree;

const MEMORY: u64 = 1 << 16;
const QUOTA: u64 = 1 << 20;
/// Where the memory holds a table of buffers, and where one path for every 16 bytes.
const BUFFERS: u64 = 0x1000;
const PATHS: u64 = 0x2000;
const NAMES: [&str; 14] =
    ["a", "b", "d", "d/", "d/f", "d/a", "d/..", "../a", ".", "/a", "a/a", "d//./f", "dev/stdin", "dev/urandom"];
/// What the host may allocate for each unit of fuel.
const BYTES_PER_FUEL: u64 = 16;

thread_local!(static ALLOCATED: Cell<u64> = const { Cell::new(0) });

/// Counts bytes as a measure of work that, unlike time, is the same on every machine.
struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size() as u64);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// One letter for each argument: descriptor, address, table of buffers, small number, 64-bit size, rights.
/// A path, `p`, is two arguments.
fn shape(syscall: Syscall) -> &'static str {
    match syscall {
        ArgsGet | ArgsSizesGet | EnvironGet | EnvironSizesGet => "aa",
        ClockResGet | Probe => "na",
        ClockTimeGet => "nsa",
        FdAdvise | FdAllocate | FdFilestatSetSize | FdFilestatSetTimes => "dssn",
        FdClose | FdDatasync | FdSync | FdRenumber => "dd",
        FdFdstatGet | FdFilestatGet | FdPrestatGet | FdPrestatDirName | FdTell => "dan",
        FdFdstatSetFlags | SockAccept | SockRecv | SockSend | SockShutdown => "dn",
        FdFdstatSetRights => "drr",
        FdPread | FdPwrite => "dbnsa",
        FdRead | FdWrite => "dbna",
        FdReaddir => "daasa",
        FdSeek => "dsna",
        PathCreateDirectory | PathRemoveDirectory | PathUnlinkFile => "dp",
        PathFilestatGet => "dnpa",
        PathFilestatSetTimes => "dnpssn",
        PathLink => "dnpdp",
        PathOpen => "dnpnrrna",
        PathReadlink => "dpana",
        PathRename => "dpdp",
        PathSymlink => "pdp",
        PollOneoff => "aana",
        RandomGet => "aa",
        Load => "ana",
        ProcExit | ProcRaise | SchedYield => "n",
    }
}

/// Mostly plausible, so that calls get past their first check and build up state.
fn arguments(syscall: Syscall, random: &mut Random) -> Vec<u64> {
    let mut arguments = Vec::new();
    for kind in shape(syscall).chars() {
        let name = random.below(NAMES.len());
        let (plausible, mask) = match kind {
            'd' if syscall.name().starts_with("path") => (random.pick(&[3, 3, 3, 3, 4, 5]), u32::MAX.into()),
            'd' => (random.pick(&[0, 1, 2, 4, 4, 4, 5, 5, 6]), u32::MAX.into()),
            'a' => (random.pick(&[0, 8, 0x4000, 0x4001]), u32::MAX.into()),
            'b' => (BUFFERS + 8 * random.below(8) as u64, u32::MAX.into()),
            'n' => (random.pick(&[0, 0, 1, 1, 1, 2, 3, 5, 8, 9]), u32::MAX.into()),
            's' => (random.pick(&[0, 1, 100, QUOTA / 4, QUOTA / 4 - 1]), u64::MAX),
            'r' => (random.pick(&[u64::MAX, u64::MAX, !64]), u64::MAX),
            _ => (PATHS + 16 * name as u64, u32::MAX.into()),
        };
        let length = (kind == 'p').then_some(NAMES[name].len() as u64);
        for value in [plausible].into_iter().chain(length) {
            let edges = [0, 1024, 4096, MEMORY, QUOTA, 1 << 31, 1 << 32, 1 << 63, random.number()];
            let wild = random.pick(&edges).wrapping_sub(random.pick(&[0, 1, 4, 8]));
            arguments.push(if random.one_in(25) { wild & mask } else { value });
        }
    }
    arguments
}

fn new_guest() -> Guest {
    let mut memory = vec![0; MEMORY as usize];
    let buffers: [[u64; 2]; 8] =
        [[0x4000, 1], [0x4000, 0], [0x5000, 100], [0x4000, 0x8000], [0x4000, 1], [0, MEMORY], [MEMORY, 0], [MEMORY, 1]];
    let table = buffers.map(|[address, length]| (address | length << 32).to_le_bytes());
    memory[BUFFERS as usize..][..64].copy_from_slice(table.as_flattened());
    for (index, name) in NAMES.iter().enumerate() {
        memory[PATHS as usize + 16 * index..][..name.len()].copy_from_slice(name.as_bytes());
    }
    Guest::new(Tree::from_iter([("a", "first"), ("d/f", "second")]), memory, QUOTA)
}

/// The replies, up to the end of the run, and what it left.
fn play(calls: &[(Syscall, Vec<u64>)]) -> impl PartialEq {
    let (mut guest, before) = (new_guest(), ALLOCATED.get());
    let replies: Vec<_> = calls.iter().map_while(|(syscall, arguments)| guest.call(*syscall, arguments)).collect();
    // A call that ends the run is not charged.
    let (allocated, allowed) = (ALLOCATED.get() - before, guest.fuel_used * BYTES_PER_FUEL + 2 * QUOTA);
    assert!(allocated <= allowed, "allocated {allocated} bytes for {} fuel", guest.fuel_used);
    let (memory, outcome) = (guest.memory.clone(), guest.finish());
    assert!(outcome.stdout.len() as u64 <= QUOTA && outcome.files.values().all(|file| file.len() as u64 <= QUOTA));
    (replies, memory, outcome.fuel, outcome.stdout, outcome.stderr, outcome.files)
}

#[test]
fn arbitrary_calls() {
    fuzz::run(1000, |random| {
        let mut calls = Vec::new();
        while calls.len() < 200 {
            let any = random.pick(Syscall::ALL);
            let syscall = random.pick(&[any, any, any, any, any, PathOpen, FdWrite, FdFilestatSetSize]);
            if !matches!(syscall, ProcExit | ProcRaise) || random.one_in(20) {
                calls.push((syscall, arguments(syscall, random)));
            }
            // Work that is not paid for shows in a loop.
            if random.one_in(40) {
                let body = calls[calls.len().saturating_sub(3)..].to_vec();
                calls.extend(std::iter::repeat_n(body, 20).flatten());
            }
        }
        assert!(play(&calls) == play(&calls));
    });
}

#[test]
fn a_large_file_is_not_copied_for_the_price_of_a_byte() {
    let open = (PathOpen, vec![3, 0, PATHS, 1, 0, u64::MAX, 0, 0, 0]);
    let resize = |round: u64| (FdFilestatSetSize, vec![4, QUOTA / 2 - round % 2]);
    play(&[open].into_iter().chain((0..200).map(resize)).collect::<Vec<_>>());
}
