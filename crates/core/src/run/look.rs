//! Reading the screen, and checking whether it shows the goal reached.

use super::{
    Status,
    ending::{Ending, Step},
    session::{Session, hash},
};
use crate::{
    action::Action,
    candidates::is_control,
    decision::{Decision, Operation},
    driver::Look,
    effect::{Effect, Reply},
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
        let (place, resumed) = (self.setup.task.place.clone(), self.setup.task.resume.is_some());
        let reply = self.ask(Effect::Open { place, scope: self.gate.scope(), resumed }).await?;
        self.outcome.timing.open_ms = self.link.now() - self.setup.started;
        match reply {
            Reply::Done => Ok(()),
            other => Err(Ending::error(other.failure())),
        }
    }

    pub(super) async fn look(&mut self) -> Step {
        let before = self.view.screen.messages.clone();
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

    /// Adds what this look found to the last action's evidence.
    fn gather_evidence(&mut self, messages_before: &[crate::evidence::Message]) {
        let screen = &self.view.screen;
        if screen.report.arrival.is_some() {
            self.outcome.arrival.clone_from(&screen.report.arrival);
        }
        let Some(past) = self.progress.history.last_mut() else { return };
        let evidence = &mut past.evidence;
        evidence.writes.extend(screen.report.writes.iter().cloned());
        evidence.arrival = screen.report.arrival.clone().or(evidence.arrival.take());
        evidence.messages.extend(screen.messages.iter().filter(|message| !messages_before.contains(message)).cloned());
    }

    pub(super) fn lacks_candidates(&self) -> bool {
        self.view.screen.surface == Surface::AxText
            && self.view.screen.elements.iter().filter(|e| is_control(e)).nth(1).is_none()
    }

    async fn observe(&mut self) -> Step {
        let began = self.link.now();
        let sought = self.setup.task.replay.as_ref().map(|replay| replay.labels()).unwrap_or_default();
        let wanted = fold(
            &self
                .setup
                .known
                .iter()
                .fold(format!("{} {sought}", self.setup.goal), |all, known| all + " " + &known.text),
        );
        let look = Look { terms: terms(&wanted).into_iter().take(MOST_TERMS).map(str::to_owned).collect(), full: true };
        let mut attempt = 1;
        let reply = loop {
            match self.ask(Effect::Observe { look: look.clone() }).await? {
                Reply::Failed(why) if attempt < LOOK_ATTEMPTS && is_transient(&why) => {
                    self.in_time(self.link.sleep(LOOK_PAUSE_MS)).await?;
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

    /// A caller's checks end a run without the decider's word, unless they could pass for another reason.
    pub(super) async fn end_if_checks_pass(&mut self) -> Step {
        let shown = self.expected_shown();
        let at_start = self.progress.shown_at_start.get_or_insert_with(|| shown.clone()).clone();
        if !shown.iter().all(|&shown| shown) || self.replays_a_fragment() {
            return Ok(());
        }
        if self.setup.task.hooks.verify {
            let text = if self.view.screen.surface == Surface::AxText {
                self.view.tree.text().to_owned()
            } else {
                self.view.screen.text.clone()
            };
            return match self.ask(Effect::Verify { text }).await? {
                Reply::Flag(true) => Err(self.done(true)),
                Reply::Flag(false) => Ok(()),
                other => Err(Ending::error(format!("The verify function failed: {}", other.failure()))),
            };
        }
        let typed = self.progress.history.iter().filter_map(|past| past.text.as_deref());
        let ours: Vec<String> = typed.chain([self.setup.goal.as_str()]).map(fold).collect();
        let is_ours = |text: &String| ours.iter().any(|own| own.contains(&self.as_shown(text)));
        match shown.is_empty() || at_start.contains(&true) || self.setup.task.expect.iter().any(is_ours) {
            true => Ok(()),
            false => Err(self.done(true)),
        }
    }

    fn replays_a_fragment(&self) -> bool {
        self.setup.task.replay.as_ref().is_some_and(|replay| !replay.is_complete())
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

    /// Done is a claim: whatever speaks against it wins.
    pub(super) async fn weigh_done_claim(&mut self) -> Step {
        let missing = self.setup.task.expect.iter().zip(self.expected_shown()).find(|(_, shown)| !shown);
        let checked = !self.setup.task.expect.is_empty();
        let doubt = if let Some((text, _)) = missing {
            format!("the screen does not show \"{text}\"")
        } else if self.setup.task.hooks.verify {
            "the verify function does not agree".into()
        } else if self.replays_a_fragment() {
            "the recorded run did not reach the goal".into()
        } else if self.turn().goal != self.setup.goal {
            "that was the goal of one step, not of the run".into()
        } else if let Some(refusal) = self.unmended_refusal().filter(|_| !checked) {
            refusal
        } else if self.view.screen.busy && !self.attempt.looked_again && !checked {
            "the screen is still loading".into()
        } else {
            return Err(self.done(checked));
        };
        self.look_again(format!("The decider says done, but {doubt}. Check the screen yourself.")).await
    }

    fn unmended_refusal(&self) -> Option<String> {
        let history = &self.progress.history;
        history.iter().enumerate().find_map(|(at, past)| {
            let (reason, label) = (past.refused.as_ref()?, &past.target.as_ref()?.label);
            let mut later = history[at + 1..].iter().filter(|later| later.refused.is_none());
            let mended = later.any(|later| later.target.as_ref().is_some_and(|target| target.label == *label));
            (!mended).then(|| format!("\"{label}\" did not take its input ({})", reason.trim_end_matches('.')))
        })
    }

    /// Gives the screen one more chance to change. The second time, the run ends with `otherwise`.
    pub(super) async fn look_again(&mut self, otherwise: String) -> Step {
        if std::mem::replace(&mut self.attempt.looked_again, true) {
            return Err(Ending::escalate(otherwise));
        }
        let certain = Decision { confidence: Some(1.0), risk: Some(0.0), done: Some(0.0), ..Decision::default() };
        let wait = Decision { operation: Some(Operation::Wait), ..certain };
        if let (_, Some(action)) = self.put_to_gate(&wait, Some(&Action::Wait), None)
            && !self.setup.task.dry_run
            && let Reply::Failed(why) = self.ask(Effect::Act { action }).await?
        {
            return Err(Ending::error(why));
        }
        Ok(())
    }

    fn done(&mut self, verified: bool) -> Ending {
        self.outcome.verified = verified;
        let message = if verified {
            "The goal is reached, and your check passed."
        } else {
            "The decider finds the goal reached."
        };
        Ending::new(Status::Done, message)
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
