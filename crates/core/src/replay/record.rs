//! Turns the events of a run into the moves of a replay.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Replay, Swaps, find::Sought, reformat, stands_in};
use crate::{
    decision::{Decision, Known, KnownKind, Operation, Past, TextChoice},
    evidence::{Evidence, Write},
    run::{READER, Status},
    screen::{Identity, MASK, Screen},
    text::{fold, terms, words},
    trace::Event,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Move {
    pub past: Past,
    /// The text to type, unless `past.known` names one. It is missing if the recording only has it masked.
    pub literal: Option<String>,
    /// The name of the value that `literal` was made from, as `14.03.2031` is made from `14 March 2031`.
    pub source: Option<String>,
    pub target: Option<Sought>,
    pub drop: Option<Sought>,
    /// The server accepted a write that it set off.
    pub wrote: bool,
}

impl Move {
    pub fn is_scroll(&self) -> bool {
        matches!(self.past.kind, Operation::ScrollUp | Operation::ScrollDown)
    }

    pub fn types(&self) -> bool {
        matches!(self.past.kind, Operation::TypeText | Operation::TypeAtFocus)
    }

    /// Whether it types, selects or uploads the value with this name and text.
    pub fn enters(&self, name: &str, text: &str) -> bool {
        [&self.source, &self.past.known].iter().any(|used| used.as_deref() == Some(name))
            || self.past.text.as_ref().is_some_and(|entered| stands_in(entered, text))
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
    /// No screen has come since the last move.
    has_just_moved: bool,
    /// Whether steps were taken since the last move to find an answer or to read a list.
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
            Event::Step(step) => {
                self.note_effect(&step.screen);
                self.step = Some((step.screen.clone(), step.decision.clone()));
            }
            // The steps that find an answer or page through a list are chosen afresh in a replay, so they are left out.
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
        if self.is_back_from_dead_end(action) {
            self.replay.moves.pop();
            return;
        }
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
        (self.words_before_last_move, self.has_read, self.has_just_moved) = (words_on(screen), false, true);
    }

    fn note_effect(&mut self, screen: &Screen) {
        if std::mem::take(&mut self.has_just_moved)
            && let Some(Move { past, target: Some(target), .. }) = self.replay.moves.last_mut()
            && past.place == screen.place
        {
            target.note_effect(screen);
        }
    }

    /// Whether this action goes back from a page that the last move opened only to look at it. A replay needs neither.
    fn is_back_from_dead_end(&self, action: &Past) -> bool {
        let Replay { moves, answered, .. } = &self.replay;
        let only_looked = |last: &Move| {
            last.past.looked_only && last.past.kind == Operation::Click && last.past.place != action.place
        };
        action.kind == Operation::GoBack
            && moves.last().is_some_and(only_looked)
            && answered.as_ref().is_none_or(|(count, _)| *count < moves.len())
    }

    fn end(&mut self, screen: &Screen, is_done: bool) {
        self.note_effect(screen);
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
        let mut blanks = Swaps::default();
        known.iter().for_each(|known| blanks.add(&known.text, " "));
        let folded_goal = fold(goal);
        let is_given = |text: &String| {
            let is_date = dated && !text.contains(char::is_alphabetic);
            // A value that was added to what a field held must not carry that field's text to another record.
            let rest = blanks.apply(text);
            let joins_values = rest != *text && words(&fold(&rest)).all(|word| stands_in(&folded_goal, word));
            is_date || stands_in(goal, text) || joins_values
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
