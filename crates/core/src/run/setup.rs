//! What is fixed for the whole of a run.

use std::{cell::Cell, rc::Rc};

use super::{
    Task, known,
    progress::{Progress, Saved},
    session::hash,
};
use crate::{Error, decision::Known, driver::Place, evidence::Wish, secrets::Secrets};

/// Keys are hidden like secrets. A shorter one is a stand-in, and hiding it would blot out ordinary words.
const SHORTEST_KEY: usize = 16;

pub(super) struct Setup {
    pub task: Task,
    pub secrets: Secrets,
    /// The goal and the texts as deciders see them, without secrets.
    pub goal: String,
    pub known: Vec<Known>,
    pub wish: Wish,
    pub started: f64,
    /// Whether to pause before each action. The host may switch it while the run goes on.
    pub stepwise: Rc<Cell<bool>>,
}

impl Setup {
    pub fn new(task: Task, stepwise: Rc<Cell<bool>>, started: f64) -> Result<Self, Error> {
        task.check()?;
        let keys = [Some(&task.jev.api_key), task.text_model.as_ref().map(|model| &model.api_key)];
        let keys = keys.into_iter().flatten().filter(|key| key.len() >= SHORTEST_KEY);
        let secrets =
            Secrets::new(task.hidden().into_iter().chain(keys.map(|key| ("API key".into(), key.clone()))).collect());
        Ok(Self {
            goal: secrets.redact(&task.goal),
            wish: Wish::of(&task.goal),
            known: known::list(&task, &secrets),
            task,
            secrets,
            started,
            stepwise,
        })
    }

    /// The progress that `resume` holds, or else that of a new run.
    pub fn first_progress(&self) -> Result<Progress, Error> {
        let Some(saved) = self.task.resume.as_deref().map(Saved::decode).transpose()? else {
            let start = match &self.task.place {
                Place::Url(name) | Place::App(name) => self.secrets.redact(name),
                Place::Current => String::new(),
            };
            return Ok(Progress {
                start,
                nonce: hash((&self.task.run_id, self.started.to_bits())),
                ..Progress::default()
            });
        };
        if saved.task.goal != self.goal {
            return Err(Error::new("The resume value belongs to another goal. Give the same goal, or start afresh."));
        }
        match saved.secret_names.iter().find(|name| !self.task.secrets.contains_key(*name)) {
            Some(name) => Err(Error(format!("A resume value holds no secret. Give the secret {name} again."))),
            None => Ok(saved.progress),
        }
    }
}
