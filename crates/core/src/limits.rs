//! Input above these sizes is refused at once.

pub const GOAL_CHARS: usize = 8_000;
pub const AX_BYTES: usize = 16 * 1024 * 1024;
pub const AX_ELEMENTS: usize = 200_000;
pub const REPLY_BYTES: usize = 4 * 1024 * 1024;
pub const STEPS: u32 = 1_000;
/// The most options that System One takes in one question.
pub const OPTIONS: usize = 255;
