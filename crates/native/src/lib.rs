//! What a process supplies to a run. All of it runs on a current-thread tokio runtime, inside a `LocalSet`.

pub mod chromium;
pub mod drivers;
pub mod http;
pub mod memory;
pub mod model;
mod pump;
pub mod settings;
pub mod store;

pub use pump::{Host, decide, run, run_with};
