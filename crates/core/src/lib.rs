//! The rules of jev-cu. Nothing here does I/O or reads a clock, so every host runs the same logic.
//!
//! ```text
//! driver ─ Screen → candidates → questions → decider → gate → Approved → driver
//! ```

pub mod action;
pub mod ax;
pub mod decision;
pub mod driver;
mod error;
pub mod gate;
pub mod limits;
pub mod role;
pub mod screen;
pub mod secrets;
pub mod text;

pub use error::Error;
