//! Loads the pulled model on first use.

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use jev_cu_core::Error;
use jev_cu_local::{Meaning, model::SentenceModel};

pub struct Pulled {
    pub folder: PathBuf,
}

/// Runs share the weights and the cache. A failure is kept too, so that it is reported once.
static LOADED: Mutex<Option<Result<SentenceModel, Error>>> = Mutex::new(None);

impl Meaning for Pulled {
    fn similarities(&mut self, query: &str, texts: &[String]) -> Option<Vec<f32>> {
        let warn = |error: &Error| eprintln!("{error} Until then the embedded decider works by words alone.");
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let model = loaded.get_or_insert_with(|| SentenceModel::load(&self.folder).inspect_err(warn));
        let similarities = model.as_mut().ok()?.similarities(query, texts).inspect_err(warn);
        similarities.map_err(|error| *model = Err(error)).ok()
    }
}
