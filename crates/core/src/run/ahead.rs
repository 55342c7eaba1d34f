//! Asking ahead: the next step's request goes out beside the present one.
//!
//! The embedded decider drafts how the form will be filled in, or which suggestion will be picked, and the screen
//! after that is predicted. The early answer is used only if the real request turns out the same, byte for byte, so
//! no decision can differ.

use futures::{
    FutureExt,
    future::{Either, LocalBoxFuture, MaybeDone, maybe_done, poll_immediate},
};

use super::{
    DeciderKind,
    ending::Step,
    models::{Model, Sent},
    session::Session,
};
use crate::{
    action::Action,
    decision::{Decision, Operation, Past, Turn},
    evidence::is_toggle,
    gate::meaning,
    role::Role,
    screen::{Element, MASK, Screen, Surface},
    systemone::Usage,
};

/// After this many wasted requests, the run stops guessing.
const MOST_MISSES: u32 = 2;
const MOST_DRAFTED_STEPS: usize = 12;
/// Drafting blocks the thread that sends requests, so the present one gets this long to leave.
const HEAD_START_MS: f64 = 2.0;

/// A request that was sent early.
pub(super) struct Ahead {
    body: String,
    reply: MaybeDone<LocalBoxFuture<'static, Sent>>,
}

impl Session {
    /// Sends a step's request, unless it has already gone out early, and sends the next one beside it.
    pub(super) async fn send_and_ask_ahead(&mut self, model: Model, body: String) -> Step<Sent> {
        let mut reply = match self.servers.ahead.take_if(|ahead| ahead.body == body) {
            Some(ahead) => {
                self.progress.usage.asked_ahead += 1;
                ahead.reply
            }
            None => {
                self.waste_ahead();
                maybe_done(self.send(model, body).boxed_local())
            }
        };
        // The first poll sends a request. An answer that is already here leaves no wait to fill.
        if poll_immediate(&mut reply).await.is_none() && self.asks_ahead(model) {
            self.in_time(self.link.sleep(HEAD_START_MS)).await?;
            if let Some(body) = self.predicted_request(model) {
                let mut reply = maybe_done(self.send(model, body.clone()).boxed_local());
                poll_immediate(&mut reply).await;
                self.servers.ahead = Some(Ahead { body, reply });
            }
        }
        self.in_time(match reply {
            MaybeDone::Done(sent) => Either::Left(std::future::ready(sent)),
            MaybeDone::Future(reply) => Either::Right(reply),
            MaybeDone::Gone => unreachable!("the output is taken only here"),
        })
        .await
    }

    /// Counts the early request, if there is one, as wasted.
    pub(super) fn waste_ahead(&mut self) {
        let Some(Ahead { body, mut reply }) = self.servers.ahead.take() else { return };
        (&mut reply).now_or_never();
        let usage = match reply {
            MaybeDone::Done(Ok((_, usage))) => usage,
            _ => Usage { requests: 1, request_bytes: body.len() as u32, ..Usage::default() },
        };
        self.progress.usage += Usage { asked_ahead: 1, wasted: 1, ..usage };
        self.servers.misses += 1;
    }

    fn asks_ahead(&self, model: Model) -> bool {
        let task = &self.setup.task;
        task.ask_ahead.unwrap_or(model == Model::Jev)
            && self.servers.misses < MOST_MISSES
            && self.view.screen.surface != Surface::AxText
            && self.step() < task.max_steps
            && self.attempt.open.is_none()
            && !(task.dry_run || task.hooks.resources || task.hooks.verify || self.replay.is_some())
            && task.decider != DeciderKind::Cascade
    }

    /// The request that follows if the model does what the embedded decider would.
    fn predicted_request(&self, model: Model) -> Option<String> {
        let (mut screen, history) = self.after_suggestion().or_else(|| self.after_form())?;
        screen.elements.iter_mut().for_each(|element| element.states.fresh = false);
        let turn = Turn { screen: &screen, history: &history, ..self.turn() };
        Some(self.body(model, &self.heads_for(&turn, &self.rank(&screen).on(&screen))))
    }

    /// Picking a suggestion closes its list, which brings back the screen from before the typing.
    fn after_suggestion(&self) -> Option<(Screen, Vec<Past>)> {
        let now = &self.view.screen;
        let field =
            self.progress.history.last().filter(|past| past.kind == Operation::TypeText)?.target.as_ref()?.index;
        let is_suggestion = |element: &&Element| element.role == Role::Option && element.states.fresh;
        now.elements.iter().find(is_suggestion)?;
        let decision = self.embedded.borrow_mut().decide(&self.turn());
        let plan = self.action_for(&decision).filter(|plan| plan.past.kind == Operation::Click)?;
        let suggestion = now.element(plan.action.target()?).filter(is_suggestion)?;
        // Outside a form, or in a search box, a suggestion leads to another screen.
        now.element(field).filter(|field| field.form.is_some() && !meaning::is_search_field(field))?;
        let mut screen = Screen { focus: Some(field), ..self.view.earlier.clone() };
        for element in &mut screen.elements {
            let source = now.element(element.index).map(|same| &same.value);
            let value = if element.index == field { Some(&suggestion.label) } else { source };
            value.into_iter().for_each(|value| element.value.clone_from(value));
        }
        Some((screen, [&self.progress.history[..], &[Past { page_changed: true, ..plan.past }]].concat()))
    }

    fn after_form(&self) -> Option<(Screen, Vec<Past>)> {
        let mut actions = self.draft()?;
        // A step sets the rest of its form in reading order.
        actions.sort_by_key(|(action, _)| {
            self.view.screen.elements.iter().position(|it| Some(it.index) == action.target())
        });
        let (mut screen, mut history) = (self.view.screen.clone(), self.progress.history.clone());
        for (action, past) in actions {
            predict(&mut screen, &action, &past)?;
            history.push(past);
        }
        Some((screen, history))
    }

    /// The embedded decider's next actions, for as long as they only set controls of one form.
    fn draft(&self) -> Option<Vec<(Action, Past)>> {
        let (mut screen, mut history) = (self.view.screen.clone(), self.progress.history.clone());
        let mut drafted: Vec<(Action, Past)> = Vec::new();
        let form_of = |action: &Action| self.view.screen.element(action.target()?).map(|control| control.form);
        'drafting: for step in (self.step()..).take(MOST_DRAFTED_STEPS) {
            let decision =
                self.embedded.borrow_mut().decide(&Turn { screen: &screen, history: &history, ..self.turn() });
            for decision in [decision.clone()].into_iter().chain(decision.further(&screen)) {
                let Some(plan) = self.action_for(&Decision { looks_only: false, ..decision }) else { break 'drafting };
                let is_elsewhere = drafted.first().is_some_and(|(first, _)| form_of(first) != form_of(&plan.action));
                let is_repeat = drafted.iter().any(|(earlier, _)| earlier.target() == plan.action.target());
                if is_elsewhere || is_repeat || predict(&mut screen, &plan.action, &plan.past).is_none() {
                    break 'drafting;
                }
                let past = Past { page_changed: true, ..plan.past };
                history.push(Past { step, decider: self.embedded.borrow().name().into(), ..past.clone() });
                drafted.push((plan.action, past));
            }
        }
        Some(drafted).filter(|drafted| !drafted.is_empty())
    }
}

/// Changes `screen` as the action would. `None` if its effect cannot be foreseen.
fn predict(screen: &mut Screen, action: &Action, past: &Past) -> Option<()> {
    let at = screen.elements.iter().position(|element| Some(element.index) == action.target())?;
    let target = screen.elements[at].clone();
    // Suggestions are about to come up, and a control out of view is scrolled to.
    let suggests = target.states.popup || target.states.expanded.is_some() || target.role == Role::Combobox;
    if target.states.offscreen || (suggests && matches!(action, Action::TypeText { .. })) {
        return None;
    }
    match action {
        Action::TypeText { .. } if target.hints.input == "password" => screen.elements[at].value = MASK.into(),
        Action::TypeText { .. } => screen.elements[at].value = past.text.clone()?,
        Action::Select { option, .. } if !target.states.multiple => {
            let Element { options, value, .. } = &mut screen.elements[at];
            options.iter_mut().zip(0..).for_each(|(it, place)| it.selected = place == *option);
            *value = past.text.clone()?;
        }
        Action::Click { button: None, .. } if is_toggle(target.role) => {
            let is_rival = |other: &&mut Element| {
                [target.role, other.role] == [Role::Radio; 2]
                    && other.form == target.form
                    && other.context.section == target.context.section
            };
            screen.elements.iter_mut().filter(is_rival).for_each(|other| other.states.checked = Some(false));
            screen.elements[at].states.checked = Some(target.role == Role::Radio || !target.states.checked?);
        }
        _ => return None,
    }
    screen.focus = Some(target.index);
    Some(())
}
