//! What skills propose, and the one scorer that weighs it.

use std::{collections::HashMap, sync::OnceLock};

use jev_cu_core::decision::Decision;
use serde::Serialize;

use super::pursuit::{Pursuit, Stage};

/// Lines of `name weight`, which scripts/fit-decider.mjs writes.
const WEIGHTS: &str =
    concat!(include_str!("../../data/weights.txt"), "\n", include_str!("../../data/weights-literal.txt"));

#[derive(Debug, Clone)]
pub enum Move {
    /// An action that may change a record.
    Change(Decision),
    /// An action that only leads somewhere.
    Look(Decision),
    /// No action: the progress moves, as when a field already holds its value.
    Note,
    /// The intent's postcondition is seen.
    Met,
    /// The end of a sentence that begins "The embedded decider".
    Fail(String),
}

/// A candidate for the next step. Making one changes nothing.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub what: Move,
    pub features: Features,
    /// The progress once it is carried out.
    pub after: Pursuit,
}

/// What speaks for and against a candidate. The first feature is the skill that proposed it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Features(pub Vec<(&'static str, f32)>);

impl Features {
    pub fn of(skill: &'static str) -> Self {
        Self(vec![(skill, 1.0)])
    }

    pub fn with(mut self, name: &'static str, value: impl Into<f32>) -> Self {
        let value = value.into();
        if value != 0.0 {
            self.0.push((name, value));
        }
        self
    }

    /// The log of the odds that the candidate is a right step.
    pub fn score(&self) -> f32 {
        self.0.iter().map(|(name, value)| weights().get(name).unwrap_or(&0.0) * value).sum()
    }

    pub fn probability(&self) -> f32 {
        1.0 / (1.0 + (-self.score()).exp())
    }
}

impl Proposal {
    pub fn with(self, name: &'static str, value: impl Into<f32>) -> Self {
        Self { features: self.features.with(name, value), ..self }
    }

    pub fn then(mut self, change: impl FnOnce(&mut Pursuit)) -> Self {
        change(&mut self.after);
        self
    }

    pub fn stage(self, stage: Stage) -> Self {
        self.then(|after| after.stage = stage)
    }

    /// Marks a look as a guess, so that no write that it sets off may leave.
    pub fn guess(mut self) -> Self {
        if let Move::Look(decision) = &mut self.what {
            decision.looks_only = true;
        }
        self
    }

    pub fn decision(&self) -> Option<&Decision> {
        match &self.what {
            Move::Change(decision) | Move::Look(decision) => Some(decision),
            _ => None,
        }
    }
}

fn weights() -> &'static HashMap<&'static str, f32> {
    static PARSED: OnceLock<HashMap<&str, f32>> = OnceLock::new();
    let entry = |line: &'static str| {
        let mut columns = line.split_whitespace();
        Some((columns.next()?, columns.next()?.parse().ok()?))
    };
    PARSED.get_or_init(|| WEIGHTS.lines().filter(|line| !line.starts_with('#')).filter_map(entry).collect())
}
