//! The embedded decider on simulated screens.

mod controls;
mod forms;
mod limits;
mod stage;
mod widgets;
