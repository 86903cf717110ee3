//! The functions of WASI preview 1, and the judge's own two, which are all that a guest may import.

use wasmparser::ValType::{I32, I64};
use wasmparser::{FuncType, ValType};

pub(crate) const WASI_MODULE: &str = "wasi_snapshot_preview1";

macro_rules! syscalls {
    ($($variant:ident $name:literal ($($param:ident)*),)*) => {
        /// A function of WASI preview 1. Its discriminant is what [`crate::abi::CALL`] receives.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Syscall {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Syscall {
            /// Every function, indexed by its discriminant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name under which it is imported.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            fn params(self) -> &'static [ValType] {
                match self { $(Self::$variant => &[$($param),*],)* }
            }
        }
    };
}

syscalls! {
    ArgsGet "args_get" (I32 I32),
    ArgsSizesGet "args_sizes_get" (I32 I32),
    EnvironGet "environ_get" (I32 I32),
    EnvironSizesGet "environ_sizes_get" (I32 I32),
    ClockResGet "clock_res_get" (I32 I32),
    ClockTimeGet "clock_time_get" (I32 I64 I32),
    FdAdvise "fd_advise" (I32 I64 I64 I32),
    FdAllocate "fd_allocate" (I32 I64 I64),
    FdClose "fd_close" (I32),
    FdDatasync "fd_datasync" (I32),
    FdFdstatGet "fd_fdstat_get" (I32 I32),
    FdFdstatSetFlags "fd_fdstat_set_flags" (I32 I32),
    FdFdstatSetRights "fd_fdstat_set_rights" (I32 I64 I64),
    FdFilestatGet "fd_filestat_get" (I32 I32),
    FdFilestatSetSize "fd_filestat_set_size" (I32 I64),
    FdFilestatSetTimes "fd_filestat_set_times" (I32 I64 I64 I32),
    FdPread "fd_pread" (I32 I32 I32 I64 I32),
    FdPrestatGet "fd_prestat_get" (I32 I32),
    FdPrestatDirName "fd_prestat_dir_name" (I32 I32 I32),
    FdPwrite "fd_pwrite" (I32 I32 I32 I64 I32),
    FdRead "fd_read" (I32 I32 I32 I32),
    FdReaddir "fd_readdir" (I32 I32 I32 I64 I32),
    FdRenumber "fd_renumber" (I32 I32),
    FdSeek "fd_seek" (I32 I64 I32 I32),
    FdSync "fd_sync" (I32),
    FdTell "fd_tell" (I32 I32),
    FdWrite "fd_write" (I32 I32 I32 I32),
    PathCreateDirectory "path_create_directory" (I32 I32 I32),
    PathFilestatGet "path_filestat_get" (I32 I32 I32 I32 I32),
    PathFilestatSetTimes "path_filestat_set_times" (I32 I32 I32 I32 I64 I64 I32),
    PathLink "path_link" (I32 I32 I32 I32 I32 I32 I32),
    PathOpen "path_open" (I32 I32 I32 I32 I32 I64 I64 I32 I32),
    PathReadlink "path_readlink" (I32 I32 I32 I32 I32 I32),
    PathRemoveDirectory "path_remove_directory" (I32 I32 I32),
    PathRename "path_rename" (I32 I32 I32 I32 I32 I32),
    PathSymlink "path_symlink" (I32 I32 I32 I32 I32),
    PathUnlinkFile "path_unlink_file" (I32 I32 I32),
    PollOneoff "poll_oneoff" (I32 I32 I32 I32),
    ProcExit "proc_exit" (I32),
    ProcRaise "proc_raise" (I32),
    SchedYield "sched_yield" (),
    RandomGet "random_get" (I32 I32),
    SockAccept "sock_accept" (I32 I32 I32),
    SockRecv "sock_recv" (I32 I32 I32 I32 I32 I32),
    SockSend "sock_send" (I32 I32 I32 I32 I32),
    SockShutdown "sock_shutdown" (I32 I32),
    Probe "judge_probe" (I32 I32 I32 I32),
    Load "judge_load" (I32 I32 I32),
}

impl Syscall {
    /// The most arguments that any function takes.
    pub const ARGUMENTS: usize = 9;

    /// The function that a guest imports under this module, name and type.
    pub(crate) fn find(module: &str, name: &str, ty: &FuncType) -> Option<Self> {
        let syscall = *Self::ALL.iter().find(|syscall| syscall.name() == name)?;
        let results: &[ValType] = if syscall == Self::ProcExit { &[] } else { &[I32] };
        (module == WASI_MODULE && ty.params() == syscall.params() && ty.results() == results).then_some(syscall)
    }
}
