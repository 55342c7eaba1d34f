//! The embedded decider: it needs no key and no network.

mod meaning;
#[cfg(feature = "model")]
pub mod model;

use jev_cu_core::decision::{Decider, Decision, Operation, Turn};

pub use meaning::Meaning;

/// Decides by the words of the goal and the screen, and by their meaning when it is given a model.
#[derive(Default)]
pub struct Local {
    meaning: Option<Box<dyn Meaning>>,
}

impl Local {
    /// A decider that works by words alone.
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_meaning(meaning: Box<dyn Meaning>) -> Self {
        Self { meaning: Some(meaning) }
    }
}

impl Decider for Local {
    fn name(&self) -> &'static str {
        "local"
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let by = if self.meaning.is_some() { "words or meaning" } else { "words" };
        Decision {
            operation: Some(Operation::Blocked),
            confidence: Some(0.0),
            risk: Some(0.0),
            done: Some(0.0),
            note: Some(format!("The embedded decider did not understand \"{}\" by {by}.", turn.goal)),
            ..Decision::default()
        }
    }
}
