//! The folder of remembered runs: one file an entry. `jev_cu_core::memory` says what goes in them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use jev_cu_core::memory::ENTRY_BYTES;
use tempfile::NamedTempFile;

/// The folder may hold the user's other files, and only those with this ending are ever removed.
const ENDING: &str = ".memory.json";

fn path_of(folder: &Path, key: &str) -> PathBuf {
    folder.join(format!("{key}{ENDING}"))
}

/// An entry that is missing or cannot be read is a miss.
pub fn read(folder: &Path, key: &str) -> Option<String> {
    io::read_to_string(File::open(path_of(folder, key)).ok()?.take(ENTRY_BYTES as u64 + 1)).ok()
}

/// Renames a finished file into place, so that a parallel job or a kill never leaves half an entry. Then it removes
/// the oldest entries past `keep`.
pub fn write(folder: &Path, key: &str, entry: &str, keep: usize) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(entry.as_bytes())?;
    file.persist(path_of(folder, key))?;
    keys(folder)?.iter().skip(keep).try_for_each(|old| forget(folder, old))
}

/// The keys of the entries, newest first.
pub fn keys(folder: &Path) -> io::Result<Vec<String>> {
    let dated = |file: fs::DirEntry| {
        Some((file.metadata().ok()?.modified().ok()?, file.file_name().to_str()?.strip_suffix(ENDING)?.to_owned()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.filter_map(|file| dated(file.ok()?)).collect();
    entries.sort();
    Ok(entries.into_iter().rev().map(|(_, key)| key).collect())
}

/// It is no failure if another job has removed the entry first.
pub fn forget(folder: &Path, key: &str) -> io::Result<()> {
    fs::remove_file(path_of(folder, key)).or_else(|error| match error.kind() {
        io::ErrorKind::NotFound => Ok(()),
        _ => Err(error),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_entries_go_and_other_files_stay() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("notes.json"), "mine")?;
        for key in ["a", "b", "c"] {
            write(folder.path(), key, key, 2)?;
        }
        assert_eq!(keys(folder.path())?, ["c", "b"]);
        assert_eq!((read(folder.path(), "a"), read(folder.path(), "c")), (None, Some("c".into())));
        assert_eq!(fs::read_to_string(folder.path().join("notes.json"))?, "mine");
        Ok(())
    }
}
