//! Whether the goal is reached: by the caller's checks, or by a decider's claim that nothing speaks against.

use super::{
    Ground, Status,
    choose::Chosen,
    ending::{Ending, Step},
    session::Session,
};
use crate::{
    decision::{Decision, Operation},
    effect::{Effect, Reply},
    evidence::Facts,
    screen::Surface,
    text::fold,
    trace::Event,
};

impl Session {
    /// A caller's checks end a run without the decider's word, unless they could pass for another reason.
    pub(super) async fn end_if_checks_pass(&mut self) -> Step {
        let shown = self.expected_shown();
        let at_start = self.progress.shown_at_start.get_or_insert_with(|| shown.clone()).clone();
        if !shown.iter().all(|&shown| shown) || self.replays_a_fragment() {
            return Ok(());
        }
        if self.setup.task.hooks.verify {
            let screen = &self.view.screen;
            let text = if screen.surface == Surface::AxText { self.view.tree.text() } else { screen.text.clone() };
            return match self.ask(Effect::Verify { text }).await? {
                Reply::Flag(true) => Err(self.done(Ground::Check)),
                Reply::Flag(false) => Ok(()),
                other => Err(Ending::error(format!("The verify function failed: {}", other.failure()))),
            };
        }
        let typed = self.progress.history.iter().filter_map(|past| past.text.as_deref());
        let ours: Vec<String> = typed.chain([self.setup.goal.as_str()]).map(fold).collect();
        let is_ours = |text: &String| ours.iter().any(|own| own.contains(&self.as_shown(text)));
        match shown.is_empty() || at_start.contains(&true) || self.setup.task.expect.iter().any(is_ours) {
            true => Ok(()),
            false => Err(self.done(Ground::Check)),
        }
    }

    /// Whether the caller's checks pass on the screen as it is.
    pub(super) async fn checks_pass(&mut self) -> Step<bool> {
        let is_shown = !self.expected_shown().contains(&false);
        let passes = match self.end_if_checks_pass().await {
            Err(ending) if ending.status != Status::Done => return Err(ending),
            ended => ended.is_err() || (is_shown && !self.setup.task.hooks.verify),
        };
        if passes {
            self.done(Ground::Check);
        }
        Ok(passes)
    }

    fn replays_a_fragment(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| !replay.is_complete())
    }

    fn as_shown(&self, expected: &str) -> String {
        fold(&self.setup.secrets.redact(expected))
    }

    fn expected_shown(&self) -> Vec<bool> {
        if self.setup.task.expect.is_empty() {
            return Vec::new();
        }
        let screen = &self.view.screen;
        let controls = screen.elements.iter().flat_map(|element| [&element.label, &element.value]);
        let dialog = screen.dialog.iter().map(|dialog| &dialog.text);
        let texts: Vec<String> =
            [&screen.text, &screen.title].into_iter().chain(dialog).chain(controls).map(|t| fold(t)).collect();
        let shows = |wanted: String| texts.iter().any(|text| text.contains(&wanted));
        self.setup.task.expect.iter().map(|expected| shows(self.as_shown(expected))).collect()
    }

    fn facts(&self) -> Facts<'_> {
        let progress = &self.progress;
        Facts {
            wish: &self.setup.wish,
            history: &progress.history,
            unsaved: &progress.unsaved,
            screen: &self.view.screen,
        }
    }

    /// A decider that rates the goal as reached and still names a step gets its step, if the evidence says that
    /// more is to be done.
    pub(super) fn overrule_rating(&self, decision: &mut Decision) {
        let rates_done = decision.done.is_some_and(|done| done >= self.setup.task.policy.thresholds.done_probability);
        let names_a_step = !matches!(decision.operation, None | Some(Operation::Done | Operation::Blocked));
        decision.overruled =
            rates_done && names_a_step && self.setup.task.expect.is_empty() && self.facts().contrary().is_some();
    }

    /// Done is a claim: whatever speaks against it wins. The decider is told what that is, and gets one more turn.
    pub(super) async fn weigh_done_claim(&mut self) -> Step {
        let missing = self.setup.task.expect.iter().zip(self.expected_shown()).find(|(_, shown)| !shown);
        let is_checked = !self.setup.task.expect.is_empty();
        let doubt = if let Some((text, _)) = missing {
            format!("the screen does not show \"{text}\"")
        } else if self.setup.task.hooks.verify {
            "the verify function does not agree".into()
        } else if self.replays_a_fragment() {
            "the recorded run did not reach the goal".into()
        } else if self.turn().goal != self.setup.goal {
            "that was the goal of one step, not of the run".into()
        } else if is_checked {
            return Err(self.done(Ground::Check));
        } else if let Some(contrary) = self.facts().contrary() {
            self.attempt.open = Some(format!("The goal is not reached yet: {contrary}."));
            contrary
        } else if self.replay.as_ref().is_some_and(|replay| replay.is_left_unsaved(&self.turn())) {
            "the recorded run saved something, and this one has not".into()
        } else if self.view.screen.busy && !self.attempt.looked_again {
            "the screen is still loading".into()
        } else {
            return Err(self.done(if self.facts().has_accepted_write() { Ground::Write } else { Ground::Decider }));
        };
        let doubt = self.setup.secrets.redact(&doubt);
        self.record(Event::Overruled { step: self.step(), reason: doubt.clone() });
        self.look_again(format!("The decider says done, but {doubt}. Check the screen, then finish by hand or resume."))
            .await
    }

    /// Gives the screen one more chance to change. The second time, the run ends with `otherwise`.
    pub(super) async fn look_again(&mut self, otherwise: String) -> Step {
        if std::mem::replace(&mut self.attempt.looked_again, true) {
            return Err(Ending::escalate(otherwise));
        }
        if self.setup.task.dry_run {
            return Ok(());
        }
        let mut wait = Chosen::by("run", Decision::certain(Operation::Wait));
        let plan = self.action_for(&wait.decision);
        let (judgement, approved) = self.judge(&mut wait, plan.as_ref()).await?;
        self.record_step(&wait, plan.as_ref(), &judgement);
        if let Some(action) = approved
            && let Reply::Failed(why) = self.ask(Effect::Act { action }).await?
        {
            return Err(Ending::error(why));
        }
        Ok(())
    }

    fn done(&mut self, ground: Ground) -> Ending {
        (self.outcome.verified, self.outcome.rests_on) = (ground == Ground::Check, Some(ground));
        let message = match ground {
            Ground::Check => "The goal is reached, and your check passed.",
            Ground::Write => "The decider finds the goal reached, and the server accepted a write.",
            Ground::Decider | Ground::Page => "The decider finds the goal reached.",
        };
        Ending::new(Status::Done, message)
    }
}
