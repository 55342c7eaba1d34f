//! Grounding: which control some words of the goal refer to.

mod assess;
mod lists;
mod measure;
mod pick;
pub mod semantic;
mod wanted;

pub use assess::{Match, assess, named, placed};
pub use lists::is_selector;
pub use measure::{cell, column, figure_in_row, tables};
pub use pick::{Picked, all, pick};
pub use wanted::{Wanted, fits_bound, has_affixes};
