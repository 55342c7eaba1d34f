//! What a caller asks of a run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::models::Model;
use crate::{
    Error,
    action::{Direction, Point},
    data::Extraction,
    decision::Past,
    driver::{Covered, Credentials, Place, Scope},
    gate::Policy,
    limits,
    pick::Pick,
    replay::Replay,
    systemone::Service,
    text_model::TextModel,
};

pub const DEFAULT_MAX_STEPS: u32 = 30;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DeciderKind {
    /// Jev if a key is set, else the embedded decider.
    #[default]
    Auto,
    Jev,
    Local,
    /// The embedded decider, Jev and the chat model, each taking the steps that the one before cannot settle.
    Cascade,
    /// An OpenAI-compatible chat model.
    Chat,
    /// The caller's own, through `Effect::Decide`.
    Callback,
}

/// Serializing a task leaves out its secrets and keys.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Task {
    pub goal: String,
    pub place: Place,
    /// Texts that may be typed, by name.
    pub values: BTreeMap<String, String>,
    #[serde(skip_serializing)]
    pub secrets: BTreeMap<String, String>,
    /// The secrets of earlier runs on the same open page. They are hidden, and never typed.
    #[serde(skip)]
    pub earlier_secrets: Vec<(String, String)>,
    #[serde(skip)]
    pub http_auth: Option<HttpAuth>,
    /// The paths of files that may be uploaded, by name.
    pub files: BTreeMap<String, String>,
    /// Texts that the final screen must show.
    pub expect: Vec<String>,
    /// A list to read once the goal is reached. With it, the goal may be empty.
    pub extract: Option<Extraction>,
    pub policy: Policy,
    /// Stops after one decision, without acting.
    pub dry_run: bool,
    /// Stops at the first request to a model, and gives it in the outcome instead of sending it.
    pub show_request: bool,
    pub max_steps: u32,
    /// The budget of this call. Time spent waiting for a person is not counted.
    pub timeout_ms: Option<f64>,
    pub decider: DeciderKind,
    #[serde(skip_serializing)]
    pub jev: Service,
    #[serde(skip_serializing)]
    pub text_model: Option<TextModel>,
    /// By default 40 for accessibility text and 240 otherwise.
    pub candidate_max: Option<usize>,
    /// Guidance for the decider.
    pub constraints: String,
    pub plan: String,
    /// Has the chat model draft plain steps first, as guidance for the deciders.
    pub write_plan: bool,
    /// Whether to send the next step's request early. By default only Jev is asked ahead.
    pub ask_ahead: Option<bool>,
    /// The folder in which runs are remembered.
    pub memory: Option<String>,
    pub resources: Resources,
    #[serde(skip_serializing)]
    pub hooks: Hooks,
    /// Keeps a screenshot of each look in the trace.
    pub record: bool,
    /// Pauses before each action.
    #[serde(skip_serializing)]
    pub stepwise: bool,
    /// How far the user's clock is ahead of UTC, for goals that say "tomorrow".
    #[serde(skip_serializing)]
    pub utc_offset_minutes: i32,
    /// Names the run in its trace. It should be random: approvals are tied to it.
    pub run_id: String,
    /// Where the host writes the trace. The run only reports it.
    pub trace_path: Option<String>,
    /// An earlier outcome's `resume`.
    #[serde(skip_serializing)]
    pub resume: Option<String>,
    /// The `gate.id` of the action that the resumed run held.
    #[serde(skip_serializing)]
    pub approve: Option<String>,
    /// The run's first action, as a person chose it.
    #[serde(skip_serializing)]
    pub pick: Option<Pick>,
    #[serde(skip)]
    pub replay: Option<Replay>,
    /// What earlier runs did on the same open page. Only the gate is told.
    #[serde(skip)]
    pub earlier: Vec<Past>,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            goal: String::new(),
            place: Place::Current,
            values: BTreeMap::new(),
            secrets: BTreeMap::new(),
            earlier_secrets: Vec::new(),
            http_auth: None,
            files: BTreeMap::new(),
            expect: Vec::new(),
            extract: None,
            policy: Policy::default(),
            dry_run: true,
            show_request: false,
            max_steps: DEFAULT_MAX_STEPS,
            timeout_ms: None,
            decider: DeciderKind::Auto,
            jev: Service::default(),
            text_model: None,
            candidate_max: None,
            constraints: String::new(),
            plan: String::new(),
            write_plan: false,
            ask_ahead: None,
            memory: None,
            resources: Resources::default(),
            hooks: Hooks::default(),
            record: false,
            stepwise: false,
            utc_offset_minutes: 0,
            run_id: String::new(),
            trace_path: None,
            resume: None,
            approve: None,
            pick: None,
            replay: None,
            earlier: Vec::new(),
        }
    }
}

/// What a site that asks for a password through HTTP is told. The password is hidden like a secret.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HttpAuth {
    pub user: String,
    pub password: String,
}

/// Which of the optional effects the host answers.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Hooks {
    pub verify: bool,
    /// Without it, a held action ends the run with `confirm`.
    pub confirm: bool,
    pub resources: bool,
}

/// What a caller supplies for actions on accessibility text, since no model may make it up.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default)]
pub struct Resources {
    pub text: Option<String>,
    pub key: Option<String>,
    pub direction: Option<Direction>,
    pub at: Option<Point>,
    pub from: Option<Point>,
    pub to: Option<Point>,
    pub mouse_button: Option<String>,
    /// The goal for this step alone.
    pub jev_goal: Option<String>,
    pub jev_plan: Option<String>,
    /// Hands this step back to the caller.
    pub skip_jev: Option<bool>,
}

impl Task {
    /// Refuses a task that cannot be run, before anything is opened.
    pub fn check(&self) -> Result<(), Error> {
        self.check_input()?;
        let models = self.models();
        if models.contains(&Model::Jev) && !self.jev.is_usable() && !self.show_request {
            return Err(Error::new(
                "Jev needs a key. Set TYPESAFE_API_KEY or OPENROUTER_API_KEY, or use the local decider.",
            ));
        }
        if (models.contains(&Model::Chat) || self.write_plan) && self.text_model.is_none() && !self.show_request {
            return Err(Error::new(
                "No chat model is set. Set TEXT_MODEL with TEXT_MODEL_API_KEY, or with TEXT_MODEL_BASE_URL for a server of your own.",
            ));
        }
        if self.write_plan && models.is_empty() {
            return Err(Error::new("Only a model can tell that a plan has reached the goal. Use the cascade decider."));
        }
        self.jev.check()
    }

    /// The part of `check` that concerns what the caller wrote, not the settings.
    pub fn check_input(&self) -> Result<(), Error> {
        let refuse = |message: String| Err(Error(message));
        self.extract.iter().try_for_each(Extraction::check)?;
        if self.goal.trim().is_empty() && self.extract.is_none() {
            return refuse("The goal is empty. Say in plain words what should be done.".into());
        }
        if self.goal.chars().nth(limits::GOAL_CHARS).is_some() {
            return refuse(
                "The goal is past the limit of 8,000 characters. Shorten it, and pass long texts as values.".into(),
            );
        }
        if !(1..=limits::STEPS).contains(&self.max_steps) {
            return refuse("The number of steps must be from 1 to the limit of 1,000.".into());
        }
        if self.timeout_ms.is_some_and(|ms| ms.is_nan() || ms <= 0.0) {
            return refuse("The time-out must be above zero.".into());
        }
        if self.candidate_max.is_some_and(|max| !(1..=limits::OPTIONS).contains(&max)) {
            return refuse("candidateMax must be from 1 to the limit of 255.".into());
        }
        if self.expect.iter().any(|text| text.trim().is_empty()) {
            return refuse(
                "An expected text is empty, so any screen would pass. Give the text or leave it out.".into(),
            );
        }
        if let Some((name, _)) = self.secrets.iter().find(|(_, value)| value.is_empty()) {
            return refuse(format!("The secret {name} is empty. Set it, or leave it out."));
        }
        let names: Vec<&String> = self.values.keys().chain(self.secrets.keys()).chain(self.files.keys()).collect();
        if let Some((_, name)) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name)) {
            return refuse(format!("\"{name}\" names more than one value, secret or file. Give each its own name."));
        }
        if self.approve.is_some() && self.resume.is_none() {
            return refuse("An approval needs the `resume` value of the run that held the action.".into());
        }
        Ok(())
    }

    /// The models that decide steps, in the order in which they are asked.
    pub(super) fn models(&self) -> Vec<Model> {
        match self.chosen_decider() {
            DeciderKind::Cascade if self.text_model.is_some() && self.jev.is_usable() => vec![Model::Jev, Model::Chat],
            DeciderKind::Cascade if self.text_model.is_some() => vec![Model::Chat],
            DeciderKind::Jev | DeciderKind::Cascade => vec![Model::Jev],
            DeciderKind::Chat => vec![Model::Chat],
            _ => Vec::new(),
        }
    }

    pub fn asks_a_model(&self) -> bool {
        !self.models().is_empty()
    }

    /// The address of the first model that decides steps, so that a host can connect to it early.
    pub fn model_address(&self) -> Option<String> {
        Some(self.address_of(*self.models().first()?))
    }

    pub(super) fn address_of(&self, model: Model) -> String {
        if model == Model::Jev { self.jev.endpoint.clone() } else { self.chat_model().url() }
    }

    pub(super) fn chat_model(&self) -> TextModel {
        self.text_model.clone().unwrap_or_default()
    }

    /// Adds `http_auth`, and the secrets that screenshots must cover, to the scope of a run that began at `start`.
    pub fn with_credentials(&self, scope: Scope, start: &str) -> Scope {
        let credentials = |HttpAuth { user, password }| Credentials { user, password, start: start.to_owned() };
        let covered = Covered(self.hidden().into_iter().filter(|_| self.record).map(|(_, value)| value).collect());
        Scope { credentials: self.http_auth.clone().map(credentials), covered, ..scope }
    }

    /// Everything that must be hidden: its secrets, its HTTP password, and the secrets of earlier runs.
    pub fn hidden(&self) -> Vec<(String, String)> {
        let password = self.http_auth.iter().map(|auth| ("HTTP password".to_owned(), auth.password.clone()));
        let mut hidden: Vec<(String, String)> = self.secrets.clone().into_iter().chain(password).collect();
        for (name, value) in &self.earlier_secrets {
            if hidden.iter().all(|(_, known)| known != value) {
                // A field that holds the earlier value must not look as if it held this run's.
                let name = if self.secrets.contains_key(name) { format!("earlier {name}") } else { name.clone() };
                hidden.push((name, value.clone()));
            }
        }
        hidden
    }

    /// The decider that `Auto` stands for.
    pub fn chosen_decider(&self) -> DeciderKind {
        match self.decider {
            DeciderKind::Auto if self.jev.api_key.is_empty() => DeciderKind::Local,
            DeciderKind::Auto => DeciderKind::Jev,
            named => named,
        }
    }
}
