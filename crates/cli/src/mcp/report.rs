//! What a tool answers. It holds neither `resume` nor a held action's id, with which a caller could approve it.

use jev_cu_core::{
    candidates::Candidates,
    decision::Past,
    gate::Verdict,
    limits,
    questions::describe_in_full,
    run::{Outcome, Status},
    screen::{Ability, Element, Screen},
    text::{clip, tidy},
};
use rmcp::schemars::JsonSchema;
use serde::Serialize;

use super::tools::Observe;

const ELEMENTS: usize = 60;
const OPTIONS: usize = 30;
const TEXT_CHARS: usize = 2_000;
const RUN_TEXT_CHARS: usize = 1_000;

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(crate = "rmcp::schemars")]
pub struct Report {
    /// done, dry_run, confirm (held for the person), escalate (it could not tell what to do), stop, max_steps or error.
    pub status: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// Whether `expect` was checked and held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    /// What was carried out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<String>,
    /// The action that was previewed or held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned: Option<String>,
    /// The page's URL or the app's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// A line for each control: its number, role, name, state and context, and the actions it takes besides a click.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Vec<String>>,
    /// What the screen holds beyond this answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub downloads: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_path: Option<String>,
}

impl Report {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status: status.word().into(), message: message.into(), ..Self::default() }
    }

    pub fn error(message: impl ToString) -> Self {
        Self::new(Status::Error, message.to_string())
    }

    pub fn is_error(&self) -> bool {
        self.status == Status::Error.word()
    }

    pub fn of(outcome: &Outcome) -> Self {
        let line = |past: &Past| match &past.refused {
            Some(reason) => format!("{} (did not take: {reason})", past.summary()),
            None => past.summary(),
        };
        let is_pending = matches!(outcome.status, Status::DryRun | Status::Confirm);
        let mut report = Self {
            actions: outcome.actions.iter().map(line).collect(),
            planned: outcome.planned.as_ref().filter(|_| is_pending).map(|planned| planned.summary.clone()),
            downloads: outcome.downloads.clone(),
            trace_path: outcome.trace_path.clone(),
            ..Self::new(outcome.status, &outcome.message)
        };
        let is_held = outcome.gate.as_ref().is_some_and(|gate| gate.verdict == Verdict::Confirm);
        if outcome.status == Status::Confirm && is_held && outcome.resume.is_some() {
            report.message +=
                " Nobody was asked. Tell the person: they can do it by hand, or allow it in the server's flags.";
        }
        report
    }

    /// Adds where a run ended, and the start of what that screen says.
    pub fn with_gist(self, screen: &Screen) -> Self {
        self.with_text(screen, RUN_TEXT_CHARS)
    }

    fn with_text(mut self, screen: &Screen, most: usize) -> Self {
        let text = clip(&screen.text, most);
        if text != screen.text {
            let length = screen.text.chars().count();
            self.notes.push(format!("The text has {length} characters. `observe` with maxText gives more of it."));
        }
        (self.place, self.title, self.text) = (Some(screen.place.clone()), Some(screen.title.clone()), Some(text));
        self.dialog = screen.dialog.as_ref().map(|dialog| dialog.title.clone());
        self
    }

    pub fn with_screen(self, screen: &Screen, wanted: &Observe) -> Self {
        let mut report = self.with_text(screen, wanted.max_text.unwrap_or(TEXT_CHARS));
        let most = wanted.max_elements.unwrap_or(ELEMENTS).clamp(1, limits::OPTIONS);
        let candidates = Candidates::select(screen, wanted.find.as_deref().unwrap_or_default(), most);
        report.elements = Some(candidates.best(most, |_| true).into_iter().map(|e| line(screen, e)).collect());
        if candidates.clipped() > 0 {
            let more = candidates.clipped();
            report.notes.push(format!("{more} more controls are not listed. `observe` with find brings them up."));
        }
        if screen.scroll.down {
            report.notes.push("There is more below: scroll_down.".into());
        }
        report.notes.extend(screen.left_out.iter().cloned());
        report
    }
}

fn line(screen: &Screen, element: &Element) -> String {
    let mut line = format!("{} {}", element.index, describe_in_full(screen, element));
    let verb = |ability: &Ability| match ability {
        Ability::Click => None,
        Ability::Hover if element.can(Ability::Click) => None,
        other => Some(format!("{other:?}").to_ascii_lowercase()),
    };
    let verbs: Vec<String> = element.abilities.iter().filter_map(verb).collect();
    if !verbs.is_empty() {
        line += &format!(" [{}]", verbs.join(", "));
    }
    if !element.options.is_empty() {
        let labels: Vec<String> = element.options.iter().take(OPTIONS).map(|option| tidy(&option.label)).collect();
        line +=
            &format!(" options: {}{}", labels.join(" | "), if element.options.len() > OPTIONS { " | …" } else { "" });
    }
    line
}
