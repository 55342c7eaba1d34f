//! The embedded decider: it needs no key and no network.
//!
//! ```text
//! goal → clauses ┐
//!                ├→ grounding → a skill's next move → check of its effect
//! screen → view  ┘
//! ```
//!
//! Every word of the goal has to be accounted for: by a control that was used, by text that was typed, or by
//! the screen around them. What is left over is the reason to look further, or to abstain.

mod credit;
mod effect;
mod goal;
mod ground;
mod language;
mod meaning;
#[cfg(feature = "model")]
pub mod model;
mod progress;
mod records;
mod skills;
mod view;
mod work;

use jev_cu_core::decision::{Decider, Decision, Turn};

use goal::Goal;
pub use meaning::Meaning;
pub use records::Weighed;

/// Decides by the words of the goal and the screen, and by their meaning when it is given a model.
#[derive(Default)]
pub struct Local {
    meaning: Option<Box<dyn Meaning>>,
    /// The last goal, so that a run parses it once.
    goal: Goal,
    /// That goal as it was given, since `goal` may be worded more plainly.
    given: String,
}

impl Local {
    /// A decider that works by words alone.
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_meaning(meaning: Box<dyn Meaning>) -> Self {
        Self { meaning: Some(meaning), ..Self::default() }
    }
}

impl Decider for Local {
    fn name(&self) -> &'static str {
        "local"
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        self.weigh(turn).0
    }
}

impl Local {
    /// The decision, and the candidates that the scorer weighed for it.
    pub fn weigh(&mut self, turn: &Turn) -> (Decision, Vec<Weighed>) {
        if self.given != turn.goal || self.goal.today != turn.today {
            self.goal = records::plainly(turn.goal, |goal| Goal::parse(goal, turn.today));
            self.given = turn.goal.to_owned();
        }
        let progress = credit::recall(&self.goal, turn);
        let view = view::View::new(turn.screen, turn.goal, &self.goal, &progress.before);
        let meaning = self.meaning.as_mut().map(|meaning| meaning.as_mut() as &mut dyn Meaning);
        let mut work = work::Work { goal: &self.goal, turn, view: &view, meaning, progress, weighed: Vec::new() };
        (skills::decide(&mut work), work.weighed)
    }
}
