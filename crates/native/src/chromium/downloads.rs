//! Downloads are saved under the browser's random name, then moved to a safe form of the name that the page gave.

use std::{
    cell::RefCell,
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use jev_cu_browser::Event;
use jev_cu_core::text::tidy;
use serde_json::{Value, json};

use super::connection::text;

const MAX_STEM_BYTES: usize = 150;

pub struct Downloads {
    folder: PathBuf,
    /// The frame and the suggested name of each download under way.
    running: RefCell<HashMap<String, (String, String)>>,
}

/// A stem and an extension that make a plain, visible file's name on every system.
fn safe_name(suggested: &str) -> (String, String) {
    let plain = tidy(suggested).replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
    let plain = plain.trim_start_matches(['.', ' ', '-', '~']).trim_end_matches(['.', ' ']);
    let (stem, extension) =
        plain.rfind('.').filter(|at| plain.len() - at <= 16).map_or((plain, ""), |at| plain.split_at(at));
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
    let device = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let reserved =
        matches!(device.trim_end_matches(|c: char| c.is_ascii_digit()), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    let stem = if stem.is_empty() || reserved {
        format!("download{}{stem}", if reserved { "-" } else { "" })
    } else {
        stem.into()
    };
    (stem, extension.into())
}

/// Never replaces a file that is there.
fn move_to_free_name(saved: &Path, suggested: &str) -> Option<PathBuf> {
    let (stem, extension) = safe_name(suggested);
    let name = |n| if n == 1 { format!("{stem}{extension}") } else { format!("{stem} ({n}){extension}") };
    let free = (1..10_000).map(|n| saved.with_file_name(name(n))).find(|path| fs::File::create_new(path).is_ok())?;
    fs::rename(saved, &free).ok().map(|()| free)
}

impl Downloads {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let default = || dirs::download_dir().or_else(|| Some(dirs::home_dir()?.join("Downloads")));
        let folder = folder.unwrap_or_else(|| default().unwrap_or_default().join("jev-cu"));
        Self { folder: std::path::absolute(&folder).unwrap_or(folder), running: RefCell::default() }
    }

    /// The parameters of `Browser.setDownloadBehavior`.
    pub fn behavior(&self, ours: bool) -> Value {
        match ours {
            true => {
                json!({ "behavior": "allowAndName", "downloadPath": self.folder.to_string_lossy(), "eventsEnabled": true })
            }
            false => json!({ "behavior": "default", "eventsEnabled": true }),
        }
    }

    pub fn on_event(&self, method: &str, params: &Value) -> Option<Event> {
        let id = text(&params["guid"]);
        if method == "Browser.downloadWillBegin" {
            let frame = text(&params["frameId"]);
            self.running.borrow_mut().insert(id.clone(), (frame.clone(), text(&params["suggestedFilename"])));
            return Some(Event::Download { id, frame: Some(frame), ended: false, path: None });
        }
        if params["state"] == "inProgress" {
            return None;
        }
        let (frame, suggested) = self.running.borrow_mut().remove(&id)?;
        let saved = self.folder.join(Path::new(&id).file_name()?);
        let path = match params["state"] == "completed" {
            true if saved.is_file() => {
                Some(move_to_free_name(&saved, &suggested).unwrap_or(saved).display().to_string())
            }
            // The browser chose the place and the name itself.
            true => params["filePath"].as_str().map(str::to_owned),
            false => None,
        };
        Some(Event::Download { id, frame: Some(frame), ended: true, path })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder_hide_or_name_a_device() {
        let name = |suggested| <[String; 2]>::from(safe_name(suggested)).concat();
        assert_eq!(name("../../.bashrc"), "_.._.bashrc");
        assert_eq!(name(".profile"), "profile");
        assert_eq!(name("NUL.txt"), "download-NUL.txt");
        assert_eq!(name("a\u{202e}txt.exe"), "atxt.exe");
        assert_eq!(name(" .. "), "download");
        assert_eq!(name("請求書 3月.pdf"), "請求書 3月.pdf");
        assert!(name(&format!("{}.pdf", "請".repeat(300))).len() < 200);
    }

    #[test]
    fn a_file_that_is_there_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.csv"), "old").unwrap();
        fs::write(folder.path().join("guid"), "new").unwrap();
        let moved = move_to_free_name(&folder.path().join("guid"), "a.csv").unwrap();
        assert_eq!(moved, folder.path().join("a (2).csv"));
        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "old");
    }
}
