//! Settings: the environment, then `.env.local`, then `.env`. An empty value is unset.

use std::{
    collections::HashMap,
    fs,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

use jev_cu_core::Error;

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
            from_files.extend(read_text(file, FILE_BYTES)?.split(['\n', '\r']).filter_map(assignment));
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

/// One `NAME=value` line. The dotenv crates follow the shell, which refuses `C:\Program Files\…` and expands a
/// `$` inside a key, and their errors quote the line. Other programs' lines in the same file must not matter either.
fn assignment(line: &str) -> Option<(String, String)> {
    let (name, value) = line.split_once('=').filter(|(name, _)| !name.contains('#'))?;
    let value = value.trim();
    let quoted = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(|(open, close)| {
        let inner = value.strip_prefix(open)?;
        let ends_value = |&(end, mark): &(usize, &str)| {
            inner[end + mark.len()..].trim_start().chars().next().is_none_or(|c| c == '#')
        };
        inner.match_indices(close).find(ends_value).map(|(end, _)| &inner[..end])
    });
    let bare = || {
        if value.starts_with("# ") {
            ""
        } else {
            value.split(" #").next().unwrap_or(value).split("\t#").next().unwrap_or(value).trim_end()
        }
    };
    let value = quoted.unwrap_or_else(bare);
    // The last word, after any `export`.
    let name = name.split_whitespace().next_back()?;
    (!value.is_empty()).then(|| (name.to_uppercase(), value.to_owned()))
}

/// A file that a person saved, as text, whatever its byte-order mark. `-` is standard input.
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

#[cfg(test)]
mod tests {
    use super::assignment;

    #[test]
    fn lines_are_read_as_people_write_them() {
        for (line, value) in [
            ("KEY=a$b#c", "a$b#c"),
            ("  export key = \"a # b\"  # note", "a # b"),
            ("KEY='it''s' ", "it''s"),
            ("KEY=“abc”", "abc"),
            (r"KEY=C:\Program Files\chrome.exe # mine", r"C:\Program Files\chrome.exe"),
        ] {
            assert_eq!(assignment(line), Some(("KEY".into(), value.into())), "{line}");
        }
        for unset in ["# KEY=a", "KEY=", "KEY=\"\"", "KEY= # none yet", "stray words", "=a"] {
            assert_eq!(assignment(unset), None, "{unset}");
        }
    }
}
