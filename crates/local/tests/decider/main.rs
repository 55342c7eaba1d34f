//! The embedded decider on simulated screens.

mod forms;
mod stage;
