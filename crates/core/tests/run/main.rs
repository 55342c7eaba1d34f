//! Whole runs on simulated time, one scenario a file.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod answers;
mod approval;
mod ax_text;
mod budgets;
mod chat;
mod done;
mod doubts;
mod evidence;
mod forms;
mod inquiries;
mod memory;
mod questions;
mod replay;
mod service;
mod texts;
mod world;
