//! Modules that cost nothing to compile, and helpers for runs that go on in the background.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::time::{Duration, Instant};

/// Only a run that has hung takes this long, however busy the machine.
const TIMEOUT: Duration = Duration::from_secs(120);

fn module(data: &str, body: &str) -> Vec<u8> {
    let data: String = data.bytes().map(|byte| format!("\\{byte:02x}")).collect();
    wat::parse_str(format!(
        r#"(module
            (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
            (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
            (memory (export "memory") 2)
            (data (i32.const 16) "{data}")
            (func $read (result i32)
                (i64.store (i32.const 0) (i64.const 0x0000_8000_0001_0000))
                (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
                (i32.load (i32.const 8)))
            (func $write (param $to i32) (param $from i32) (param $length i32)
                (i32.store (i32.const 0) (local.get $from))
                (i32.store (i32.const 4) (local.get $length))
                (drop (call $fd_write (local.get $to) (i32.const 0) (i32.const 1) (i32.const 8))))
            (func (export "_start") (local $length i32) {body}))"#
    ))
    .unwrap()
}

/// Copies its input to its output.
pub fn cat() -> Vec<u8> {
    let write = "(call $write (i32.const 1) (i32.const 0x10000) (local.get $length))";
    module("", &format!("(loop $more (if (local.tee $length (call $read)) (then {write} (br $more))))"))
}

/// Writes to its two outputs, and exits.
pub fn printing(stdout: &str, stderr: &str, status: i32) -> Vec<u8> {
    let write = |to, from, length| format!("(call $write (i32.const {to}) (i32.const {from}) (i32.const {length}))");
    let (first, second) = (write(1, 16, stdout.len()), write(2, 16 + stdout.len(), stderr.len()));
    module(&[stdout, stderr].concat(), &format!("{first} {second} (call $exit (i32.const {status}))"))
}

/// Prints a line, and then never ends.
pub fn spinning() -> Vec<u8> {
    module("started\n", "(call $write (i32.const 1) (i32.const 16) (i32.const 8)) (loop (br 0))")
}

/// Takes this many mebibytes more, or fails.
pub fn growing(mebibytes: u32) -> Vec<u8> {
    module(
        "",
        &format!("(if (i32.lt_s (memory.grow (i32.const {})) (i32.const 0)) (then unreachable))", mebibytes * 16),
    )
}

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < TIMEOUT, "it never came about");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Reads up to and including the next line that holds `text`.
#[track_caller]
pub fn read_until(reader: &mut BufReader<impl Read>, text: &str) -> String {
    let mut read = String::new();
    while !read.contains(text) {
        assert!(reader.read_line(&mut read).unwrap() > 0, "{text:?} is not in:\n{read}");
    }
    read
}

/// A process that is killed if the test fails first.
pub struct Background(pub Child);

impl Background {
    /// Sends a signal, and gives the exit status.
    #[cfg(unix)]
    pub fn signal(&mut self, signal: i32) -> Option<i32> {
        // SAFETY: the call takes no pointer, and the process has not been waited for.
        assert_eq!(unsafe { libc::kill(self.0.id() as i32, signal) }, 0);
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// What a command writes to standard output when that is a terminal.
#[cfg(unix)]
pub fn on_terminal(mut command: std::process::Command) -> String {
    use std::os::fd::{FromRawFd, OwnedFd};
    use std::process::Stdio;
    use std::ptr::null_mut;

    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the name, settings and size may be null, and both descriptors are new.
    let (mut ours, theirs) = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        libc::fcntl(theirs, libc::F_SETFD, libc::FD_CLOEXEC);
        (std::fs::File::from_raw_fd(ours), OwnedFd::from_raw_fd(theirs))
    };
    command.env("TERM", "xterm").stdin(Stdio::null()).stdout(theirs).stderr(Stdio::null());
    let _child = Background(command.spawn().unwrap());
    drop(command);
    let mut written = Vec::new();
    // Linux ends a terminal's output with an error.
    _ = ours.read_to_end(&mut written);
    String::from_utf8(written).unwrap()
}
