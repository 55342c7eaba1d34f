//! What a process supplies to a run.

pub mod chromium;
pub mod model;
