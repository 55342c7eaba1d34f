//! A run's use of memory: recalling a goal that was done before, and keeping one that is done now.

use super::{Ground, ending::Step, session::Session};
use crate::{
    effect::{Effect, Reply},
    evidence::MessageKind,
    memory::{MOST_ENTRIES, Subject},
    replay::{self, Replay},
    trace::{Event, MemoryUse},
};

impl Session {
    /// Called after the first look, when the run knows where it is.
    pub(super) async fn recall(&mut self) -> Step {
        let Some(folder) = self.setup.task.memory.clone().filter(|_| self.replay.is_none() && !self.reading.has_stages)
        else {
            return Ok(());
        };
        let subject = self.memory_subject();
        let deciders = self.progress.history.iter().map(|past| &past.decider);
        let mut deciders = deciders.chain(self.progress.held.iter().map(|held| &held.decider)).peekable();
        // A resumed run that another decider began cannot be joined halfway.
        if deciders.peek().is_some() && !deciders.any(|name| name == replay::NAME) {
            return Ok(());
        }
        if let Reply::Text(stored) = self.ask(Effect::Recall { folder, key: subject.key() }).await? {
            self.replay = subject.recall(&stored);
        }
        if self.replay.is_some() {
            self.record(Event::Memory { step: self.step(), what: MemoryUse::Recalled });
        }
        Ok(())
    }

    /// Called when the run is done. Memory is a saving, so a failure to write it is only noted.
    pub(super) async fn remember(&mut self) {
        let task = &self.setup.task;
        let is_whole = task.resume.is_none() && task.replay.is_none() && !task.dry_run && !self.reading.has_stages;
        let Some(folder) = task.memory.clone().filter(|_| is_whole && self.done_rests_on_evidence()) else { return };
        if self.progress.history.iter().all(|past| past.decider == replay::NAME) {
            return;
        }
        let subject = self.memory_subject();
        let recording: Replay = self.recorder.take().ended_on(&self.view.screen);
        let Some(entry) = subject.entry(recording, self.link.now()) else { return };
        let what = match self.link.ask(Effect::Remember { folder, key: subject.key(), entry, keep: MOST_ENTRIES }).await
        {
            Reply::Done => MemoryUse::Kept,
            other => MemoryUse::Failed(other.failure()),
        };
        self.record(Event::Memory { step: self.step(), what });
    }

    /// A check passed, a write was accepted, or the last action led to a page or brought up a message.
    fn done_rests_on_evidence(&self) -> bool {
        let shows_its_effect = self.progress.history.last().is_some_and(|past| {
            let is_told = past.evidence.messages.iter().any(|message| message.kind != MessageKind::Error);
            is_told || past.evidence.arrival.is_some() || past.place != self.view.screen.place
        });
        match self.outcome.rests_on {
            Some(Ground::Check | Ground::Write) => true,
            Some(Ground::Decider) => shows_its_effect,
            Some(Ground::Page) | None => false,
        }
    }

    fn memory_subject(&self) -> Subject {
        Subject::new(&self.progress.start, &self.setup.goal, &self.setup.known, self.turn().today)
    }
}
