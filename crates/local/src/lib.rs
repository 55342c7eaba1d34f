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
mod screen_mends;
mod skills;
mod view;
mod work;

use jev_cu_core::{
    decision::{Decider, Decision, Turn},
    screen::Element,
};

use goal::Goal;
pub use meaning::Meaning;
use progress::Progress;
pub use records::Weighed;
use records::titles;

/// Decides by the words of the goal and the screen, and by their meaning when it is given a model.
#[derive(Default)]
pub struct Local {
    meaning: Option<Box<dyn Meaning>>,
    /// The last goal, so that a run parses it once.
    goal: Goal,
    /// That goal as it was given but for its titles, since `goal` may be worded more plainly.
    given: String,
    has_table: bool,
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
        let turn = &Turn { screen: &screen_mends::mended(turn.screen), ..*turn };
        let progress = self.read_goal(turn);
        let view = view::View::new(turn.screen, turn.goal, &self.goal, &progress.before);
        let meaning = self.meaning.as_mut().map(|meaning| meaning.as_mut() as &mut dyn Meaning);
        let mut work = work::Work { goal: &self.goal, turn, view: &view, meaning, progress, weighed: Vec::new() };
        (skills::decide(&mut work), work.weighed)
    }

    /// Parses the goal with the titles that are known so far, and returns how far it has come.
    fn read_goal(&mut self, turn: &Turn) -> Progress {
        let mut memos = turn.history.iter().rev().filter_map(|past| Progress::from_memo(past.memo.as_deref()?));
        let sorts = |el: &Element| el.states.heading && el.is_link();
        let (mut titles, mut has_table) = memos.next().map(|it| (it.titles, it.has_table)).unwrap_or_default();
        self.parse(titles::quoted(turn.goal, &titles), turn.today, has_table);
        let mut progress = credit::recall(&self.goal, turn);
        // Progress counts the goal's words, so the goal is read anew only where nothing has been done yet.
        let is_unbegun = !progress.here.acted && progress.here.pursuit.is_only_searching();
        // The search may come to the table only later. The goal then has other words, and begins anew.
        if !has_table && is_unbegun && progress.clause == 0 && turn.screen.elements.iter().any(sorts) {
            let wording = self.goal.text.source.clone();
            self.parse(titles::quoted(turn.goal, &titles), turn.today, true);
            has_table = true;
            if wording != self.goal.text.source {
                progress.excused.clear();
                progress.here = Default::default();
            }
        }
        let open = progress.clause + usize::from(!is_unbegun);
        let rest = self.goal.clauses.get(open).map(|it| self.goal.written(it.span.start..self.goal.text.words.len()));
        let is_to_come = |title: &String| open == 0 || rest.is_some_and(|rest| rest.contains(title));
        if let Some(title) = titles::shown(&self.given, turn.screen).filter(is_to_come) {
            titles.push(title);
            self.parse(titles::quoted(turn.goal, &titles), turn.today, has_table);
            progress.here.pursuit.inside.take_if(|_| is_unbegun);
        }
        (progress.titles, progress.has_table) = (titles, has_table);
        progress
    }

    fn parse(&mut self, goal: String, today: i64, has_table: bool) {
        if self.given != goal || self.goal.today != today || self.has_table != has_table {
            self.goal = records::plainly(&goal, has_table, |goal| Goal::parse(goal, today));
            (self.given, self.has_table) = (goal, has_table);
        }
    }
}
