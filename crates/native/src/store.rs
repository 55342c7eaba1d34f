//! What runs leave on disk: traces, and the marks of used approvals.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use jev_cu_core::trace::Record;

use crate::settings::state_folder;

pub fn default_trace_path(run_id: &str) -> PathBuf {
    state_folder().join("runs").join(format!("{run_id}.jsonl"))
}

/// Traces hold what was on screen, so only their owner may read them.
fn open_private(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    options.open(path)
}

/// Writes a file that only its owner may read, also where it replaces one that others could.
pub fn write_private(path: &Path, contents: &str) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).write(true).truncate(true).open(path)?;
    #[cfg(unix)]
    if file.metadata()?.is_file() {
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    file.write_all(contents.as_bytes())
}

pub struct TraceFile(File);

impl TraceFile {
    pub fn open(path: &Path, append: bool) -> io::Result<Self> {
        open_private(path, OpenOptions::new().create(true).write(true).append(append).truncate(!append)).map(Self)
    }

    /// Unbuffered, so that a killed run leaves every record up to its last.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let mut line = serde_json::to_vec(record)?;
        line.push(b'\n');
        self.0.write_all(&line)
    }
}

/// True only the first time for an id, in any process.
pub fn spend_approval(id: &str) -> Result<bool, String> {
    let name: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
    let path = state_folder().join("approvals").join(name);
    match open_private(&path, OpenOptions::new().write(true).create_new(true)) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => Ok(false),
        Err(error) => Err(format!(
            "The approval cannot be marked as used in {}: {error}. Set XDG_STATE_HOME to a writable folder.",
            path.display()
        )),
    }
}
