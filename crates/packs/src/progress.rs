//! How a build says what it is doing.

/// What is being done for a pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The pack's name.
    pub pack: String,
    /// Such as `compiling`.
    pub step: String,
    /// How much of this step is done.
    pub done: usize,
    /// How much there is to do in this step, or 0 if that is unknown.
    pub total: usize,
    /// The work on this pack has ended, well or badly.
    pub finished: bool,
}
