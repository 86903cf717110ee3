//! One bound for values that may cross threads, where there are threads.

/// `Send + Sync` where there are threads, and nothing in the browser.
#[cfg(not(target_family = "wasm"))]
pub trait Shared: Send + Sync {}
#[cfg(not(target_family = "wasm"))]
impl<T: Send + Sync + ?Sized> Shared for T {}

/// `Send + Sync` where there are threads, and nothing in the browser.
#[cfg(target_family = "wasm")]
pub trait Shared {}
#[cfg(target_family = "wasm")]
impl<T: ?Sized> Shared for T {}
