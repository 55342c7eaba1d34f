//! Opening the place and reading the screen.

use super::{
    ending::{Ending, Step},
    session::{Session, hash},
};
use crate::{
    candidates::is_control,
    decision::last_action,
    driver::Look,
    effect::{Effect, Reply},
    evidence,
    gate::Gate,
    screen::{Screen, States, Surface},
    text::{fold, terms},
    trace::Event,
};

const LOOK_ATTEMPTS: u32 = 3;
const LOOK_PAUSE_MS: f64 = 300.0;
/// What hosts say when a second try may work.
const TRANSIENT: [&str; 5] = ["screencapturekit", "-10005", "timeout", "timed out", "time-out"];
const MOST_TERMS: usize = 200;

impl Session {
    pub(super) async fn open(&mut self) -> Step {
        if let Some(refusal) = Gate::admit(&self.setup.task.policy, &self.setup.task.place) {
            return Err(Ending { resumable: false, ..self.ended_by(refusal) });
        }
        self.open_place(self.setup.task.resume.is_some()).await
    }

    pub(super) async fn open_place(&mut self, resumed: bool) -> Step {
        let place = self.setup.task.place.clone();
        let scope = self.setup.task.with_credentials(self.gate.scope(), &self.progress.start);
        let reply = self.ask(Effect::Open { place, scope, resumed }).await?;
        self.outcome.timing.open_ms = self.link.now() - self.setup.started;
        match reply {
            Reply::Done => Ok(()),
            other => Err(Ending::error(other.failure())),
        }
    }

    pub(super) async fn look(&mut self) -> Step {
        let before = self.view.screen.clone();
        self.observe().await?;
        if self.lacks_candidates() {
            self.observe().await?;
        }
        if self.progress.start.is_empty() {
            self.progress.start.clone_from(&self.view.screen.place);
            self.rebuild_gate()?;
        }
        if let Some(before) = self.progress.acted_on.take() {
            let (changed, step) = (before != fingerprint(&self.view.screen), self.progress.steps);
            let last_step = self.progress.history.iter_mut().rev().take_while(|past| past.step == step);
            last_step.for_each(|past| past.page_changed = changed);
        }
        self.gather_evidence(&before);
        self.view.earlier = before;
        if let Some(refusal) = self.gate.inspect(&self.view.screen) {
            // What a run may not read stays out of its trace too.
            self.view.screen = Screen { place: std::mem::take(&mut self.view.screen.place), ..Screen::default() };
            return Err(self.ended_by(refusal));
        }
        if self.setup.task.record
            && let Reply::Text(jpeg) = self.ask(Effect::Capture).await?
        {
            self.record(Event::Frame { step: self.step(), jpeg });
        }
        Ok(())
    }

    /// Adds what this look found to the evidence of the action before it.
    fn gather_evidence(&mut self, before: &Screen) {
        let (screen, progress) = (&self.view.screen, &mut self.progress);
        if screen.report.arrival.is_some() {
            self.outcome.arrival.clone_from(&screen.report.arrival);
        }
        // The first look of a resumed run shows what opening the page did.
        if *before == Screen::default() {
            return;
        }
        let gained = evidence::gather(&mut progress.history, before, screen);
        let event = gained.map(|past| Event::Evidence { step: past.step, evidence: Box::new(past.evidence.clone()) });
        if let Some(past) = last_action(&progress.history) {
            progress.unsaved.after_look(past, screen);
        }
        event.into_iter().for_each(|event| self.record(event));
    }

    pub(super) fn lacks_candidates(&self) -> bool {
        self.view.screen.surface == Surface::AxText
            && self.view.screen.elements.iter().filter(|e| is_control(e)).nth(1).is_none()
    }

    async fn observe(&mut self) -> Step {
        let began = self.link.now();
        let sought = self.replay.as_ref().map(|replay| replay.labels()).unwrap_or_default();
        let wanted = fold(
            &self
                .setup
                .known
                .iter()
                .fold(format!("{} {sought}", self.setup.goal), |all, known| all + " " + &known.text),
        );
        let terms = terms(&wanted).into_iter().take(MOST_TERMS).map(str::to_owned).collect();
        let look = self.reading.look.clone().unwrap_or(Look { terms, full: true, ..Look::default() });
        let mut attempt = 1;
        let reply = loop {
            match self.ask(Effect::Observe { look: look.clone() }).await? {
                Reply::Failed(why) if attempt < LOOK_ATTEMPTS && is_transient(&why) => {
                    self.in_time(self.link.sleep(LOOK_PAUSE_MS)).await?;
                }
                Reply::Screen(screen) if screen.held.is_some() => {
                    self.answer_for(&screen.held.unwrap_or_default()).await?
                }
                reply => break reply,
            }
            attempt += 1;
        };
        self.take_in(reply)?;
        let (timing, effort) = (&mut self.outcome.timing, self.view.screen.effort);
        timing.settle_ms += f64::from(effort.settle_ms);
        timing.observe_ms += (self.link.now() - began - f64::from(effort.settle_ms)).max(0.0);
        timing.calls += effort.calls;
        Ok(())
    }

    /// Secrets are removed here, once, so that nothing downstream can leak one.
    pub(super) fn take_in(&mut self, reply: Reply) -> Step {
        self.view.screen = match reply {
            Reply::Screen(screen) => *screen,
            Reply::Text(text) => {
                self.view.tree.update(&self.setup.secrets.redact_ax(&text)).map_err(|error| Ending::error(error.0))?;
                self.view.tree.screen()
            }
            other => return Err(Ending::error(other.failure())),
        };
        self.setup.secrets.redact_screen(&mut self.view.screen);
        self.view.ranking.take();
        Ok(())
    }
}

fn is_transient(message: &str) -> bool {
    let message = fold(message);
    TRANSIENT.iter().any(|sign| message.contains(sign))
}

/// What a screen shows, apart from indices, positions and the focus.
pub(super) fn fingerprint(screen: &Screen) -> u64 {
    let elements: Vec<_> = screen
        .elements
        .iter()
        .map(|e| (e.role, &e.label, &e.value, States { fresh: false, ..e.states }, e.scroll))
        .collect();
    hash((&screen.place, &screen.title, &screen.text, screen.scroll, &screen.downloads, elements))
}
