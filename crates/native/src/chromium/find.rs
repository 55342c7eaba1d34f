//! Where browsers and their profiles live on each system.

use std::{
    env,
    path::{Path, PathBuf},
};

use jev_cu_core::driver::DriverError;

const COMMANDS: [&str; 8] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

fn installed() -> Vec<PathBuf> {
    let under = |roots: Vec<PathBuf>, paths: [String; 3]| {
        paths.iter().flat_map(|path| roots.iter().map(move |root| root.join(path))).collect()
    };
    if cfg!(target_os = "macos") {
        let roots = [Some("/Applications".into()), dirs::home_dir().map(|home| home.join("Applications"))];
        let apps = ["Google Chrome", "Chromium", "Microsoft Edge"].map(|app| format!("{app}.app/Contents/MacOS/{app}"));
        under(roots.into_iter().flatten().collect(), apps)
    } else if cfg!(windows) {
        let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
        let programs = [("Google\\Chrome", "chrome"), ("Chromium", "chrome"), ("Microsoft\\Edge", "msedge")];
        under(
            roots.map(PathBuf::from).collect(),
            programs.map(|(folder, name)| format!("{folder}\\Application\\{name}.exe")),
        )
    } else {
        ["/opt/google/chrome/chrome", "/snap/bin/chromium", "/opt/microsoft/msedge/msedge"].map(PathBuf::from).into()
    }
}

/// The browser to launch: the one that is named, or else the first that is installed.
pub fn find(named: Option<&Path>) -> Result<PathBuf, DriverError> {
    if let Some(named) = named {
        return which::which(named).map_err(|_| {
            let path = named.display();
            DriverError::new(format!(
                "CHROME_PATH is {path}, which is not a program. Set it to a browser's executable, or unset it."
            ))
        });
    }
    let on_path = COMMANDS.iter().find_map(|command| which::which(command).ok());
    on_path.or_else(|| installed().into_iter().find(|path| path.is_file())).ok_or_else(|| {
        DriverError::new("No Chrome, Chromium or Edge was found. Install one, or set CHROME_PATH to its executable.")
    })
}

/// The folders in which the user's own browsers keep their profiles.
pub fn user_data_folders() -> Vec<PathBuf> {
    let (root, folders) = if cfg!(target_os = "macos") {
        (dirs::config_dir(), ["Google/Chrome", "Chromium", "Microsoft Edge"])
    } else if cfg!(windows) {
        (dirs::data_local_dir(), ["Google/Chrome/User Data", "Chromium/User Data", "Microsoft/Edge/User Data"])
    } else {
        (dirs::config_dir(), ["google-chrome", "chromium", "microsoft-edge"])
    };
    root.iter().flat_map(|root| folders.map(|folder| root.join(folder))).collect()
}
