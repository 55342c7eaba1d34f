//! Forms: setting the rest of one in the same step, and not sending it off with a value left out.

use super::{choose::Chosen, ending::Step, session::Session};
use crate::{
    decision::{Decision, Known, KnownKind, Operation},
    driver::Acted,
    evidence::is_final_submit,
    gate::meaning,
    screen::{Ability, Element, Screen},
    text::fold,
    trace::Event,
};

impl Session {
    /// Carries out the further fields and settings of a decision, each through the gate. One that does not pass, or
    /// whose form has changed, is left for the next step, where it is judged on its own.
    pub(super) async fn set_rest_of_form(&mut self, chosen: &Chosen, mut acted: Acted) -> Step {
        let decided_on = self.view.screen.clone();
        let mut typed_last = chosen.decision.operation == Some(Operation::TypeText);
        for decision in chosen.decision.further(&decided_on) {
            if acted != (Acted::Done { reshaped: false }) {
                break;
            }
            // Only typing tells whether the page changed shape. A list or a box may alter the rest of its form.
            if !typed_last {
                self.look().await?;
                if !is_as_decided(&decision, &decided_on, &self.view.screen) {
                    break;
                }
            }
            typed_last = decision.operation == Some(Operation::TypeText);
            let Some(plan) = self.action_for(&decision) else { break };
            let mut further = Chosen::by(&chosen.decider, decision);
            let Ok((_, Some(approved))) = self.judge(&mut further, Some(&plan)).await else { break };
            self.watch(&plan, &further).await?;
            acted = self.act(plan, approved, &chosen.decider).await?;
        }
        Ok(())
    }

    /// Tells a model, once a step, that it is about to send off a form while a value has not been entered anywhere.
    /// True if it should decide again. If it insists, the value may be meant for a later page.
    pub(super) fn points_out_unused_value(&mut self, decision: &Decision) -> bool {
        let screen = &self.view.screen;
        let target = decision.target.and_then(|index| screen.element(index));
        let Some(button) = target.filter(|_| decision.operation == Some(Operation::Click)) else { return false };
        let is_waiting = |field: &Element| {
            let is_empty = field.can(Ability::Type) && field.value.is_empty() && !meaning::is_search_field(field);
            field.form == button.form && (is_empty || field.can(Ability::Select))
        };
        if self.attempt.open.is_some() || !is_final_submit(screen, button) || !screen.elements.iter().any(is_waiting) {
            return false;
        }
        let Some(unused) = self.setup.known.iter().find(|known| self.is_unused(known)) else { return false };
        let name = if unused.kind == KnownKind::Quote { &unused.text } else { &unused.name };
        let reason = format!("\"{name}\" has not been entered anywhere yet");
        self.attempt.open = Some(format!("Before \"{}\" is pressed: {reason}.", button.label));
        self.record(Event::Overruled { step: self.step(), reason });
        true
    }

    fn is_unused(&self, known: &Known) -> bool {
        let (screen, text) = (&self.view.screen, fold(&known.text));
        let holds = |shown: &str| fold(shown).contains(&text);
        let was_used = self.progress.history.iter().any(|past| {
            let named = past.target.iter().flat_map(|target| [&target.label, &target.context.row]);
            past.known.as_ref() == Some(&known.name) || past.text.iter().chain(named).any(|shown| holds(shown))
        });
        let is_shown = holds(&screen.title) || screen.elements.iter().any(|it| holds(&it.value) || holds(&it.label));
        matches!(known.kind, KnownKind::Value | KnownKind::Quote) && !was_used && !is_shown
    }
}

/// Whether the screen still has the controls that the decision was made on, with its target untouched.
fn is_as_decided(decision: &Decision, then: &Screen, now: &Screen) -> bool {
    let controls = |screen: &Screen| -> Vec<u32> {
        let in_view = screen.elements.iter().filter(|it| !it.abilities.is_empty() && !it.states.offscreen);
        in_view.map(|element| element.index).collect()
    };
    let state = |screen: &Screen| {
        let target = screen.element(decision.target?)?;
        Some((target.label.clone(), target.value.clone(), target.states.checked, target.options.clone()))
    };
    now.report.arrival.is_none()
        && (&now.place, &now.dialog) == (&then.place, &then.dialog)
        && controls(now).iter().all(|&index| then.element(index).is_some())
        && state(now) == state(then)
}
