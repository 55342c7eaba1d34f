//! Grounding: which control some words of the goal refer to.

mod evidence;
mod lists;
mod pick;
pub mod semantic;
mod wanted;

pub use evidence::{Match, assess, is_decisive, named, placed};
pub use lists::is_selector;
pub use pick::{Picked, all, pick};
pub use wanted::{Wanted, fits_bound, has_affixes};
