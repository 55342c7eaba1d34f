//! The embedded decider on simulated screens.

mod controls;
mod forms;
mod intents;
mod limits;
mod records;
mod stage;
mod widgets;
