//! Settings: the environment, then `.env.local`, then `.env`. An empty value is unset.

use std::{
    collections::HashMap,
    fs,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

use jev_cu_core::{Error, secrets::env_file};

const FILES: [&str; 2] = [".env.local", ".env"];
const FILE_BYTES: usize = 1024 * 1024;

#[derive(Clone, Default)]
pub struct Settings {
    /// By name in capitals.
    from_files: HashMap<String, String>,
}

impl Settings {
    /// Reads the files of the current folder.
    pub fn load() -> Result<Self, Error> {
        let mut from_files = HashMap::new();
        // A folder named `.env` is usually a Python environment.
        for file in FILES.iter().rev().map(Path::new).filter(|file| file.is_file()) {
            from_files.extend(env_file::parse(&read_text(file, FILE_BYTES)?, &file.to_string_lossy())?);
        }
        Ok(Self { from_files })
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.secret(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// Exactly as it was set: a password may end in a space.
    pub fn secret(&self, name: &str) -> Option<String> {
        let from_environment = std::env::var(name).ok().filter(|value| !value.is_empty());
        from_environment.or_else(|| self.from_files.get(&name.to_uppercase()).cloned())
    }
}

/// Like `read_text`, for a file in which every character counts.
pub fn read_exact_text(path: &Path, limit: usize) -> Result<String, Error> {
    let text = read_text(path, limit)?;
    let Some(at) = text.find(['\u{fffd}', '\0']) else { return Ok(text) };
    let (line, name) = (text[..at].matches('\n').count() + 1, path.display());
    Err(Error(format!("Line {line} of {name} is not UTF-8 text. Save the file with the encoding UTF-8.")))
}

/// A file that a person saved, as text, whatever its byte-order mark. `-` is standard input.
/// What cannot be decoded becomes U+FFFD, which a comment or the cut-off end of a trace may well hold.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    let name = path.display();
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Error(format!("{name} does not exist. Check the path.")),
        _ => Error(format!("{name} cannot be read: {error}. Check the path and its permissions.")),
    };
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(fs::File::open(path).map_err(unreadable)?),
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > limit {
        return Err(Error(format!("{name} is past the limit of {} MB. Give a smaller file.", limit >> 20)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Where traces and used approvals are kept.
pub fn state_folder() -> PathBuf {
    let named = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.or_else(dirs::state_dir).or_else(dirs::data_local_dir).unwrap_or_else(std::env::temp_dir).join("jev-cu")
}
