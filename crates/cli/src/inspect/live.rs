//! The newest run, as the page sees and steers it. It is kept here, so that a reloaded page loses nothing.

use std::time::Duration;

use jev_cu_core::{
    Error,
    gate::Judgement,
    run::{Planned, Task},
    trace::{Event, Record},
};
use jev_cu_native::Host;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::runner::Choices;
use crate::output::progress;

/// A request for news is answered after this long even if there is none.
const LONGEST_POLL: Duration = Duration::from_secs(20);

/// What a run waits for: the approval of a held action if `gate` is set, or else Execute.
#[derive(Serialize)]
struct Question {
    id: u64,
    planned: Planned,
    gate: Option<Judgement>,
}

/// What the flags and the settings fix for every run.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fixed {
    pub has_key: bool,
    pub is_always_read_only: bool,
}

/// `State` in npm/inspector/src/backend.ts describes the fields.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct State {
    /// Counts every change.
    version: u64,
    run: u64,
    #[serde(flatten)]
    fixed: Fixed,
    is_running: bool,
    is_stepwise: bool,
    is_demo: bool,
    choices: Choices,
    can_continue: bool,
    question: Option<Question>,
    notice: Option<String>,
    #[serde(skip)]
    records: Vec<Record>,
    #[serde(skip)]
    handed_back: Option<Task>,
    #[serde(skip)]
    answer: Option<bool>,
    #[serde(skip)]
    is_stopping: bool,
    #[serde(skip)]
    is_closed: bool,
}

/// What a page has already been sent, so that it is sent only what is new.
pub struct Seen {
    pub version: u64,
    pub run: u64,
    pub records: usize,
}

pub struct Live(watch::Sender<State>);

impl Live {
    pub fn new(fixed: Fixed) -> Self {
        Self(watch::Sender::new(State { fixed, ..State::default() }))
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        self.0.send_modify(|state| {
            state.version += 1;
            change(state);
        });
    }

    async fn until(&self, holds: impl Fn(&State) -> bool) {
        // This fails only if the sender is dropped, and `self` holds it.
        let _ = self.0.subscribe().wait_for(holds).await;
    }

    /// Waits for a change, then gives the state with only the records that the page lacks.
    pub async fn news(&self, seen: Option<Seen>) -> Value {
        if let Some(seen) = &seen {
            let _ = tokio::time::timeout(LONGEST_POLL, self.until(|state| state.version != seen.version)).await;
        }
        let state = self.0.borrow();
        let from = seen.filter(|seen| seen.run == state.run).map_or(0, |seen| seen.records.min(state.records.len()));
        let mut news = json!(*state);
        news["from"] = from.into();
        news["records"] = json!(state.records[from..]);
        news
    }

    pub fn records(&self) -> Vec<Record> {
        self.0.borrow().records.clone()
    }

    pub fn begin(&self, is_stepwise: bool, is_demo: bool, choices: Choices) -> Result<(), Error> {
        if self.0.borrow().is_running {
            return Err(Error::new("A run is under way. Stop it, or wait for its end."));
        }
        self.change(|state| {
            let State { version, run, fixed, is_closed, .. } = *state;
            let fresh = State { version, run: run + 1, fixed, is_closed, ..State::default() };
            *state = State { is_running: true, is_stepwise, is_demo, choices, ..fresh };
        });
        Ok(())
    }

    /// The task that continues the run that was handed back.
    pub fn handed_back(&self) -> Result<Task, Error> {
        let task = self.0.borrow().handed_back.clone();
        task.ok_or_else(|| Error::new("No run is waiting to be continued. Run the goal again."))
    }

    /// Marks the run that was handed back as running again. Its new records are added to its earlier ones.
    pub fn begin_again(&self, read_only: bool) {
        self.change(|state| {
            (state.is_running, state.is_stopping, state.notice) = (true, false, None);
            (state.can_continue, state.handed_back) = (false, None);
            state.choices.read_only |= read_only;
        });
    }

    /// `message` becomes a notice, unless the trace's last record already has it.
    pub fn end(&self, message: String, handed_back: Option<Task>) {
        self.change(|state| {
            (state.is_running, state.question) = (false, None);
            (state.can_continue, state.handed_back) = (handed_back.is_some(), handed_back);
            let has_said =
                |record: &Record| matches!(&record.event, Event::Finish { outcome, .. } if outcome.message == message);
            if !state.records.last().is_some_and(has_said) {
                state.notice = Some(message);
            }
        });
    }

    pub fn answer(&self, id: u64, is_yes: bool) {
        self.answer_if(|question| question.id == id, is_yes);
    }

    pub fn set_stepwise(&self, is_stepwise: bool) {
        self.change(|state| state.is_stepwise = is_stepwise);
        self.answer_if(|question| !is_stepwise && question.gate.is_none(), true);
    }

    fn answer_if(&self, is_meant: impl Fn(&Question) -> bool, is_yes: bool) {
        self.change(|state| {
            if let Some(question) = state.question.take_if(|question| is_meant(question)) {
                // Answering no to a pause stops the run.
                state.is_stopping |= question.gate.is_none() && !is_yes;
                state.answer = Some(is_yes);
            }
        });
    }

    pub fn stop(&self) {
        self.change(|state| (state.is_stopping, state.question) = (true, None));
    }

    pub fn close(&self) {
        self.change(|state| state.is_closed = true);
    }

    pub async fn closed(&self) {
        self.until(|state| state.is_closed).await;
    }

    async fn ask(&self, planned: &Planned, gate: Option<&Judgement>) -> bool {
        self.change(|state| {
            state.answer = None;
            state.question = Some(Question { id: state.version, planned: planned.clone(), gate: gate.cloned() });
        });
        self.until(|state| state.answer.is_some()).await;
        self.0.borrow().answer == Some(true)
    }
}

impl Host for Live {
    fn record(&self, record: &Record, line: Option<&str>) {
        line.inspect(|line| progress(line));
        self.change(|state| state.records.push(record.clone()));
    }

    fn warn(&self, message: &str) {
        self.change(|state| state.notice = Some(message.to_owned()));
    }

    fn can_confirm(&self) -> bool {
        true
    }

    async fn confirm(&self, planned: &Planned, gate: &Judgement) -> bool {
        self.ask(planned, Some(gate)).await
    }

    fn is_stepwise(&self) -> bool {
        self.0.borrow().is_stepwise
    }

    async fn pause(&self, planned: &Planned) {
        self.ask(planned, None).await;
    }

    async fn cancelled(&self) -> String {
        self.until(|state| state.is_stopping || state.is_closed).await;
        if self.0.borrow().is_closed { "The inspector was closed." } else { "You stopped the run." }.into()
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;
    use jev_cu_core::gate::Verdict;

    use super::*;

    fn held() -> Judgement {
        Judgement { verdict: Verdict::Confirm, kind: None, class: None, reasons: Vec::new(), id: None }
    }

    fn open_question(live: &Live) -> u64 {
        live.0.borrow().question.as_ref().unwrap().id
    }

    #[test]
    fn only_its_own_answer_releases_a_held_action() {
        let (live, planned, gate) = (Live::new(Fixed::default()), Planned::default(), held());
        let mut first = Box::pin(live.confirm(&planned, &gate));
        assert_eq!(first.as_mut().now_or_never(), None);
        let id = open_question(&live);
        live.answer(id, true);
        assert_eq!(first.now_or_never(), Some(true));

        let mut second = Box::pin(live.confirm(&planned, &gate));
        assert_eq!(second.as_mut().now_or_never(), None);
        live.answer(id, true);
        live.set_stepwise(false);
        assert_eq!(second.as_mut().now_or_never(), None);
        live.answer(open_question(&live), false);
        assert_eq!(second.now_or_never(), Some(false));
    }

    #[test]
    fn one_run_goes_at_a_time_and_an_earlier_stop_does_not_end_the_next() {
        let live = Live::new(Fixed::default());
        live.begin(false, false, Choices::default()).unwrap();
        assert!(live.begin(false, false, Choices::default()).is_err());
        live.stop();
        assert!(live.cancelled().now_or_never().is_some());
        live.end(String::new(), None);
        live.begin(false, false, Choices::default()).unwrap();
        assert!(live.cancelled().now_or_never().is_none());
    }
}
