//! What every skill works with: the goal, the screen, the progress, and the moves that can be made.

use jev_cu_core::{
    decision::{Decision, Operation, Turn},
    screen::Surface,
    text::{clip, tidy},
};

use crate::{
    goal::{Clause, Goal},
    language::{Act, Word},
    meaning::Meaning,
    progress::{Before, Expect, Progress, Unsent, hash},
    records::Weighed,
    view::{Control, View, place_of},
};

/// Confidence in a move, by what it rests on. The gate escalates below 0.5, and a cascade asks Jev below 0.75.
pub mod sure {
    /// The goal names it in so many words.
    pub const NAMED: f32 = 0.95;
    /// It follows from how interfaces work.
    pub const CUSTOMARY: f32 = 0.85;
    /// Nothing else is left that it could be.
    pub const REMAINING: f32 = 0.78;
    /// A harmless look, or a match with loose ends.
    pub const PLAUSIBLE: f32 = 0.6;
}

pub enum Next {
    Act(Box<Decision>),
    /// The progress moved without an action, as when a box is already right.
    Again,
    /// The clause is carried out.
    Finished,
    /// The end of a sentence that begins "The embedded decider".
    Stuck(String),
}

pub struct Work<'a> {
    pub goal: &'a Goal,
    pub turn: &'a Turn<'a>,
    pub view: &'a View<'a>,
    pub meaning: Option<&'a mut dyn Meaning>,
    pub progress: Progress,
    /// The candidates that the scorer weighed last.
    pub weighed: Vec<Weighed>,
}

impl<'a> Work<'a> {
    /// The clause at hand, or the last one once all are carried out.
    pub fn clause(&self) -> &'a Clause {
        &self.goal.clauses[self.progress.clause.min(self.goal.clauses.len() - 1)]
    }

    pub fn later(&self) -> impl Iterator<Item = &'a Clause> + use<'a> {
        let later = self.goal.clauses.iter().skip(self.progress.clause + 1);
        later.filter(|clause| !clause.negated && !self.is_skipped(clause)).collect::<Vec<_>>().into_iter()
    }

    /// Whether the clause's condition has turned out against it.
    pub fn is_skipped(&self, clause: &Clause) -> bool {
        clause.branch.is_some_and(|branch| self.progress.verdicts.get(&branch.condition) == Some(&!branch.when))
    }

    pub fn word(&self, id: usize) -> &'a Word {
        self.goal.word(id)
    }

    /// Those of `ids` that say something and were not acted on yet.
    pub fn open(&self, ids: &[usize]) -> Vec<usize> {
        ids.iter().copied().filter(|id| !self.progress.spent.contains(id) && self.word(*id).weight() > 0.0).collect()
    }

    pub fn spend(&mut self, ids: &[usize]) {
        self.progress.spent.extend(ids);
        self.progress.here.acted = true;
    }

    /// Accessibility text gets one decision at a time from a host that cannot look around for us.
    pub fn may_look_around(&self) -> bool {
        self.view.screen.surface != Surface::AxText
    }

    /// Notes that a form now holds a change.
    pub fn touch(&mut self, control: &Control) {
        let clause = self.clause();
        let states_an_end = matches!(clause.act, Act::Set | Act::Do | Act::Upload) && !clause.verb.is_empty()
            || clause.verb.iter().any(|&id| self.word(id).means("setting"))
            || matches!(clause.act, Act::On | Act::Off) && self.has_opened_record(control)
            || clause.verb.iter().any(|&id| self.word(id).means("writes") || self.word(id).means("puts"))
                && self.view.is_site()
                && (self.view.is_posted(control) || self.view.has_save_for(control));
        let needs_saving = states_an_end || self.progress.unsent.is_some_and(|unsent| unsent.needs_saving);
        self.progress.unsent = Some(Unsent { form: control.el.form, control: control.el.index, needs_saving });
    }

    /// In "open Emma and untick In stock", the change is to a record, and would be lost if it were not saved.
    fn has_opened_record(&self, control: &Control) -> bool {
        let earlier = self.goal.clauses.get(..self.progress.clause).and_then(<[Clause]>::last);
        let names_one = |clause: &Clause| clause.words().iter().any(|&id| self.word(id).is_specific());
        earlier.is_some_and(|clause| matches!(clause.act, Act::Open | Act::Find) && names_one(clause))
            && self.view.is_posted(control)
    }

    pub fn click(&mut self, control: &Control, confidence: f32, expect: Expect) -> Next {
        self.act(aimed(Operation::Click, control), confidence, expect)
    }

    pub fn press(&mut self, key: &str, confidence: f32, expect: Expect) -> Next {
        self.act(Decision { key: Some(key.to_owned()), ..plain(Operation::PressKey) }, confidence, expect)
    }

    /// Finishes a decision, and records the screen so that its effect can be checked.
    pub fn act(&mut self, decision: Decision, confidence: f32, expect: Expect) -> Next {
        let (view, screen) = (self.view, self.view.screen);
        self.progress.before = Before {
            expect,
            print: view.print(),
            place: place_of(screen),
            newest: screen.elements.iter().map(|el| el.index).max(),
            complaints: view.complaints().map(|line| hash([line])).collect(),
            dialog: self.dialog_key(),
            on_site: view.is_site(),
            waits: 0,
            clause: self.progress.clause,
        };
        let confidence = if self.progress.doubt && expect == Expect::Acceptance {
            confidence.min(sure::PLAUSIBLE)
        } else {
            confidence
        };
        Next::Act(Box::new(rated(Decision { memo: self.progress.to_memo(), ..decision }, confidence)))
    }

    /// Adds to a move what the progress has gained since it was made.
    pub fn remember(&self, next: Next) -> Next {
        match next {
            Next::Act(decision) => Next::Act(Box::new(Decision { memo: self.progress.to_memo(), ..*decision })),
            other => other,
        }
    }

    /// Waits, and keeps what is expected of the action before.
    pub fn wait(&mut self) -> Next {
        self.progress.before.waits += 1;
        Next::Act(Box::new(rated(
            Decision { memo: self.progress.to_memo(), ..plain(Operation::Wait) },
            sure::CUSTOMARY,
        )))
    }

    pub fn dialog_key(&self) -> Option<u32> {
        self.view
            .screen
            .dialog
            .as_ref()
            .map(|dialog| hash([dialog.title.as_str(), dialog.native.as_ref().map_or("", |_| &dialog.text)]))
    }

    /// Some of the goal's words, for a note.
    pub fn cite(&self, ids: &[usize]) -> String {
        let (Some(&first), Some(&last)) = (ids.iter().min(), ids.iter().max()) else { return quoted("") };
        quoted(self.goal.written(first..last + 1))
    }

    pub fn cite_clause(&self) -> String {
        quoted(self.goal.wording(self.clause()))
    }

    pub fn not_found(&self, ids: &[usize]) -> Next {
        let (words, clause) = (self.cite(ids), self.cite_clause());
        Next::Stuck(if ids.is_empty() || words == clause {
            format!("found no control for {clause}")
        } else {
            format!("found no control for {words} in {clause}")
        })
    }
}

pub fn quoted(text: &str) -> String {
    format!("“{}”", clip(&tidy(text), 120))
}

pub fn plain(operation: Operation) -> Decision {
    Decision { operation: Some(operation), ..Decision::default() }
}

pub fn aimed(operation: Operation, control: &Control) -> Decision {
    Decision { target: Some(control.el.index), ..plain(operation) }
}

pub fn hundredths(confidence: f32) -> f64 {
    (f64::from(confidence.clamp(0.0, 1.0)) * 100.0).round() / 100.0
}

/// Risk is left to the gate, which reads the control itself.
pub fn rated(decision: Decision, confidence: f32) -> Decision {
    let confidence = hundredths(confidence);
    let targets = decision.target.map(|target| (target, confidence)).into_iter().collect();
    Decision { confidence: Some(confidence), risk: Some(0.0), done: decision.done.or(Some(0.0)), targets, ..decision }
}
