//! Asking Jev or a chat model for a decision.

use serde_json::{Value, json};

use super::{
    Status,
    ahead::Ahead,
    choose::Chosen,
    ending::{Ending, Step},
    session::Session,
};
use crate::{
    candidates::Candidates,
    chat::{self, Refused},
    decision::{Decision, Operation, Turn},
    http::ServiceError,
    questions::{
        follow_up,
        four::{self, Choice},
        heads::{Heads, Room},
    },
    screen::Surface,
    systemone::Usage,
    text::clip,
    trace::Event,
};

/// How often a request that is too large is halved.
const MOST_HALVINGS: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Model {
    Jev,
    Chat,
}

impl Model {
    pub fn name(self) -> &'static str {
        match self {
            Self::Jev => "jev",
            Self::Chat => "chat",
        }
    }
}

/// What a run has learnt about its model servers, and the request that it has sent early.
#[derive(Default)]
pub(super) struct Servers {
    pub halvings: u32,
    pub refused: Refused,
    pub ahead: Option<Ahead>,
    pub misses: u32,
}

pub(super) type Sent = Result<(Value, Usage), ServiceError>;

impl Session {
    pub(super) async fn ask_model(&mut self, model: Model) -> Step<Chosen> {
        let (heads, reply) = loop {
            let heads = self.heads();
            match self.try_post(model, &heads, true).await? {
                Ok(reply) => break (heads, reply),
                Err(error) if error.is_too_large() && self.halve(&heads) => {}
                Err(error) => return Err(Ending::error(error.message)),
            }
        };
        let first = self.read_reply(model, &heads, &reply);
        if !self.needs_follow_up(&first.decision) {
            return Ok(first);
        }
        self.record(Event::FollowUp { step: self.step(), first: Box::new(first.decision) });
        let (state, questions) =
            follow_up::narrow(&heads.state, &heads.questions, &reply["answers"], &self.view.screen);
        let reply = self.post_to(model, &state, &questions).await?;
        Ok(self.read_reply(model, &Heads { state, questions }, &reply))
    }

    fn needs_follow_up(&self, decision: &Decision) -> bool {
        let policy = &self.setup.task.policy;
        let is_unsure = decision.confidence.is_some_and(|confidence| confidence < self.gate.least_confidence());
        let ends_the_run = decision.done.is_some_and(|done| done >= policy.thresholds.done_probability);
        let only_looks = decision.operation.is_some_and(Operation::only_looks) && !policy.pinned().confidence;
        is_unsure && !only_looks && !ends_the_run
    }

    /// False if the request cannot be made any smaller.
    fn halve(&mut self, too_large: &Heads) -> bool {
        while self.servers.halvings < MOST_HALVINGS {
            self.servers.halvings += 1;
            self.view.ranking.take();
            if self.heads() != *too_large {
                return true;
            }
        }
        false
    }

    fn heads(&self) -> Heads {
        if self.view.screen.surface != Surface::AxText {
            return self.heads_for(&self.turn(), &self.candidates());
        }
        let prompt = self.prompt();
        Heads { state: prompt.state(), questions: four::questions(&prompt.goal, &four::criteria(&prompt.candidates)) }
    }

    pub(super) fn heads_for(&self, turn: &Turn, candidates: &Candidates) -> Heads {
        let room = Room { options: self.setup.task.jev.max_options, halvings: self.servers.halvings };
        Heads::build(turn, candidates, &self.guidance(), room)
    }

    fn read_reply(&self, model: Model, heads: &Heads, reply: &Value) -> Chosen {
        let mut decision = match heads.questions["target"]["criteria"].as_object() {
            Some(criteria) => Choice::normalize(&reply["answers"], criteria).model_decision(&reply["answers"]),
            None => heads.read(&self.turn(), &reply["answers"]),
        };
        if reply["unrated"] == true {
            decision.drop_figures();
        }
        Chosen { model: reply["model"].as_str().map(|name| clip(name, 80)), ..Chosen::by(model.name(), decision) }
    }

    /// Asks the first model that the run has. The reply's `answers` have the shape of Jev's.
    pub(super) async fn post(&mut self, state: &Value, questions: &Value) -> Step<Value> {
        let model = self.setup.task.models().first().copied().unwrap_or(Model::Jev);
        self.post_to(model, state, questions).await
    }

    pub(super) async fn post_to(&mut self, model: Model, state: &Value, questions: &Value) -> Step<Value> {
        let heads = Heads { state: state.clone(), questions: questions.clone() };
        self.try_post(model, &heads, false).await?.map_err(|error| Ending::error(error.message))
    }

    async fn try_post(&mut self, model: Model, heads: &Heads, is_step: bool) -> Step<Result<Value, ServiceError>> {
        let reply = self.exchange(model, is_step, |session| session.body(model, heads)).await?;
        match (model, reply) {
            (Model::Chat, Ok(reply)) => chat::answers::read(&reply, &heads.questions).map(Ok).map_err(|fault| {
                Ending::escalate(format!("The chat model {fault}. Resume to ask again, or set another TEXT_MODEL."))
            }),
            (_, reply) => Ok(reply),
        }
    }

    /// Asks the chat model to write something.
    pub(super) async fn have_written(&mut self, request: &chat::Request) -> Step<Value> {
        let body = |session: &Self| session.setup.task.chat_model().body(request, session.servers.refused);
        self.exchange(Model::Chat, false, body).await?.map_err(|error| Ending::error(error.message))
    }

    /// Sends a request, and again without each parameter that a chat server refuses.
    async fn exchange(
        &mut self,
        model: Model,
        is_step: bool,
        body: impl Fn(&Self) -> String,
    ) -> Step<Result<Value, ServiceError>> {
        loop {
            let body = body(self);
            self.stop_to_show(model, &body)?;
            let sent = match is_step {
                true => self.send_and_ask_ahead(model, body).await?,
                false => self.in_time(self.send(model, body)).await?,
            };
            match sent {
                Ok((reply, usage)) => {
                    self.progress.usage += usage;
                    return Ok(Ok(reply));
                }
                Err(error) if model == Model::Chat && self.servers.refused.learn_from(&error) => {}
                Err(error) => return Ok(Err(error)),
            }
        }
    }

    pub(super) fn body(&self, model: Model, Heads { state, questions }: &Heads) -> String {
        let task = &self.setup.task;
        match model {
            Model::Jev => task.jev.body(state, questions),
            Model::Chat => task.chat_model().body(&chat::answers::request(state, questions), self.servers.refused),
        }
    }

    /// The future borrows nothing, so that a request can stay under way while the run acts.
    pub(super) fn send(&self, model: Model, body: String) -> impl Future<Output = Sent> + use<> {
        let (link, jev, chat) = (self.link.clone(), self.setup.task.jev.clone(), self.setup.task.chat_model());
        async move {
            match model {
                Model::Jev => jev.ask(&link, &body).await.map(|answered| (answered.raw, answered.usage)),
                Model::Chat => chat.send(&link, &body).await,
            }
        }
    }

    fn stop_to_show(&mut self, model: Model, body: &str) -> Step {
        let task = &self.setup.task;
        if !task.show_request {
            return Ok(());
        }
        let url = task.address_of(model);
        self.outcome.request = Some(json!({ "url": url, "body": serde_json::from_str::<Value>(body).ok() }));
        Err(Ending::new(Status::DryRun, "This is the first request that the run would send. It was not sent."))
    }
}
