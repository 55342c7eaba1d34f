//! The sentence model on this machine: where it lives, and one copy of it for the whole process.

#[cfg(feature = "model")]
mod loaded;
mod pull;

use std::{env, path::PathBuf};

use jev_cu_local::Local;

pub use self::pull::{NAME, Source, TOTAL_BYTES, pull};

/// Where the model is, or will be once it is pulled.
pub fn folder() -> Option<PathBuf> {
    let chosen = env::var_os("JEV_CU_MODEL_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("jev-cu").join("model")))
}

/// The model's folder, if the model has been pulled.
pub fn pulled() -> Option<PathBuf> {
    folder().filter(|folder| pull::FILES.iter().all(|file| folder.join(file.name).is_file()))
}

/// The embedded decider, with the model if it has been pulled. The model is read when words first fall short.
pub fn local_decider() -> Local {
    #[cfg(feature = "model")]
    if let Some(folder) = pulled() {
        return Local::with_meaning(Box::new(loaded::Pulled { folder }));
    }
    Local::new()
}
