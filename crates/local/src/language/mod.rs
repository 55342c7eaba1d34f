//! Words: what they are, what they mean to an interface, and when two of them agree.

mod lexicon;
mod literal;
mod overlap;
mod text;

pub use lexicon::{Act, Cue, Kind, Language, Link, Measure, Tag, key_named};
pub use literal::{Date, clock_time, number};
pub use overlap::{Overlap, likeness, overlap};
pub use text::{Shape, Text, Word};
