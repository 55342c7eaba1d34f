//! The run's side of the gate's second look: telling the driver what to hold, and answering for what it holds.

use super::{
    Planned, Status,
    choose::Chosen,
    ending::{Ending, Step},
    plan::Plan,
    progress::Held,
    repeat::Unsent,
    session::{Session, hash, reasons},
};
use crate::{
    action::Action,
    driver::Order,
    effect::{Effect, Reply},
    gate::{
        Judgement,
        request::{Request, Watch},
    },
    trace::Event,
};

/// A page that sends more held requests than this for one action is not going to stop.
const MOST_HELD: u32 = 25;
pub(super) const ONLY_LOOKED: &str = "the step only looks around, so its request was not sent";

/// The last action, whose requests the driver is ruling on.
pub(super) struct Watched {
    watch: Watch,
    /// How to repeat it.
    repeat: Held,
    unsent: Unsent,
    planned: Planned,
    /// Its place in the history.
    position: usize,
    held: u32,
}

impl Session {
    /// Tells the driver how to rule on the requests of the action that is about to be carried out.
    pub(super) async fn watch(&mut self, plan: &Plan, chosen: &Chosen) -> Step {
        // What comes during a wait belongs to the action before it.
        if !self.view.screen.report.watched || plan.action == Action::Wait {
            return Ok(());
        }
        let unaided = self.put_to_gate(&chosen.decision, Some(&plan.action), None).0;
        let history = [&self.setup.task.earlier[..], &self.progress.history].concat();
        let watch = Watch::over(self.gate.policy(), &self.view.screen, &history, &plan.past, &unaided);
        let watch = Watch { looks_only: chosen.decision.looks_only, ..watch };
        while let Some(late) = self.order(Order::Watch { watch: watch.clone() }).await? {
            self.answer_for(&late).await?;
        }
        let repeat = self.to_repeat(String::new(), chosen);
        let position = self.progress.history.len();
        let unsent = Unsent::of(&plan.past, &self.progress.history, &self.view.screen);
        self.watched = Some(Watched { watch, repeat, unsent, planned: plan.planned.clone(), position, held: 0 });
        Ok(())
    }

    async fn order(&self, order: Order) -> Step<Option<Box<Request>>> {
        match self.link.ask(Effect::Guard { order }).await {
            Reply::Held(request) => Ok(Some(request)),
            Reply::Done => Ok(None),
            other => Err(Ending::error(other.failure())),
        }
    }

    /// Has a waiting request sent or failed. The run goes on only if it was sent, or its step only looked around.
    pub(super) async fn answer_for(&mut self, request: &Request) -> Step {
        let Some(watched) = &mut self.watched else {
            return Err(Ending::error("Another run holds a request in this tab. Give each run its own driver."));
        };
        watched.held += 1;
        if watched.held > MOST_HELD {
            return Err(Ending::escalate("The page keeps sending requests that are held. Take this step by hand."));
        }
        let (mut watch, planned) = (watched.watch.clone(), watched.planned.clone());
        let (planned, gate) = self.question(&watch, planned, request);
        let fingerprint = request.fingerprint(&self.setup.secrets);
        let is_approved = |unsent: &mut Unsent| unsent.approved && unsent.fingerprint == fingerprint;
        let send = if watch.looks_only {
            false
        } else if self.progress.unsent.take_if(is_approved).is_some() {
            true
        } else if self.setup.task.hooks.confirm {
            match self.ask_person(Effect::Confirm { planned: Box::new(planned.clone()), gate: gate.clone() }).await {
                Reply::Flag(answer) => answer,
                other => return Err(Ending::error(other.failure())),
            }
        } else {
            false
        };
        if let Some(watched) = self.watched.as_mut().filter(|_| send) {
            watched.watch.approve(gate.class);
            watch = watched.watch.clone();
        }
        let goes_on = send || watch.looks_only;
        self.note_answer(&planned, &gate, send);
        self.order(Order::Answer { send, watch }).await?;
        match goes_on {
            true => Ok(()),
            false => Err(self.end_unsent(planned, gate, fingerprint, self.setup.task.hooks.confirm)),
        }
    }

    /// Ends the watch. A request that came after the last look was failed, and then the goal is not reached.
    pub(super) async fn stand_down(&mut self, ending: Ending) -> Ending {
        if self.watched.is_none() && !self.view.screen.report.watched {
            return ending;
        }
        let late = self.order(Order::StandDown).await.ok().flatten();
        let watched = self.watched.as_ref().filter(|watched| !watched.watch.looks_only);
        let (Some(request), Some(watched), Status::Done | Status::MaxSteps) = (late, watched, ending.status) else {
            return ending;
        };
        let (planned, gate) = self.question(&watched.watch, watched.planned.clone(), &request);
        self.note_answer(&planned, &gate, false);
        (self.outcome.verified, self.outcome.rests_on) = (false, None);
        self.end_unsent(planned, gate, request.fingerprint(&self.setup.secrets), false)
    }

    /// What a person is shown.
    fn question(&self, watch: &Watch, action: Planned, request: &Request) -> (Planned, Judgement) {
        let (held, gate) = watch.explain(request, &self.setup.secrets);
        let id = hash((self.progress.nonce, self.progress.history.len(), request.fingerprint(&self.setup.secrets)));
        (Planned { request: Some(held), ..action }, Judgement { id: Some(format!("{id:016x}")), ..gate })
    }

    fn note_answer(&mut self, planned: &Planned, gate: &Judgement, sent: bool) {
        let (Some(watched), Some(request)) = (&self.watched, planned.request.clone()) else { return };
        let Some(past) = self.progress.history.get_mut(watched.position) else { return };
        if !sent {
            let why = if watched.watch.looks_only { ONLY_LOOKED } else { "its request was held, and not sent" };
            past.refused = Some(format!("{why}: {}", request.summary()));
        }
        let step = past.step;
        self.record(Event::Request { step, request, gate: gate.clone(), sent });
    }

    fn end_unsent(&mut self, planned: Planned, gate: Judgement, fingerprint: String, was_declined: bool) -> Ending {
        let lead = if was_declined { "Not approved, so not sent" } else { "Held for approval, and not sent" };
        let message = format!("{lead}: a request that came of the step to {}. {}", planned.summary, reasons(&gate));
        if let Some((id, watched)) = gate.id.clone().zip(self.watched.as_ref()) {
            self.progress.held = Some(Held { id: id.clone(), ..watched.repeat.clone() });
            self.progress.unsent = Some(Unsent { id, fingerprint, ..watched.unsent.clone() });
            // Repeating the action is not going in circles.
            self.progress.moves.pop();
        }
        (self.outcome.planned, self.outcome.gate) = (Some(planned), Some(gate));
        Ending { resumable: !was_declined, ..Ending::new(Status::Confirm, message) }
    }
}
