//! A run's reading: the stages of a goal that asks, and the steps that reading takes by itself.

mod answer;
mod consult;
mod extract;
mod hunt;
mod lists;
mod roam;
mod walk;

use std::convert::Infallible;

use super::{
    DeciderKind, Ground, Status,
    choose::Chosen,
    ending::{Ending, Step},
    session::Session,
};
use crate::{
    data::{
        Document, Field,
        goal::{self, Stage, Tone},
        table::Table,
    },
    decision::{Decision, Known, KnownKind, Operation},
    driver::Look,
    evidence::Wish,
    text::{fold, terms},
};

/// What the trace calls the decider of the steps that reading takes.
pub const READER: &str = "reader";
/// The name of the value that holds an answer, for the steps after the question.
const ANSWER: &str = "answer";
/// How often a page that is still loading, and has no list yet, is waited for.
const MOST_WAITS: u32 = 3;

#[derive(Default)]
pub(super) struct Reading {
    /// Set while looks read the whole document.
    pub look: Option<Look>,
    /// The decider only looks for an answer, so its steps may write nothing.
    pub looks_only: bool,
    /// The goal asks or extracts, so it is more than steps that memory could repeat.
    pub has_stages: bool,
    document: Document,
    /// The rows extracted so far. They are kept here so that a cancelled run still has them.
    rows: Option<(Table, Vec<Field>)>,
}

impl Session {
    /// Goes through the goal's stages, and then extracts if that is asked for.
    pub(super) async fn pursue_stages(&mut self) -> Step<Infallible> {
        let whole = self.setup.goal.clone();
        let mut stages = goal::stages(&whole);
        let extraction = self.setup.task.extract.clone();
        if extraction.is_none() && matches!(stages[..], [Stage::Do(_)]) {
            return self.take_steps().await;
        }
        if let Some(Stage::Ask { question, tone }) = stages.last()
            && extraction.is_none()
            && self.takes_as_steps(*tone)
        {
            return self.take_steps_and_glance(question, stages.len() == 1).await;
        }
        self.reading.has_stages = true;
        let mut ending = Ending::new(Status::Done, "");
        while let Some(stage) = stages.get(self.progress.stage).cloned() {
            let is_last_to_do = !stages[self.progress.stage + 1..].iter().any(|later| matches!(later, Stage::Do(_)));
            ending = match stage {
                Stage::Do(steps) => self.carry_out_stage(steps, is_last_to_do).await?,
                Stage::Ask { question, .. } if stages.len() == 1 && self.has_checks() => {
                    self.answer_with_checks(&question).await?
                }
                Stage::Ask { question, tone } => match self.answer(&question).await {
                    Err(Ending { status: Status::Escalate, .. })
                        if self.progress.stage == 0 && may_be_steps(tone, &question) =>
                    {
                        stages = vec![Stage::Do(whole.clone())];
                        // The search for an answer did nothing toward the steps.
                        self.progress.stage_start = self.progress.history.len();
                        continue;
                    }
                    answered => answered?,
                },
            };
            self.progress.stage += 1;
            self.progress.stage_start = self.progress.history.len();
        }
        match extraction {
            Some(extraction) => Err(self.extract(&extraction).await?),
            None => Err(ending),
        }
    }

    /// Whether a goal that ends by asking is left to the decider whole, as any other goal is.
    fn takes_as_steps(&self, tone: Tone) -> bool {
        match &self.setup.task.replay {
            Some(replay) => !replay.has_answer(),
            None => (tone != Tone::Sure && self.has_guide()) || (tone == Tone::Possible && self.has_checks()),
        }
    }

    /// The answer is added if the last page shows it. That also ends a goal which only asks, if the decider gave up.
    async fn take_steps_and_glance(&mut self, question: &str, only_asks: bool) -> Step<Infallible> {
        let Err(ending) = self.take_steps().await;
        let gave_up = ending.status == Status::Escalate && only_asks && !self.has_checks();
        if ending.status == Status::Done || gave_up {
            self.progress.answer = self.answer_in_view(question).await;
        }
        Err(match self.progress.answer.clone().filter(|_| gave_up) {
            Some(answer) => self.ends_read(format!("The answer is: {}", answer.text)),
            None => ending,
        })
    }

    fn has_checks(&self) -> bool {
        !self.setup.task.expect.is_empty() || self.setup.task.hooks.verify
    }

    /// Lets the decider pursue part of the goal. The caller's checks are about the last such part.
    async fn carry_out_stage(&mut self, mut steps: String, is_checked: bool) -> Step<Ending> {
        self.reading.look = None;
        if let Some(answer) = self.progress.answer.clone() {
            steps = goal::with_answer(&steps, &answer.text);
            self.setup.task.values.insert(ANSWER.into(), answer.text.clone());
            self.setup.known.retain(|known| known.name != ANSWER);
            self.setup.known.push(Known { kind: KnownKind::Value, name: ANSWER.into(), text: answer.text });
        }
        let answer = self.setup.known.iter().find(|known| known.name == ANSWER && self.progress.answer.is_some());
        self.replay = self.setup.task.replay.as_ref().map(|replay| replay.around_question(answer));
        let all_known = self.setup.known.clone();
        self.setup.known.retain(|known| known.kind != KnownKind::Quote || steps.contains(&known.text));
        self.setup.wish = Wish::of(&steps);
        let whole = std::mem::replace(&mut self.setup.goal, steps);
        let task = &mut self.setup.task;
        let checks = (!is_checked).then(|| (std::mem::take(&mut task.expect), std::mem::take(&mut task.hooks.verify)));
        let Err(ending) = self.take_steps().await;
        if let Some(checks) = checks {
            (self.setup.task.expect, self.setup.task.hooks.verify) = checks;
            self.progress.shown_at_start = None;
        }
        (self.setup.goal, self.setup.known) = (whole, all_known);
        if ending.status == Status::Done { Ok(ending) } else { Err(ending) }
    }

    /// Whether a model can be asked to choose among columns and values.
    fn has_model(&self) -> bool {
        self.setup.task.asks_a_model()
    }

    /// Whether someone other than the embedded decider could find a page that reading did not.
    fn has_guide(&self) -> bool {
        (self.has_model() || self.setup.task.chosen_decider() == DeciderKind::Callback)
            && self.setup.task.replay.is_none()
    }

    /// Looks, and reads the whole document. Controls with the `sought` words are listed even if they are out of view.
    async fn read_document(&mut self, sought: &str, shape: &str) -> Step {
        let terms = terms(&fold(sought)).into_iter().take(100).map(str::to_owned).collect();
        self.reading.look = Some(Look { terms, full: true, document: true, shape: shape.to_owned() });
        for waits in 0..=MOST_WAITS {
            self.look().await?;
            self.reading.document = Document::take_from(&mut self.view.screen);
            let has_list = self.reading.document.lists.iter().any(|list| !list.aside);
            if has_list || !self.view.screen.busy || waits == MOST_WAITS {
                break;
            }
            self.operate(Operation::Wait, None).await?;
        }
        self.reading.document.join_alike();
        self.reading.document.note_stated_total();
        Ok(())
    }

    /// Takes one step that only looks around. False if its target had gone.
    async fn step_to_read(&mut self, decision: Decision) -> Step<bool> {
        let decision =
            Decision { confidence: Some(1.0), risk: Some(0.0), done: Some(0.0), looks_only: true, ..decision };
        let before = self.progress.steps;
        // Reading has budgets of its own: a long list takes more steps than any goal.
        let budget = std::mem::replace(&mut self.setup.task.max_steps, u32::MAX);
        let taken = self.take(Chosen::by(READER, decision)).await;
        self.setup.task.max_steps = budget;
        self.progress.held = None;
        self.attempt.retries = 0;
        taken?;
        Ok(self.progress.steps > before)
    }

    async fn operate(&mut self, operation: Operation, target: Option<u32>) -> Step<bool> {
        self.step_to_read(Decision { operation: Some(operation), target, ..Decision::default() }).await
    }

    fn ends_read(&mut self, message: String) -> Ending {
        self.outcome.rests_on.get_or_insert(Ground::Page);
        Ending::new(Status::Done, message)
    }

    /// Puts what was read into the outcome, however the run ends.
    pub(super) fn hand_over_reading(&mut self, mut ending: Ending) -> Ending {
        self.outcome.answer.clone_from(&self.progress.answer);
        // What was read is not in a `resume` value, so a resumed run would go on with part of the rows.
        if self.reading.look.is_some() && std::mem::take(&mut ending.resumable) && ending.status == Status::Stop {
            ending.message = "The time ran out while reading. Allow more time.".into();
        }
        if let Some((table, fields)) = self.reading.rows.take() {
            let (data, sources) = table.extract(&fields);
            if ending.status != Status::Done {
                ending.message =
                    format!("{} The list is cut short, and only {}.", ending.message, rows_read(data.len()));
            }
            (self.outcome.data, self.outcome.sources) = (Some(data), Some(sources));
        }
        if ending.status != Status::Done {
            self.outcome.rests_on = None;
        }
        ending
    }
}

/// "Find out where parcel "A-7" is" has a text to enter, so steps may bring up what reading could not find.
fn may_be_steps(tone: Tone, question: &str) -> bool {
    tone == Tone::Possible || tone == Tone::Likely && !goal::quoted_spans(question).is_empty()
}

fn rows_read(count: usize) -> String {
    if count == 1 { "1 row was read".into() } else { format!("{count} rows were read") }
}
