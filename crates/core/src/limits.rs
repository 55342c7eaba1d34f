//! Input above these sizes is refused at once.

pub const GOAL_CHARS: usize = 8_000;
pub const AX_BYTES: usize = 16 * 1024 * 1024;
pub const AX_ELEMENTS: usize = 200_000;
pub const REPLY_BYTES: usize = 4 * 1024 * 1024;
/// An extraction stops at these, keeps what it has read, and does not end in `done`.
pub const ROWS: usize = 100_000;
pub const DATA_BYTES: usize = 64 * 1024 * 1024;
pub const PAGES: u32 = 1_000;
pub const FIELDS: usize = 100;
pub const STEPS: u32 = 1_000;
/// The most options that System One takes in one question.
pub const OPTIONS: usize = 255;
