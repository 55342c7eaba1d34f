//! Filling a field: the quickest input that it will notice, a reading back, and slow keys if that failed.

use jev_cu_core::action::Typed;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    keys::Chord,
    link::{CALL_CAP, Halt, Link, WAITING_CAP, after_input},
    settle::SETTLE_CAP_MS,
    state::World,
    transport::Transport,
    view::Target,
};

const KEY: &str = "Input.dispatchKeyEvent";
/// Longer text is not meant for an input mask, so it is inserted at once.
const MAX_KEYED: usize = 120;
const MAX_STEPS: f64 = 2_000.0;

/// See `Plan` in page/src/act/fields.ts.
#[derive(Deserialize)]
struct Plan {
    method: Method,
    filled: bool,
    #[serde(default)]
    mac: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Method {
    Set,
    Insert,
    Last,
    Keys,
    Steps,
    Boxes,
    Paste,
    /// Key by key with a frame between, for masks that move the caret in a timer.
    Slow,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Shape {
    reshaped: bool,
    changed_at: f64,
}

fn named(key: &str) -> Vec<Value> {
    Chord::parse(key).map(|chord| chord.events().to_vec()).unwrap_or_default()
}

impl<T: Transport> Link<T> {
    /// Answers whether the page's controls have changed since the last look.
    pub async fn fill(&self, target: &Target, typed: &Typed, top: &World) -> Result<bool, Halt> {
        let world = &target.path.world;
        // A line break in a one-line field would submit its form.
        let text = typed.value.replace("\r\n", "\n").replace(['\r', '\n'], if target.multiline { "\n" } else { " " });
        if target.path.parent.is_some() {
            self.reach(target, true).await?;
        }
        let begin =
            async || self.ask::<Plan>(world, "beginTyping", json!([target.id, text, typed.secret]), CALL_CAP).await;
        let plan = begin().await?;
        let filled = async {
            let Some(problem) = self.enter(world, &text, &plan).await? else { return Ok(()) };
            if matches!(plan.method, Method::Set | Method::Steps | Method::Boxes | Method::Paste)
                || text.chars().count() > MAX_KEYED
            {
                return Err(Halt::Refused(problem));
            }
            // A mask needs time between keys. A date picker may instead rewrite each part that it can read.
            for method in [Method::Slow, Method::Last] {
                let again = begin().await.map_err(|_| Halt::Refused(problem.clone()))?;
                if self.enter(world, &text, &Plan { method, ..again }).await?.is_none() {
                    return Ok(());
                }
            }
            Err(Halt::Refused(problem))
        };
        if after_input(filled.await)?.is_none() {
            return Ok(true);
        }
        Ok(after_input(self.reshaped(world).await)?.unwrap_or(true) || self.is_leaving(top))
    }

    /// Sends the text, and answers with what is wrong with the field afterwards.
    async fn enter(&self, world: &World, text: &str, plan: &Plan) -> Result<Option<String>, Halt> {
        let count = text.chars().count();
        let keyed = match plan.method {
            Method::Set => return self.ask(world, "endTyping", json!([]), CALL_CAP).await,
            Method::Steps => return self.step_to(world, text).await,
            Method::Boxes => return self.fill_boxes(world).await,
            Method::Paste => return self.paste_over(world, text, plan.mac).await,
            Method::Insert => 0,
            Method::Keys | Method::Slow if count <= MAX_KEYED => count,
            _ => count.min(1),
        };
        if plan.filled && (keyed == count || plan.method == Method::Slow) {
            self.input(KEY, named("Backspace")).await?;
        }
        let (mut inserted, mut keys) = (String::new(), Vec::new());
        for (at, character) in text.chars().enumerate() {
            match Chord::typing(character).filter(|_| at >= count - keyed) {
                Some(chord) => {
                    self.insert(&mut inserted).await?;
                    keys.extend(chord.events());
                }
                None => {
                    self.input(KEY, keys.drain(..)).await?;
                    inserted.push(character);
                }
            }
            if plan.method == Method::Slow && !keys.is_empty() {
                self.input(KEY, keys.drain(..)).await?;
                self.await_frames(world, 1).await?;
            }
        }
        self.insert(&mut inserted).await?;
        self.input(KEY, keys).await?;
        self.ask(world, "endTyping", json!([]), CALL_CAP).await
    }

    /// Types a code one character to a box. The reader moves the focus, since not every page does.
    async fn fill_boxes(&self, world: &World) -> Result<Option<String>, Halt> {
        while let Some(character) = self.ask::<Option<char>>(world, "nextBox", json!([]), CALL_CAP).await? {
            match Chord::typing(character) {
                Some(chord) => self.input(KEY, chord.events()).await?,
                None => self.insert(&mut character.into()).await?,
            }
        }
        self.ask(world, "endTyping", json!([]), CALL_CAP).await
    }

    /// Replaces a code editor's text. It would indent typed lines and close their brackets, but leaves pasted ones
    /// alone.
    async fn paste_over(&self, world: &World, text: &str, on_mac: bool) -> Result<Option<String>, Halt> {
        let select_all = match on_mac {
            true => Chord::parse("Meta+a").map(|chord| chord.events_on_mac().to_vec()).unwrap_or_default(),
            false => named("Control+a"),
        };
        self.input(KEY, select_all).await?;
        if text.is_empty() {
            self.input(KEY, named("Backspace")).await?;
        } else if !self.ask::<bool>(world, "paste", json!([]), CALL_CAP).await? {
            self.insert(&mut text.to_owned()).await?;
        }
        self.ask(world, "endTyping", json!([]), CALL_CAP).await
    }

    async fn insert(&self, text: &mut String) -> Result<(), Halt> {
        let event = (!text.is_empty()).then(|| json!({ "text": std::mem::take(text) }));
        self.input("Input.insertText", event).await
    }

    /// Moves a slider to a number with the arrow keys, learning from each move how far a key takes it.
    async fn step_to(&self, world: &World, text: &str) -> Result<Option<String>, Halt> {
        let digits = text.trim_matches(|c: char| !c.is_ascii_digit() && c != '-').replace(',', "");
        let Ok(wanted) = digits.parse::<f64>() else { return Ok(Some("the slider takes a number".into())) };
        let value = async |moved: bool| self.ask::<Option<f64>>(world, "steppedValue", json!([moved]), CALL_CAP).await;
        let Some(mut now) = value(false).await? else { return Ok(Some("the slider shows no number".into())) };
        let mut presses = 1.0;
        for _ in 0..8 {
            if (wanted - now).abs() < 1e-9 {
                return Ok(None);
            }
            let key = named(if wanted > now { "ArrowUp" } else { "ArrowDown" });
            self.input(KEY, std::iter::repeat_n(key, presses as usize).flatten()).await?;
            let before = now;
            now = value(true).await?.unwrap_or(before);
            let step = (now - before).abs() / presses;
            presses = ((wanted - now).abs() / step).round().min(MAX_STEPS);
            if step == 0.0 || presses == 0.0 {
                break;
            }
        }
        Ok(((wanted - now).abs() >= 1e-9).then(|| format!("the slider stops at {now}")))
    }

    /// Waits for what the typing set off, if anything, to learn whether the page changed without a full look.
    async fn reshaped(&self, world: &World) -> Result<bool, Halt> {
        let deadline = self.now() + SETTLE_CAP_MS;
        loop {
            self.await_answers(world, deadline).await?;
            let began = self.now();
            let shape: Shape = self.ask(world, "reshaped", json!([]), WAITING_CAP).await?;
            if shape.reshaped || !self.overtaken(began, shape.changed_at, deadline).await? {
                return Ok(shape.reshaped);
            }
        }
    }
}
