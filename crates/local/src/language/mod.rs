//! Words: what they are, what they mean to an interface, and when two of them agree.

mod lexicon;
mod literal;
mod overlap;
mod text;

pub use lexicon::{Act, Cue, Kind, Language, Measure, Relation, Tag, key_named, tags_of};
pub use literal::{Date, clock_time, number};
pub use overlap::{Overlap, likeness, overlap};
pub use text::{Shape, Text, Word};
