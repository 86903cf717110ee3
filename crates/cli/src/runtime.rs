//! Tokio, for work that uses sockets, pipes or timers.

use std::io;

use tokio::runtime::Builder;
use wasmjudge_native::threads;

/// Blocks until `work` is done, on a runtime and a thread of its own.
pub fn wait_for<T: Send>(mut runtime: Builder, work: impl AsyncFnOnce() -> T + Send) -> io::Result<T> {
    threads::on_new_thread(move || {
        let runtime = runtime.enable_all().thread_stack_size(threads::STACK_BYTES).build()?;
        #[expect(clippy::disallowed_methods, reason = "the thread is new")]
        let result = runtime.block_on(work());
        runtime.shutdown_background();
        Ok(result)
    })
}
