//! Turns the events of a run into the moves of a replay.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Replay, find::Sought, reformat, swaps::stands_in};
use crate::{
    decision::{Decision, Known, KnownKind, Operation, Past, TextChoice},
    evidence::{Evidence, Write},
    run::{READER, Status},
    screen::{Identity, MASK, Screen},
    text::{fold, terms},
    trace::Event,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Move {
    pub past: Past,
    /// The text to type, unless `past.known` names one. It is missing if the recording only has it masked.
    pub literal: Option<String>,
    /// The name of the value that `literal` is, written another way.
    pub source: Option<String>,
    pub target: Option<Sought>,
    pub drop: Option<Sought>,
    /// The server accepted a write that it set off.
    pub wrote: bool,
}

impl Move {
    /// Scrolling only brought a later target into view.
    pub fn is_travel(&self) -> bool {
        matches!(self.past.kind, Operation::ScrollUp | Operation::ScrollDown)
    }

    pub fn types(&self) -> bool {
        matches!(self.past.kind, Operation::TypeText | Operation::TypeAtFocus)
    }
}

#[derive(Default)]
pub(crate) struct Recorder {
    replay: Replay,
    /// The goal with its values.
    wanted: String,
    known: Vec<Known>,
    step: Option<(Screen, Decision)>,
    words_before_last_move: BTreeSet<String>,
    /// Reading has taken steps since the last move.
    has_read: bool,
}

impl Recorder {
    pub fn push(&mut self, event: &Event) {
        match event {
            Event::Start { goal, known, .. } => {
                self.wanted = known.iter().fold(goal.clone(), |all, known| all + " " + &known.text);
                self.known.clone_from(known);
                self.replay.complete = false;
            }
            Event::Step(step) => self.step = Some((step.screen.clone(), step.decision.clone())),
            // Reading finds its own way each time, and the screen that it ends on says nothing about the moves.
            Event::Action { action, .. } if action.decider == READER => self.has_read = true,
            Event::Answer { answer, .. } => self.replay.answered = Some((self.replay.moves.len(), answer.text.clone())),
            Event::Action { action, .. } if action.kind != Operation::Wait && action.refused.is_none() => {
                self.add(action)
            }
            Event::Evidence { evidence, .. } => {
                let last = self.replay.moves.last_mut().filter(|last| last.past.presses());
                last.into_iter().for_each(|last| last.wrote |= evidence.writes.iter().any(Write::is_accepted));
            }
            Event::Finish { outcome, screen } => self.end(screen, outcome.status == Status::Done),
            _ => {}
        }
    }

    fn add(&mut self, action: &Past) {
        let Some((screen, decision)) = &self.step else { return };
        let sought = |identity: &Option<Identity>| identity.as_ref().map(|it| Sought::new(it, screen, &self.wanted));
        let index = action.target.as_ref().map(|target| target.index);
        let further = decision.also_fill.iter().find(|fill| Some(fill.target) == index).map(|fill| &fill.text);
        let literal = match further.or(decision.text.as_ref().filter(|_| decision.target == index)) {
            Some(TextChoice::Literal(text)) => Some(text.clone()),
            _ => action.text.clone(),
        };
        let literal = literal.filter(|text| !text.contains(MASK) && !text.contains("[secret:"));
        let is_source = |known: &&Known| {
            action.known.is_none()
                && matches!(known.kind, KnownKind::Value | KnownKind::Quote)
                && literal.as_ref().is_some_and(|text| reformat::is_same_value(&known.text, text))
        };
        self.replay.moves.push(Move {
            past: Past { memo: None, evidence: Evidence::default(), ..action.clone() },
            source: self.known.iter().find(is_source).map(|known| known.name.clone()),
            literal,
            target: sought(&action.target),
            drop: sought(&action.drop),
            wrote: false,
        });
        (self.words_before_last_move, self.has_read) = (words_on(screen), false);
    }

    fn end(&mut self, screen: &Screen, is_done: bool) {
        self.replay.complete = is_done;
        let words = if self.has_read { BTreeSet::new() } else { words_on(screen) };
        self.replay.landmarks = words.difference(&self.words_before_last_move).cloned().collect();
    }

    /// The replay of a run that is done on this screen.
    pub fn ended_on(mut self, screen: &Screen) -> Replay {
        self.end(screen, true);
        self.replay
    }

    pub fn into_replay(self) -> Replay {
        self.replay
    }
}

impl Replay {
    /// False if a text was copied from a page, written by a model, or typed into a password field in the clear.
    /// With `dated`, the entry lasts one day, so a date that was worked out may be kept.
    pub(crate) fn types_only_what_was_given(&self, goal: &str, known: &[Known], dated: bool) -> bool {
        let is_given = |text: &String| {
            let is_date = dated && !text.contains(char::is_alphabetic);
            is_date || stands_in(goal, text) || known.iter().any(|known| stands_in(text, &known.text))
        };
        let is_sound = |step: &Move| {
            let is_named = step.past.known.is_some() || step.source.is_some();
            step.past.text.as_deref() != Some(MASK) && (is_named || step.literal.as_ref().is_some_and(is_given))
        };
        !self.moves.is_empty() && self.moves.iter().filter(|step| step.types()).all(is_sound)
    }
}

/// Numbers are left out: dates, counts and ids differ from run to run.
pub(super) fn words_on(screen: &Screen) -> BTreeSet<String> {
    let text = fold(&format!("{} {}", screen.title, screen.text));
    terms(&text).into_iter().filter(|word| !word.contains(|c: char| c.is_ascii_digit())).map(str::to_owned).collect()
}
