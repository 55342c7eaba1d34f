//! Putting an action to the gate, and carrying out what it approves.

use super::{
    choose::Chosen,
    ending::{Ending, Step},
    look::fingerprint,
    plan::Plan,
    session::{Attempt, Session, hash},
};
use crate::{
    action::Action,
    decision::Decision,
    driver::Acted,
    effect::{Effect, Reply},
    gate::{Approved, Class, Judgement, Proposal, Verdict},
    questions,
    trace::Event,
};

/// The same action on the same screen is allowed this often, whatever lies between: so cycles of any length end.
const REPEATS: usize = 2;
const WAITS_IN_VAIN: usize = 10;
const LOOK_RETRIES: u32 = 2;

impl Session {
    pub(super) fn put_to_gate(
        &self,
        decision: &Decision,
        action: Option<&Action>,
        approval: Option<&str>,
    ) -> (Judgement, Option<Approved>) {
        self.gate.judge(&Proposal {
            screen: &self.view.screen,
            decision,
            action,
            history: &[&self.setup.task.earlier[..], &self.progress.history].concat(),
            known: &self.setup.known,
            step: self.step(),
            max_steps: self.setup.task.max_steps,
            approval,
        })
    }

    /// Any approval is used up here, whatever the verdict.
    pub(super) async fn judge(
        &mut self,
        chosen: &mut Chosen,
        plan: Option<&Plan>,
    ) -> Step<(Judgement, Option<Approved>)> {
        let approval = self.attempt.approval.take();
        let action = plan.map(|plan| &plan.action);
        let first = self.put_to_gate(&chosen.decision, action, approval.as_deref());
        let is_in_doubt = (first.0.verdict, first.0.class) == (Verdict::Confirm, Some(Class::Risk))
            && chosen.model().is_some()
            && chosen.decision.second_risk.is_none()
            && self.gate.doubts_risk(&self.view.screen, &chosen.decision);
        let is_required = self.setup.task.policy.second_opinion && first.0.verdict == Verdict::Proceed;
        let wants_opinion = approval.is_none() && (is_in_doubt || is_required);
        let Some(plan) = plan.filter(|plan| wants_opinion && plan.action.can_commit()) else { return Ok(first) };
        let (state, questions) = questions::second_opinion(self.turn().goal, &self.view.screen.text, &plan.planned);
        let began = self.link.now();
        let reply = match chosen.model() {
            Some(model) => self.post_to(model, &state, &questions).await?,
            None => self.post(&state, &questions).await?,
        };
        self.outcome.timing.decide_ms += self.link.now() - began;
        // An unusable answer counts as the worst.
        let opinion = questions::unit(&reply["answers"]["risk"]["noul"]).unwrap_or(1.0);
        chosen.decision.risk = chosen.decision.risk.map(|risk| risk.max(opinion));
        chosen.decision.second_risk = Some(opinion);
        Ok(self.put_to_gate(&chosen.decision, action, None))
    }

    pub(super) async fn carry_out(&mut self, chosen: Chosen, plan: Plan, approved: Approved, pauses: bool) -> Step {
        let screen = fingerprint(&self.view.screen);
        let target = plan.past.target.as_ref().map(|target| (target.role, &target.label, &target.context));
        let this_move = hash((screen, plan.past.kind, target, &plan.past.text));
        self.refuse_cycle(this_move, &plan)?;
        if pauses
            && let Reply::Failed(why) = self.ask_person(Effect::Pause { planned: Box::new(plan.planned.clone()) }).await
        {
            return Err(Ending::error(why));
        }
        self.watch(&plan, &chosen).await?;
        let acted = self.act(plan, approved, &chosen.decider).await?;
        if let Acted::Stale { reason } = acted {
            self.retry(reason);
            return Ok(());
        }
        self.progress.moves.push(this_move);
        self.set_rest_of_form(&chosen, acted).await?;
        self.progress.steps += 1;
        self.progress.acted_on = Some(screen);
        self.attempt = Attempt { resources: std::mem::take(&mut self.attempt.resources), ..Attempt::default() };
        self.outcome.planned = None;
        Ok(())
    }

    fn refuse_cycle(&self, this_move: u64, plan: &Plan) -> Step {
        let allowed = match plan.action {
            Action::Wait => WAITS_IN_VAIN,
            // Keys move a caret or the focus, which a screen's fingerprint does not show.
            Action::PressKey { ref key } if key.contains("Tab") || key.contains("Arrow") => WAITS_IN_VAIN,
            _ => REPEATS,
        };
        let earlier = self.progress.moves.iter().filter(|&&earlier| earlier == this_move).count();
        if earlier < allowed {
            return Ok(());
        }
        Err(Ending::escalate(format!(
            "The run is going in circles: it already tried {earlier} times to {} on this very screen. Word the goal as steps, or take over.",
            plan.planned.summary
        )))
    }

    /// Input is never cut off by the time budget: half an action is worse than a late one.
    pub(super) async fn act(&mut self, plan: Plan, action: Approved, decider: &str) -> Step<Acted> {
        let (began, step) = (self.link.now(), self.step());
        if self.deadline.is_some_and(|deadline| began >= deadline) {
            return Err(Ending::out_of_time());
        }
        self.attempt.acting = Some(plan.planned.summary);
        let reply = self.link.ask(Effect::Act { action }).await;
        let ms = self.link.now() - began;
        self.outcome.timing.act_ms += ms;
        let acted = match reply {
            Reply::Acted(acted) => acted,
            other => {
                let message = self.setup.secrets.redact(&other.failure());
                self.record(Event::ActionError { step, message: message.clone() });
                return Err(Ending::error(message));
            }
        };
        self.attempt.acting = None;
        let mut past = plan.past;
        let acted = match acted {
            // A look that cannot be taken is a dead end, and the decider may know another way.
            Acted::Stale { reason } if past.looked_only && self.attempt.retries >= LOOK_RETRIES => {
                Acted::Refused { reason }
            }
            acted => acted,
        };
        match &acted {
            Acted::Stale { reason } => {
                self.record(Event::Stale { step, reason: self.setup.secrets.redact(reason) });
                return Ok(acted);
            }
            Acted::Refused { reason } => past.refused = Some(self.setup.secrets.redact(reason)),
            Acted::Done { .. } => {}
        }
        past.decider = decider.to_owned();
        self.record(Event::Action { step, action: Box::new(past.clone()), act_ms: ms.round() });
        self.progress.unsaved.after_action(&past, &self.view.screen);
        self.progress.history.push(past);
        Ok(acted)
    }
}
