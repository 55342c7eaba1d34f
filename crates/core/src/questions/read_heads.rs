//! Reads the answers to a step's questions. Only an option that was offered can come out of it.

use serde_json::Value;

use super::{
    NONE,
    describe::destination,
    heads::{Heads, OPERATIONS, target_head},
    index_of, key_of, unit,
};
use crate::{
    decision::{Decision, Known, KnownKind, Operation, TextChoice, Turn},
    screen::Scroll,
    text::{clip, tidy},
};

/// The valid answer to one choice.
pub(super) struct Picked<'a> {
    pub key: &'a str,
    pub confidence: f64,
    /// Every option offered, with its probability.
    probabilities: Vec<(&'a str, f64)>,
}

impl Picked<'_> {
    /// The confidence there would be if all options that are `equivalent` were one.
    fn pooled(&self, equivalent: impl Fn(&str) -> bool) -> f64 {
        let pool: Vec<f64> = self.probabilities.iter().filter(|(key, _)| equivalent(key)).map(|(_, p)| *p).collect();
        let chance = 1.0 / (self.probabilities.len() + 1 - pool.len()) as f64;
        if pool.len() < 2 || chance >= 1.0 {
            return self.confidence;
        }
        ((pool.iter().sum::<f64>() - chance) / (1.0 - chance)).clamp(self.confidence, 1.0)
    }
}

pub(super) struct Reader<'a> {
    pub turn: &'a Turn<'a>,
    questions: &'a Value,
    answers: &'a Value,
    pub decision: Decision,
}

impl Heads {
    pub fn read(&self, turn: &Turn, answers: &Value) -> Decision {
        let noul = |name: &str| unit(&answers[name]["noul"]);
        let decision = Decision { done: noul("done"), risk: noul("risk"), ..Decision::default() };
        let mut reader = Reader { turn, questions: &self.questions, answers, decision };
        match reader.read() {
            Ok(()) => reader.decision,
            // An unusable answer is no ground for saying that the goal is reached, either.
            Err(note) => Decision { note: Some(note), target: None, confidence: None, done: None, ..reader.decision },
        }
    }
}

impl<'a> Reader<'a> {
    pub fn pick(&self, name: &str) -> Result<Picked<'a>, String> {
        let answer = &self.answers[name];
        let (Some(offered), Some(key)) = (self.questions[name]["criteria"].as_object(), answer["choice"].as_str())
        else {
            return Err(format!("The model gave no answer to `{name}`."));
        };
        if !offered.contains_key(key) {
            return Err(format!(
                "The model answered `{name}` with \"{}\", which was not offered.",
                clip(&tidy(key), 40)
            ));
        }
        let out_of_range = || format!("The model's answer to `{name}` lacks a number from 0 to 1 where one belongs.");
        let probability = |key: &'a String| match &answer["probabilities"][key] {
            Value::Null => Ok((key.as_str(), 0.0)),
            given => unit(given).map(|p| (key.as_str(), p)).ok_or_else(out_of_range),
        };
        let probabilities = offered.keys().map(probability).collect::<Result<_, _>>()?;
        Ok(Picked { key, confidence: unit(&answer["confidence"]).ok_or_else(out_of_range)?, probabilities })
    }

    /// The decision is only as sure as the least sure head that it uses.
    fn doubt(&mut self, confidence: f64) {
        self.decision.confidence = Some(self.decision.confidence.map_or(confidence, |so_far| so_far.min(confidence)));
    }

    fn abstain(&mut self, note: String) {
        self.decision.operation = Some(Operation::Blocked);
        self.decision.target = None;
        self.decision.note = Some(note);
    }

    fn read(&mut self) -> Result<(), String> {
        let picked = self.pick("operation")?;
        let Some(&(operation, name, _)) = OPERATIONS.iter().find(|(_, name, _)| *name == picked.key) else {
            return Err("The model chose an unknown operation.".into());
        };
        self.decision.operation = Some(operation);
        self.decision.operations = picked.probabilities.iter().map(|&(key, p)| (key.to_owned(), p)).collect();
        let mut equally_right = Vec::new();
        match operation {
            Operation::Blocked => {
                self.abstain("The model sees no way on from this screen. Word the goal as steps, or take over.".into());
            }
            Operation::Wait | Operation::Done | Operation::GoBack => {}
            Operation::ScrollUp => self.read_scroll(|scroll| scroll.up),
            Operation::ScrollDown => self.read_scroll(|scroll| scroll.down),
            Operation::PressKey => {
                let key = self.pick("key")?;
                self.decision.key = Some(key.key.to_owned());
                self.doubt(key.confidence);
            }
            _ => equally_right = self.read_target(operation, name)?,
        }
        let is_right =
            |key: &str| OPERATIONS.iter().any(|(other, name, _)| *name == key && equally_right.contains(other));
        self.doubt(picked.pooled(is_right));
        Ok(())
    }

    /// Gives the operations that are as right as the chosen one.
    fn read_target(&mut self, operation: Operation, name: &str) -> Result<Vec<Operation>, String> {
        let picked = self.pick(&target_head(name))?;
        for &(key, probability) in picked.probabilities.iter().filter(|(_, p)| *p > 0.0) {
            if let Some(index) = index_of(key) {
                *self.decision.targets.entry(index).or_default() += probability;
            }
        }
        let Some(target) = index_of(picked.key) else {
            self.abstain(format!(
                "The model chose {name}, but none of the elements offered for it. Name the control in the goal."
            ));
            self.doubt(picked.confidence);
            return Ok(Vec::new());
        };
        self.decision.target = Some(target);
        let screen = self.turn.screen;
        let leads_to = |key: &str| destination(screen, screen.element(index_of(key)?)?);
        if operation == Operation::Select {
            self.decision.option = picked.key.split_once('o').and_then(|(_, option)| option.parse().ok());
        } else if operation == Operation::TypeText
            && let Some((text, sureness)) = self.text_for("value_for", target)?
        {
            self.decision.text = Some(TextChoice::Known(text.name.clone()));
            self.doubt(sureness);
        }
        let form = self.read_form(&picked);
        let leads_there_too = |key: &str| leads_to(key).is_some() && leads_to(key) == leads_to(picked.key);
        let confidence = match operation {
            Operation::Click | Operation::TypeText | Operation::Select => {
                picked.pooled(|key| leads_there_too(key) || form.keys.iter().any(|right| right == key))
            }
            Operation::Drag => {
                let drop = self.pick("drop_target")?;
                self.decision.drop = index_of(drop.key);
                if drop.key == NONE {
                    self.abstain("The model chose DRAG, but no place to drop.".into());
                }
                picked.confidence.min(drop.confidence)
            }
            Operation::Upload => picked.confidence.min(self.read_file(target)?),
            _ => picked.confidence,
        };
        self.doubt(confidence);
        Ok(form.operations)
    }

    /// The known text that the head `{prefix}_i{index}` chose, if it was asked and chose one.
    pub fn text_for(&self, prefix: &str, index: u32) -> Result<Option<(&'a Known, f64)>, String> {
        let name = format!("{prefix}_{}", key_of(index));
        if self.questions.get(&name).is_none() {
            return Ok(None);
        }
        let picked = self.pick(&name)?;
        let known = picked.key.strip_prefix('v').and_then(|at| self.turn.known.get(at.parse::<usize>().ok()?));
        Ok(known.map(|known| (known, picked.confidence)))
    }

    fn read_file(&mut self, target: u32) -> Result<f64, String> {
        let files: Vec<&Known> = self.turn.known.iter().filter(|known| known.kind == KnownKind::File).collect();
        let chosen = match files[..] {
            [only] => Some((only, 1.0)),
            _ => self.text_for("file_for", target)?,
        };
        let Some((file, confidence)) = chosen else {
            self.abstain("The model chose UPLOAD, but none of the named files.".into());
            return Ok(1.0);
        };
        self.decision.text = Some(TextChoice::Known(file.name.clone()));
        Ok(confidence)
    }

    /// Scrolling harms nothing, so the likeliest area that can move that way is taken, however unsure the head is.
    fn read_scroll(&mut self, can_move: fn(&Scroll) -> bool) {
        let screen = self.turn.screen;
        let Ok(picked) = self.pick("scroll_target") else { return };
        let movable = picked.probabilities.iter().filter(|(key, _)| match index_of(key) {
            Some(index) => screen.element(index).is_some_and(|region| can_move(&region.scroll)),
            None => *key != NONE && can_move(&screen.scroll),
        });
        let likeliest = movable.reduce(|best, next| if next.1 > best.1 { next } else { best });
        self.decision.target = likeliest.and_then(|(key, _)| index_of(key));
    }
}
