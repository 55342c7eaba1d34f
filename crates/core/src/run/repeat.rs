//! Resuming a run whose request was failed for want of a person: its action is repeated, on the page as it was.

use serde::{Deserialize, Serialize};

use super::{
    ending::Step,
    plan::Plan,
    session::{Session, hash},
};
use crate::{
    decision::Past,
    driver::Place,
    evidence::Write,
    screen::{Identity, Screen},
};

/// An approval lets the request through once, when it is sent again.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Unsent {
    pub id: String,
    pub fingerprint: String,
    pub target: Option<Identity>,
    /// A hash of what the page's controls held before the action.
    pub inputs: u64,
    /// How many actions of the history a reload of the page leaves standing.
    pub lasting: usize,
    /// Never stored: each resumed run needs an approval of its own.
    #[serde(skip)]
    pub approved: bool,
}

impl Unsent {
    /// What is known of it before `action` is carried out on `screen`.
    pub fn of(action: &Past, history: &[Past], screen: &Screen) -> Self {
        let lasts = |past: &Past| {
            let evidence = &past.evidence;
            past.place != action.place || evidence.arrival.is_some() || evidence.writes.iter().any(Write::is_accepted)
        };
        let lasting = history.iter().rposition(lasts).map_or(0, |at| at + 1);
        Self { target: action.target.clone(), inputs: inputs(screen), lasting, ..Self::default() }
    }
}

fn inputs(screen: &Screen) -> u64 {
    let controls = screen.elements.iter().filter(|element| !element.abilities.is_empty());
    let filled = controls.filter(|element| !element.value.is_empty() || element.states.checked == Some(true));
    hash(filled.map(|element| (&element.label, &element.value, &element.context.row)).collect::<Vec<_>>())
}

impl Session {
    /// The page may show a change that was never saved, or may have lost what the run had entered. Repeating the
    /// action there would send something else. So the page is loaded again, and what that undoes is decided again.
    pub(super) async fn restore_page(&mut self) -> Step {
        let held = self.progress.held.as_ref().map(|held| held.id.clone());
        self.progress.unsent.take_if(|unsent| Some(&unsent.id) != held.as_ref());
        let Some(unsent) = self.progress.unsent.clone() else { return Ok(()) };
        let is_as_it_was = |session: &Self| {
            let screen = &session.view.screen;
            inputs(screen) == unsent.inputs && session.progress.held.as_ref().and_then(|held| held.on(screen)).is_some()
        };
        let mut is_fresh = self.view.screen.report.arrival.is_some();
        if !is_as_it_was(self) && !is_fresh && matches!(self.setup.task.place, Place::Url(_)) {
            self.open_place(false).await?;
            self.view.screen = Screen::default();
            self.look().await?;
            is_fresh = true;
        }
        if is_as_it_was(self) {
            return Ok(());
        }
        self.progress.held = None;
        if is_fresh {
            self.progress.history.truncate(unsent.lasting);
            (self.progress.moves, self.progress.unsaved) = Default::default();
        }
        Ok(())
    }

    /// Whether this is the action whose request was approved, with the same values. That approves the action, once.
    pub(super) fn repeats_for_approved_request(&mut self, plan: &Plan) -> bool {
        let name = |target: &Identity| (target.role, target.label.clone(), target.context.clone());
        let now = (plan.past.target.as_ref().map(name), inputs(&self.view.screen));
        let is_same = |unsent: &mut Unsent| unsent.approved && (unsent.target.as_ref().map(name), unsent.inputs) == now;
        let Some(unsent) = self.progress.unsent.as_mut() else { return false };
        is_same(unsent) && unsent.target.take().is_some()
    }
}
