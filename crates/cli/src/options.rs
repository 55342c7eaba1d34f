//! Groups of flags that several commands share, and what each sets in a task.

use std::{collections::BTreeMap, path::PathBuf};

use clap::{Args, ValueEnum, builder::BoolishValueParser};
use jev_cu_core::{
    gate::{Class, Policy},
    run::{DeciderKind, HttpAuth, Task},
    systemone::Service,
    text_model::TextModel,
};
use jev_cu_native::{
    chromium,
    settings::{Settings, read_text},
};

use crate::output::Failure;

const POLICY_BYTES: usize = 1024 * 1024;
const LARGEST_VIEWPORT: u32 = 10_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Decider {
    /// Jev if a key is set, else local
    #[default]
    Auto,
    /// TypeSafe's Jev model
    Jev,
    /// The embedded decider, which needs no key
    Local,
    /// The embedded decider where it is sure, then Jev, then the chat model
    Cascade,
    /// The chat model that TEXT_MODEL names
    Chat,
}

impl Decider {
    /// Sets the task's decider, and the model services that the settings name.
    pub fn apply(self, task: &mut Task, settings: &Settings) -> Result<(), Failure> {
        task.decider = match self {
            Self::Auto => DeciderKind::Auto,
            Self::Jev => DeciderKind::Jev,
            Self::Local => DeciderKind::Local,
            Self::Cascade => DeciderKind::Cascade,
            Self::Chat => DeciderKind::Chat,
        };
        task.jev = Service::from_settings(|name| settings.get(name))?;
        task.text_model = TextModel::from_settings(|name| settings.get(name));
        Ok(())
    }
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Texts and files")]
pub struct Inputs {
    /// Text that the run may type; quoted text in the goal counts too
    #[arg(long = "value", value_name = "NAME=TEXT", value_parser = named)]
    pub values: Vec<(String, String)>,
    /// The same, read from the environment variable NAME; never sent, printed or stored
    #[arg(long = "secret", value_name = "NAME")]
    pub secrets: Vec<String>,
    /// A file that the run may upload
    #[arg(long = "file", value_name = "NAME=PATH", value_parser = named)]
    pub files: Vec<(String, String)>,
    /// For a site that asks through HTTP: a user, and the environment variable that holds the password
    #[arg(long, value_name = "USER:SECRET_NAME")]
    pub http_auth: Option<String>,
}

fn named(pair: &str) -> Result<(String, String), &'static str> {
    let (name, text) = pair
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty())
        .ok_or("write a name, then =, then the rest")?;
    Ok((name.trim().to_owned(), text.to_owned()))
}

impl Inputs {
    pub fn value_map(&self) -> Result<BTreeMap<String, String>, Failure> {
        let mut values = BTreeMap::new();
        for (name, text) in &self.values {
            if values.insert(name.clone(), text.clone()).is_some_and(|earlier| earlier != *text) {
                return Err(Failure::usage(format!("--value names \"{name}\" twice. Give each text its own name.")));
            }
        }
        Ok(values)
    }

    pub fn apply(&self, task: &mut Task, settings: &Settings) -> Result<(), Failure> {
        task.values.extend(self.value_map()?);
        add_secrets(task, &self.secrets, settings)?;
        if let Some(given) = &self.http_auth {
            task.http_auth = Some(http_auth(given, settings)?);
        }
        task.files.extend(self.files.iter().cloned());
        for (name, path) in &mut task.files {
            let file = std::path::absolute(&path).ok().filter(|file| file.is_file());
            let missing = || Failure::usage(format!("The file for \"{name}\" does not exist: {path}. Check --file."));
            *path = file.ok_or_else(missing)?.display().to_string();
        }
        Ok(())
    }
}

/// No message repeats what follows the colon, which may be the password itself.
fn http_auth(given: &str, settings: &Settings) -> Result<HttpAuth, Failure> {
    let sign_in = given.split_once(':').and_then(|(user, name)| Some((user.to_owned(), settings.secret(name.trim())?)));
    sign_in.map(|(user, password)| HttpAuth { user, password }).ok_or_else(|| {
        Failure::usage(
            "--http-auth takes USER:SECRET_NAME, where SECRET_NAME is an environment variable that holds the \
             password. Set that variable, and give its name.",
        )
    })
}

pub fn add_secrets(task: &mut Task, names: &[String], settings: &Settings) -> Result<(), Failure> {
    for name in names {
        if name.contains('=') {
            return Err(Failure::usage(
                "--secret takes only the name of an environment variable. Put the secret in that variable.",
            ));
        }
        let unset =
            || Failure::usage(format!("The secret {name} is not set. Put it in the environment variable {name}."));
        task.secrets.insert(name.clone(), settings.secret(name).ok_or_else(unset)?);
    }
    Ok(())
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "The gate")]
pub struct Allowances {
    /// Approve a class beforehand: delete, send, payment, auth, share, install, settings, risk or unknown
    #[arg(long, value_name = "CLASS", value_delimiter = ',')]
    pub allow: Vec<Class>,
    /// Let no request out that could write; an action that sends one is held
    #[arg(long)]
    pub read_only: bool,
    /// Add an app to those that may be opened
    #[arg(long = "allow-app", value_name = "NAME")]
    pub apps: Vec<String>,
    /// Confine the run to these hosts and their subdomains
    #[arg(long = "allow-site", value_name = "HOST")]
    pub sites: Vec<String>,
    /// A policy in TOML; the flags above add to it
    #[arg(long, value_name = "FILE")]
    pub policy: Option<PathBuf>,
}

impl Allowances {
    pub fn apply(&self, policy: &mut Policy) -> Result<(), Failure> {
        // A resumed run stays read-only, whatever policy file comes with it.
        let read_only = self.read_only || policy.read_only;
        if let Some(path) = &self.policy {
            let read = Policy::from_toml(&read_text(path, POLICY_BYTES)?);
            *policy = read.map_err(|error| Failure::error(format!("{}: {error}", path.display())))?;
        }
        policy.read_only |= read_only;
        policy.allow.extend(&self.allow);
        policy.allowed_apps.extend_from_slice(&self.apps);
        policy.allowed_sites.extend_from_slice(&self.sites);
        policy.check().map_err(Failure::usage)
    }
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "The browser")]
pub struct Browser {
    /// Attach to a running browser (http or ws; auto finds your own) and work in a new tab
    #[arg(long, value_name = "URL|auto", conflicts_with_all = ["profile", "headed"])]
    pub cdp: Option<String>,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    /// Keep cookies and sign-ins in a profile of this name
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// Start with the cookies and storage of this file, in Playwright's format
    #[arg(long, value_name = "FILE")]
    pub storage_state: Option<PathBuf>,
    /// The size of the page, such as 1280x800
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub viewport: Option<(u32, u32)>,
    /// Leave the browser or the tab open at the end
    #[arg(long)]
    pub keep_open: bool,
    /// The folder for downloads
    #[arg(long, value_name = "FOLDER")]
    pub downloads: Option<PathBuf>,
}

pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (1..=LARGEST_VIEWPORT).contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("write it like 1280x800, with each side from 1 to 10,000")
}

impl Browser {
    pub fn options(&self, settings: &Settings) -> chromium::Options {
        chromium::Options {
            chrome_path: settings.get("CHROME_PATH").map(PathBuf::from),
            cdp: self.cdp.clone(),
            headed: self.headed,
            profile: self.profile.clone(),
            storage_state: self.storage_state.clone(),
            viewport: self.viewport,
            keep_open: self.keep_open,
            downloads: self.downloads.clone(),
        }
    }
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Budgets and speed")]
pub struct Budgets {
    /// The most steps to take, up to 1,000 [default: 30]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u32>,
    /// The most time to take
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<f64>,
    /// Keep finished runs in this folder, and repeat them with no model
    #[arg(long, value_name = "DIR")]
    pub memory: Option<PathBuf>,
    /// Whether to send the next step's request early [default: on for Jev, off for a chat model]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub ask_ahead: Option<bool>,
    /// Have the chat model draft plain steps first, as guidance for the deciders
    #[arg(long)]
    pub write_plan: bool,
}

impl Budgets {
    pub fn apply(&self, task: &mut Task) {
        task.max_steps = self.max_steps.unwrap_or(task.max_steps);
        task.timeout_ms = self.timeout.map(|seconds| seconds * 1000.0).or(task.timeout_ms);
        // A run may be resumed from another folder.
        let memory = self.memory.as_ref().and_then(|folder| std::path::absolute(folder).ok());
        task.memory = memory.map(|folder| folder.display().to_string()).or(task.memory.take());
        task.ask_ahead = self.ask_ahead.or(task.ask_ahead);
        task.write_plan |= self.write_plan;
    }
}
