//! What the server asks of the operating system.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

/// Such a time as `2027-01-31T09:30:00.000Z`.
pub fn timestamp(milliseconds: i64) -> String {
    humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(milliseconds.max(0) as u64)).to_string()
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

/// The bytes of memory that the machine or container has, where that can be told.
pub fn memory() -> Option<u64> {
    #[cfg(unix)]
    {
        // SAFETY: `sysconf` only reads a setting.
        let [pages, page] = [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
        let machine = u64::try_from(pages).ok()? * u64::try_from(page).ok()?;
        let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
        Some(container.and_then(|most| most.trim().parse().ok()).map_or(machine, |most: u64| most.min(machine)))
    }
    #[cfg(not(unix))]
    None
}

/// The bytes of memory that a process holds apart from mapped files, on Linux.
pub fn private_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(kibibytes.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}

/// Sets the soft limit on a resource, as far as the hard limit allows.
#[cfg(unix)]
fn set_limit(resource: i32, wanted: impl Fn(libc::rlim_t) -> libc::rlim_t) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls are given a valid `rlimit`.
    unsafe {
        if libc::getrlimit(resource as _, &mut limit) == 0 {
            limit.rlim_cur = wanted(limit.rlim_cur).min(limit.rlim_max);
            libc::setrlimit(resource as _, &limit);
        }
    }
}

/// Every waiting student holds a connection, and the usual limit is as low as 256.
pub fn allow_many_connections() {
    #[cfg(unix)]
    set_limit(libc::RLIMIT_NOFILE as _, |current| current.max(10240));
}

/// Has this process ended if it takes more memory or processor time than this.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn limit_this_process(bytes: u64, time: Duration) {
    #[cfg(unix)]
    for (resource, most) in [(libc::RLIMIT_DATA, bytes), (libc::RLIMIT_CPU, time.as_secs()), (libc::RLIMIT_CORE, 0)] {
        set_limit(resource as _, |_| most as _);
    }
}

/// Whether a process ended by passing such a limit. A failed allocation aborts it.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn passed_a_limit(status: std::process::ExitStatus) -> bool {
    #[cfg(unix)]
    return matches!(std::os::unix::process::ExitStatusExt::signal(&status), Some(libc::SIGABRT | libc::SIGXCPU));
    #[cfg(not(unix))]
    false
}
