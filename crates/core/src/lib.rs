//! The rules of jev-cu. Nothing here does I/O or reads a clock, so every host runs the same logic.
//!
//! ```text
//! driver ─ Screen → candidates → questions → decider → gate → Approved → driver
//! ```

pub mod action;
pub mod address;
pub mod ax;
pub mod candidates;
mod chat;
pub mod data;
pub mod decision;
pub mod driver;
pub mod effect;
mod error;
pub mod evidence;
pub mod gate;
pub mod http;
pub mod limits;
pub mod machine;
pub mod memory;
pub mod pick;
pub mod questions;
pub mod replay;
pub mod role;
pub mod run;
pub mod screen;
pub mod secrets;
pub mod systemone;
pub mod text;
pub mod text_model;
pub mod trace;

pub use error::Error;
