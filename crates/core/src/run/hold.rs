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
    pub(super) async fn hold(&mut self, chosen: Chosen, plan: Plan, judgement: Judgement) -> Step {
        let held = format!("Held for approval: {}. {}", plan.planned.summary, reasons(&judgement));
        let Some(id) = judgement.id.clone() else { return Err(Ending::new(Status::Confirm, held)) };
        let identity = |index: Option<u32>| Some(self.view.screen.element(index?)?.identity());
        self.progress.held = Some(Held {
            id: id.clone(),
            target: identity(chosen.decision.target),
            drop: identity(chosen.decision.drop),
            decider: chosen.decider,
            decision: chosen.decision,
        });
        if !self.setup.task.hooks.confirm || self.setup.task.dry_run {
            return Err(Ending::new(Status::Confirm, held));
        }
        match self.ask_person(Effect::Confirm { planned: Box::new(plan.planned.clone()), gate: judgement }).await {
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

    /// A `resume` value can be passed twice, so the host must vouch that its approval is still unused.
    pub(super) async fn take_up_approval(&mut self) -> Step {
        let held = self.progress.held.as_ref().map(|held| &held.id);
        let Some(id) = self.setup.task.approve.clone().filter(|id| Some(id) == held && !self.setup.task.dry_run) else {
            return Ok(());
        };
        match self.link.ask(Effect::Spend { approval: id.clone() }).await {
            Reply::Flag(true) => self.attempt.approval = Some(id),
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
