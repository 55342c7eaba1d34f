//! Holding an action for a person, and taking up the approval.

use super::{
    Status,
    choose::Chosen,
    ending::{Ending, Step},
    plan::Plan,
    progress::Held,
    session::{Session, hash, reasons},
};
use crate::{
    effect::{Effect, Reply},
    gate::Judgement,
};

impl Session {
    /// Asks a person if there is one. An approved action is judged again on a fresh screen before it is carried out.
    pub(super) async fn hold(&mut self, chosen: Chosen, plan: Plan, mut judgement: Judgement) -> Step {
        if self.setup.task.policy.read_only {
            judgement.reasons.push("The run is read-only, but an approval lets this one action write.".into());
            self.outcome.gate = Some(judgement.clone());
        }
        let held = format!("Held for approval: {}. {}", plan.planned.summary, reasons(&judgement));
        let Some(id) = judgement.id.clone() else { return Err(Ending::new(Status::Confirm, held)) };
        self.progress.held = Some(self.to_repeat(id.clone(), &chosen));
        let answer = if self.repeats_for_approved_request(&plan) {
            Reply::Flag(true)
        } else if !self.setup.task.hooks.confirm || self.setup.task.dry_run {
            return Err(Ending::new(Status::Confirm, held));
        } else {
            self.ask_person(Effect::Confirm { planned: Box::new(plan.planned.clone()), gate: judgement }).await
        };
        match answer {
            Reply::Flag(true) => {
                self.attempt.approval = Some(id);
                self.retry("its approval lapsed each time, because the screen kept changing.".into());
                Ok(())
            }
            Reply::Flag(false) => {
                let message = format!("Not approved, so not done: {}.", plan.planned.summary);
                Err(Ending { resumable: false, ..Ending::new(Status::Confirm, message) })
            }
            other => Err(Ending::error(other.failure())),
        }
    }

    pub(super) fn to_repeat(&self, id: String, chosen: &Chosen) -> Held {
        let identity = |index: Option<u32>| Some(self.view.screen.element(index?)?.identity());
        Held {
            id,
            target: identity(chosen.decision.target),
            drop: identity(chosen.decision.drop),
            decider: chosen.decider.clone(),
            decision: chosen.decision.clone(),
        }
    }

    /// A `resume` value can be passed twice, so the host must vouch that its approval is still unused.
    pub(super) async fn take_up_approval(&mut self) -> Step {
        let held = self.progress.held.as_ref().map(|held| &held.id);
        let Some(id) = self.setup.task.approve.clone().filter(|id| Some(id) == held && !self.setup.task.dry_run) else {
            return Ok(());
        };
        match self.link.ask(Effect::Spend { approval: id.clone() }).await {
            Reply::Flag(true) => match self.progress.unsent.as_mut().filter(|unsent| unsent.id == id) {
                Some(unsent) => unsent.approved = true,
                None => self.attempt.approval = Some(id),
            },
            Reply::Flag(false) => {
                // The action is held again, under an id that can be approved.
                self.progress.nonce = hash((self.progress.nonce, self.link.now().to_bits()));
                self.rebuild_gate()?;
            }
            other => return Err(Ending::error(other.failure())),
        }
        Ok(())
    }
}
