//! Getting a decision, from whichever decider the task names.

use std::convert::Infallible;

use serde_json::{Value, json};

use super::{
    DeciderKind, Status,
    ending::{Ending, Step},
    session::Session,
};
use crate::{
    candidates::{AX_CAP, Candidates, PAGE_CAP, Ranking},
    decision::{Decision, Operation, Past},
    effect::{Effect, Reply},
    gate::{Judgement, Verdict},
    questions::{
        four::{self, Choice, Offer, Prompt},
        heads::Heads,
    },
    screen::Surface,
    text::clip,
    trace::Event,
};

/// In the cascade, the embedded decider keeps the steps that it is at least this sure of.
const SURE_ENOUGH: f64 = 0.75;
const CONTEXT_LINES: usize = 6;
const CONTEXT_CHARS: usize = 1_500;

pub(super) struct Chosen {
    pub decision: Decision,
    pub decider: String,
    /// The model that answered, since aliases move.
    pub model: Option<String>,
}

impl Chosen {
    fn by(decider: &str, decision: Decision) -> Self {
        Self { decision, decider: decider.to_owned(), model: None }
    }

    fn is_sure(&self) -> bool {
        !matches!(self.decision.operation, None | Some(Operation::Blocked))
            && self.decision.confidence.is_some_and(|confidence| confidence >= SURE_ENOUGH)
    }
}

impl Session {
    pub(super) async fn choose(&mut self) -> Step<Chosen> {
        if let Some(held) = self.progress.held.take()
            && let Some(decision) = held.on(&self.view.screen)
        {
            return Ok(Chosen::by(&held.decider, decision));
        }
        self.attempt.approval = None;
        (self.outcome.decision, self.outcome.gate, self.outcome.planned) = (None, None, None);
        self.refresh_resources(None).await?;
        if self.attempt.resources.skip_jev == Some(true) {
            let status = if self.setup.task.dry_run { Status::DryRun } else { Status::Escalate };
            return Err(Ending::new(status, format!("Step {} is left to the caller (skipJev).", self.step())));
        }
        if self.lacks_candidates() {
            self.record(Event::NoCandidates { step: self.step() });
            return Err(Ending::escalate(
                "no_candidates: the screen shows fewer than two controls, even when read again. Bring a window of the app forward.",
            ));
        }
        let began = self.link.now();
        let chosen = self.consult_deciders().await;
        self.outcome.timing.decide_ms += self.link.now() - began;
        if let Err(Ending { status: Status::Error, message, .. }) = &chosen {
            self.record(Event::DecideError { step: self.step(), message: self.setup.secrets.redact(message) });
        }
        chosen
    }

    async fn consult_deciders(&mut self) -> Step<Chosen> {
        if let Some(replay) = &self.setup.task.replay {
            let chosen = Chosen::by("replay", replay.decide(&self.turn()));
            if chosen.is_sure() || !replay.may_be_mended(&self.progress.history) {
                return Ok(chosen);
            }
        }
        match self.setup.task.chosen_decider() {
            DeciderKind::Callback => self.ask_callback().await,
            DeciderKind::Jev => self.ask_jev().await,
            kind => match self.ask_embedded().await? {
                chosen if kind == DeciderKind::Cascade && !chosen.is_sure() => self.ask_jev().await,
                chosen => Ok(chosen),
            },
        }
    }

    async fn ask_embedded(&mut self) -> Step<Chosen> {
        let decision = self.embedded.borrow_mut().decide(&self.turn());
        // Time comes in only with a reply, and a long decision must count against the budget and show in the trace.
        self.in_time(self.link.sleep(0.0)).await?;
        Ok(Chosen::by(self.embedded.borrow().name(), decision))
    }

    async fn ask_jev(&mut self) -> Step<Chosen> {
        let (decision, reply) = if self.view.screen.surface == Surface::AxText {
            let prompt = self.prompt();
            let criteria = four::criteria(&prompt.candidates);
            let reply = self.post(&prompt.state(), &four::questions(&prompt.goal, &criteria)).await?;
            (Choice::normalize(&reply["answers"], &criteria).decision(), reply)
        } else {
            let heads =
                Heads::build(&self.turn(), &self.candidates(), &self.guidance(), self.setup.task.jev.max_options);
            let reply = self.post(&heads.state, &heads.questions).await?;
            (heads.read(&self.turn(), &reply["answers"]), reply)
        };
        Ok(Chosen { model: reply["model"].as_str().map(|model| clip(model, 80)), ..Chosen::by("jev", decision) })
    }

    pub(super) async fn post(&mut self, state: &Value, questions: &Value) -> Step<Value> {
        let body = self.setup.task.jev.body(state, questions);
        self.stop_to_show(self.setup.task.jev.endpoint.clone(), &body)?;
        let answered =
            self.in_time(self.setup.task.jev.ask(&self.link, &body)).await?.map_err(|e| Ending::error(e.message))?;
        self.progress.usage += answered.usage;
        Ok(answered.raw)
    }

    pub(super) fn stop_to_show(&mut self, url: String, body: &str) -> Step {
        if !self.setup.task.show_request {
            return Ok(());
        }
        self.outcome.request = Some(json!({ "url": url, "body": serde_json::from_str::<Value>(body).ok() }));
        Err(Ending::new(Status::DryRun, "This is the first request that the run would send. It was not sent."))
    }

    async fn ask_callback(&mut self) -> Step<Chosen> {
        let mut decision = match self.ask(Effect::Decide { prompt: Box::new(self.prompt()) }).await? {
            Reply::Decided(value) => four::read_callback(&value),
            other => return Err(Ending::error(other.failure())),
        };
        if let Some(index) = decision.target.take_if(|index| !self.candidates().contains(*index)) {
            decision.note = Some(format!("The decider chose element {index}, which was not offered."));
        }
        Ok(Chosen::by("callback", decision))
    }

    pub(super) fn candidates(&self) -> Candidates<'_> {
        self.view.ranking.get_or_init(|| self.rank()).on(&self.view.screen)
    }

    fn rank(&self) -> Ranking {
        let cap = match self.view.screen.surface {
            // One option is `none`.
            Surface::AxText => self.setup.task.candidate_max.unwrap_or(AX_CAP).min(self.setup.task.jev.max_options - 1),
            _ => self.setup.task.candidate_max.unwrap_or(PAGE_CAP),
        };
        // Values name what is sought as much as the goal does.
        let wanted = self
            .setup
            .known
            .iter()
            .fold(self.turn().goal.to_owned(), |all, known| format!("{all} {} {}", known.name, known.text));
        Ranking::of(&self.view.screen, &wanted, cap)
    }

    fn guidance(&self) -> String {
        let plan = self.attempt.resources.jev_plan.as_ref().unwrap_or(&self.setup.task.plan);
        let plan = if plan.is_empty() { String::new() } else { format!("Plan: {plan}") };
        self.setup.secrets.redact(format!("{}\n{plan}", self.setup.task.constraints).trim())
    }

    fn prompt(&self) -> Prompt {
        let is_text = self.view.screen.surface == Surface::AxText;
        let offers = self.candidates().ranked.into_iter().map(|candidate| {
            let (element, score) = (candidate.element, candidate.score);
            let node = self.view.tree.nodes.iter().find(|node| is_text && node.index == element.index);
            let (role, label, depth, raw) = match node {
                Some(node) => (node.role.clone(), node.label.clone(), node.depth, node.raw.clone()),
                None => (
                    element.role.word(),
                    element.label.clone(),
                    0,
                    element.context.parts().collect::<Vec<_>>().join(", "),
                ),
            };
            Offer { index: element.index, role, label, depth, raw, score }
        });
        let history = &self.progress.history;
        let recent = &history[history.len().saturating_sub(four::RECENT_ACTIONS)..];
        let describe =
            |past: &Past| format!("{} ({})", past.summary(), if past.page_changed { "changed" } else { "no change" });
        Prompt {
            goal: self.turn().goal.to_owned(),
            app: if self.progress.start.is_empty() {
                self.view.screen.place.clone()
            } else {
                self.progress.start.clone()
            },
            candidates: offers.collect(),
            context: if is_text {
                self.view.tree.context(CONTEXT_LINES)
            } else {
                clip(&self.view.screen.text, CONTEXT_CHARS)
            },
            recent_actions: recent.iter().map(|past| describe(past).into()).collect(),
            constraints: self.guidance(),
        }
    }

    pub(super) async fn refresh_resources(&mut self, decision: Option<&Decision>) -> Step {
        if self.setup.task.hooks.resources {
            let (step_goal, decided) = (self.attempt.resources.jev_goal.take(), decision.is_some());
            let decision = decision.map(|decision| Box::new(Choice::of(decision, &self.view.screen)));
            self.attempt.resources = match self.ask(Effect::Resources { step: self.step(), decision }).await? {
                Reply::Resources(resources) => resources,
                other => return Err(Ending::error(format!("The resources function failed: {}", other.failure()))),
            };
            if decided {
                self.attempt.resources.jev_goal = step_goal;
            }
        }
        self.attempt.resources.jev_goal =
            self.attempt.resources.jev_goal.take().map(|goal| self.setup.secrets.redact(&goal));
        Ok(())
    }

    pub(super) async fn decide_only(&mut self, saved: Reply) -> Step<Infallible> {
        self.take_in(saved)?;
        let chosen = self.choose().await?;
        let decision = &chosen.decision;
        let sure = decision
            .confidence
            .is_some_and(|confidence| confidence >= self.setup.task.policy.thresholds.min_confidence);
        let chose = sure && !matches!(decision.operation, None | Some(Operation::Blocked));
        // Nothing is carried out, so scope and danger are not judged.
        let verdict = if chose { Verdict::Proceed } else { Verdict::Escalate };
        self.record_step(&chosen, None, &Judgement { verdict, kind: None, class: None, reasons: Vec::new(), id: None });
        let choice =
            Choice::of(&Decision { target: decision.target.filter(|_| chose), ..decision.clone() }, &self.view.screen);
        let message = match chose {
            true => [&choice.action, &choice.target_label].into_iter().flatten().cloned().collect::<Vec<_>>().join(" "),
            false => decision.note.clone().unwrap_or_else(|| "The decider is not sure enough to choose.".into()),
        };
        (self.outcome.decision, self.outcome.gate) = (Some(choice), None);
        Err(Ending::new(Status::DryRun, message))
    }
}
