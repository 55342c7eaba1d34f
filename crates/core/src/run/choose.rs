//! Getting a decision, from whichever decider the task names.

use std::convert::Infallible;

use super::{
    DeciderKind, Status,
    ending::{Ending, Step},
    models::Model,
    session::Session,
};
use crate::{
    candidates::{AX_CAP, Candidates, PAGE_CAP, Ranking},
    chat::writing,
    decision::{Decision, Operation, Past, Turn},
    effect::{Effect, Reply},
    gate::{Judgement, Verdict},
    questions::four::{self, Choice, Offer, Prompt},
    replay,
    screen::{Screen, Surface},
    text::clip,
    trace::Event,
};

/// In the cascade, the embedded decider keeps the steps that it is at least this sure of.
const SURE_ENOUGH: f64 = 0.75;
const CALLBACK: &str = "callback";
const FEWEST_CANDIDATES: usize = 8;
const CONTEXT_LINES: usize = 6;
const CONTEXT_CHARS: usize = 1_500;

pub(super) struct Chosen {
    pub decision: Decision,
    pub decider: String,
    /// The model that answered, since aliases move.
    pub model: Option<String>,
}

impl Chosen {
    pub fn by(decider: &str, decision: Decision) -> Self {
        Self { decision, decider: decider.to_owned(), model: None }
    }

    pub fn model(&self) -> Option<Model> {
        [Model::Jev, Model::Chat].into_iter().find(|model| model.name() == self.decider)
    }

    fn is_sure(&self, bar: f64) -> bool {
        let Decision { operation, confidence, .. } = &self.decision;
        let is_harmless = self.model().is_some() && operation.is_some_and(Operation::only_looks);
        !matches!(operation, None | Some(Operation::Blocked)) && confidence.is_some_and(|it| it >= bar || is_harmless)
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
        if let Some(pick) = self.setup.task.pick.take() {
            return Ok(Chosen::by("person", pick.on(&self.view.screen)));
        }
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
        if let Some(replay) = &self.replay {
            let chosen = Chosen::by(replay::NAME, replay.decide(&self.turn()));
            let is_settled = chosen.is_sure(SURE_ENOUGH) && self.attempt.open.is_none();
            if is_settled || !replay.may_be_mended(&self.progress.history) {
                return Ok(chosen);
            }
        }
        self.have_plan_written().await?;
        let chosen = self.ask_each_decider().await?;
        if let Some(stop) = self.replay.as_ref().and_then(|it| it.objection_to(&chosen.decision, &self.turn())) {
            return Ok(Chosen::by(replay::NAME, stop));
        }
        let is_a_model = chosen.model().is_some() || chosen.decider == CALLBACK;
        if is_a_model && self.points_out_unused_value(&chosen.decision) {
            return self.ask_each_decider().await;
        }
        Ok(chosen)
    }

    /// Each decider takes the step if it can settle it. The last one's answer stands in any case.
    async fn ask_each_decider(&mut self) -> Step<Chosen> {
        let kind = self.setup.task.chosen_decider();
        if kind == DeciderKind::Callback {
            return self.ask_callback().await;
        }
        let mut models = self.setup.task.models().into_iter();
        let (mut chosen, mut bar) = match kind {
            DeciderKind::Jev | DeciderKind::Chat => (self.ask_model(models.next().unwrap_or(Model::Jev)).await?, 0.0),
            _ => (self.ask_embedded().await?, SURE_ENOUGH),
        };
        for model in models {
            // The end of a plan is not yet the goal, and a claim that was overruled is not worth repeating.
            let is_in_question =
                self.attempt.open.is_some() || (chosen.model().is_none() && self.plan_as_goal().is_some());
            if chosen.is_sure(bar) && !(is_in_question && chosen.decision.operation == Some(Operation::Done)) {
                break;
            }
            (chosen, bar) = (self.ask_model(model).await?, self.gate.least_confidence());
        }
        Ok(chosen)
    }

    async fn ask_embedded(&mut self) -> Step<Chosen> {
        let plan = self.plan_as_goal();
        let turn = self.turn();
        let decision = self.embedded.borrow_mut().decide(&Turn { goal: plan.as_deref().unwrap_or(turn.goal), ..turn });
        // Time comes in only with a reply, and a long decision must count against the budget and show in the trace.
        self.in_time(self.link.sleep(0.0)).await?;
        Ok(Chosen::by(self.embedded.borrow().name(), decision))
    }

    async fn have_plan_written(&mut self) -> Step {
        if self.setup.task.write_plan && self.progress.plan.is_none() {
            let reply = self.have_written(&writing::plan_request(&self.turn())).await?;
            let steps: Vec<String> =
                writing::steps_in(&reply).iter().map(|step| self.setup.secrets.redact(step)).collect();
            self.record(Event::Plan { steps: steps.clone() });
            self.progress.plan = Some(steps);
        }
        Ok(())
    }

    fn plan_as_goal(&self) -> Option<String> {
        self.progress.plan.as_ref().filter(|steps| !steps.is_empty()).map(|steps| steps.join(", then "))
    }

    async fn ask_callback(&mut self) -> Step<Chosen> {
        let mut decision = match self.ask(Effect::Decide { prompt: Box::new(self.prompt()) }).await? {
            Reply::Decided(value) => four::read_callback(&value),
            other => return Err(Ending::error(other.failure())),
        };
        if let Some(index) = decision.target.take_if(|index| !self.candidates().contains(*index)) {
            decision.note = Some(format!("The decider chose element {index}, which was not offered."));
        }
        Ok(Chosen::by(CALLBACK, decision))
    }

    pub(super) fn candidates(&self) -> Candidates<'_> {
        self.view.ranking.get_or_init(|| self.rank(&self.view.screen)).on(&self.view.screen)
    }

    pub(super) fn rank(&self, screen: &Screen) -> Ranking {
        let cap = match screen.surface {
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
        Ranking::of(screen, &wanted, (cap >> self.servers.halvings).max(FEWEST_CANDIDATES).min(cap))
    }

    pub(super) fn guidance(&self) -> String {
        let given = self.attempt.resources.jev_plan.as_ref().unwrap_or(&self.setup.task.plan);
        let plan = Some(given.clone()).filter(|plan| !plan.is_empty()).or_else(|| self.plan_as_goal());
        let plan = plan.map(|plan| format!("Plan: {plan}")).unwrap_or_default();
        self.setup.secrets.redact(format!("{}\n{plan}", self.setup.task.constraints).trim())
    }

    pub(super) fn prompt(&self) -> Prompt {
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
            constraints: format!("{}\n{}", self.guidance(), self.attempt.open.as_deref().unwrap_or_default())
                .trim()
                .into(),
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
        let sure = decision.unrated
            || decision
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
