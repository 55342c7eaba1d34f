//! Clicking, hovering and dragging with trusted mouse events, through any frames around the target.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, json};

use crate::{
    link::{CALL_CAP, Halt, Link, WAITING_CAP, after_input},
    state::World,
    transport::Transport,
    view::{Path, Target},
};

const MOUSE: &str = "Input.dispatchMouseEvent";
/// The guard is the reader's listener that swallows input which would hit the wrong element. Such a press is aimed
/// again.
const TRIES: usize = 3;
const DRAG_STEPS: u32 = 6;

/// What became of guarded input.
pub enum Arrival {
    Landed,
    /// It would have gone to something else, and the page heard nothing.
    Swallowed,
    Unseen,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Aim {
    x: f64,
    y: f64,
    scrolled: bool,
    /// The target answers only to a double click.
    #[serde(default)]
    twice: bool,
    /// The target may answer to a double click, if one click brings nothing up.
    #[serde(default)]
    again: bool,
}

impl Aim {
    fn toward(self, other: Self, share: f64) -> Self {
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share, ..self }
    }

    fn event(self, kind: &str, button: &str, held: bool) -> Value {
        let bit = match button {
            "right" => 2,
            "middle" => 4,
            _ => 1,
        };
        let (buttons, clicks) = (if held { bit } else { 0 }, u8::from(kind != "mouseMoved"));
        let force = if held { 0.5 } else { 0.0 };
        json!({ "type": kind, "x": self.x, "y": self.y, "button": button, "buttons": buttons, "clickCount": clicks, "force": force })
    }

    fn hovering(self) -> Value {
        self.event("mouseMoved", "none", false)
    }

    fn dragging(self) -> Value {
        self.event("mouseMoved", "left", true)
    }
}

impl<T: Transport> Link<T> {
    /// Has the frame's reader find a point, and converts it to the top frame's coordinates.
    async fn locate(&self, path: &Path, command: &str, args: Value, guarded: bool) -> Result<Aim, Halt> {
        let mut tries = 0;
        loop {
            let mut aim: Aim = self.ask(&path.world, command, args.clone(), CALL_CAP).await?;
            let Aim { mut scrolled, twice, again, .. } = aim;
            for (world, frame) in path.hops() {
                aim = self
                    .ask(world, "aimThrough", json!([frame, { "x": aim.x, "y": aim.y }, guarded]), CALL_CAP)
                    .await?;
                scrolled |= aim.scrolled;
            }
            tries += 1;
            match path.hops().last() {
                // The browser routes input to frames by the last picture that it drew.
                Some((top, _)) if scrolled && tries < TRIES => self.await_frames(top, 2).await?,
                _ => return Ok(Aim { twice, again, ..aim }),
            }
        }
    }

    pub async fn await_frames(&self, world: &World, count: u32) -> Result<(), Halt> {
        self.ask::<IgnoredAny>(world, "frames", json!([count]), CALL_CAP).await.map(drop)
    }

    /// Makes sure that a target is in view and uncovered in every frame.
    /// With `guarded`, the frames around it swallow any input that strays to them until the next look.
    pub async fn reach(&self, target: &Target, guarded: bool) -> Result<Aim, Halt> {
        self.locate(&target.path, "aim", json!([target.id, "reach"]), guarded).await
    }

    /// Lifts the guards of a frame and of those around it, and tells what they saw.
    pub async fn disarm(&self, path: &Path) -> Result<Arrival, Halt> {
        let asked = path.worlds().map(|world| self.ask::<String>(world, "disarm", json!([]), CALL_CAP));
        let outcomes = futures::future::join_all(asked).await.into_iter().map(after_input);
        let outcomes: Vec<Option<String>> = outcomes.collect::<Result<_, _>>()?;
        Ok(match outcomes.first().and_then(Option::as_deref) {
            Some("missed" | "unseen") if outcomes.iter().flatten().any(|outcome| outcome == "missed") => {
                Arrival::Swallowed
            }
            Some("unseen") => Arrival::Unseen,
            _ => Arrival::Landed,
        })
    }

    /// Presses on the target, and with `release` lets go. Gives the point, unless the page has moved on since.
    async fn press_on(&self, target: &Target, button: &str, release: bool) -> Result<Option<Aim>, Halt> {
        for _ in 0..TRIES {
            let purpose = if release { "press" } else { "grab" };
            let aim = self.locate(&target.path, "aim", json!([target.id, purpose]), true).await?;
            let up = aim.event("mouseReleased", button, false);
            let mut events = vec![aim.hovering(), aim.event("mousePressed", button, true)];
            events.extend(release.then(|| up.clone()));
            if aim.twice && button == "left" {
                events.extend_from_within(1..);
                events[3..].iter_mut().for_each(|second| second["clickCount"] = 2.into());
            }
            if after_input(self.input(MOUSE, events).await)?.is_none() {
                return Ok(None);
            }
            match self.disarm(&target.path).await? {
                Arrival::Landed => return Ok(Some(aim)),
                // It may have arrived all the same, so it is not sent again.
                Arrival::Unseen if release => {
                    return Err(Halt::Refused("the page showed no sign of receiving the click".into()));
                }
                Arrival::Unseen | Arrival::Swallowed => {}
            }
            if !release {
                self.input(MOUSE, [up]).await?;
            }
            self.await_frames(&target.path.world, 2).await?;
        }
        Err(Halt::Stale("something else keeps coming under the pointer".into()))
    }

    pub async fn click(&self, target: &Target, button: &str) -> Result<(), Halt> {
        let aim = self.press_on(target, button, true).await?;
        if button == "left" && aim.is_some_and(|aim| aim.again) {
            let doubled = async {
                if self.ask::<bool>(&target.path.world, "wantsDoubleClick", json!([target.id]), WAITING_CAP).await? {
                    self.press_on(target, button, true).await?;
                }
                Ok(())
            };
            after_input(doubled.await)?;
        }
        Ok(())
    }

    pub async fn hover(&self, target: &Target) -> Result<(), Halt> {
        let aim = self.locate(&target.path, "aim", json!([target.id, "hover"]), false).await?;
        let moved = async {
            self.input(MOUSE, [aim.hovering()]).await?;
            // A menu that the pointer moved off may have closed, which can shift the target.
            if !self.ask::<bool>(&target.path.world, "hovered", json!([target.id]), CALL_CAP).await? {
                self.input(MOUSE, [self.reach(target, false).await?.hovering()]).await?;
            }
            Ok(())
        };
        after_input(moved.await).map(drop)
    }

    pub async fn drag(&self, source: &Target, zone: &Target) -> Result<(), Halt> {
        let tab = self.current_tab()?;
        self.ask::<IgnoredAny>(&zone.path.world, "check", json!([zone.id]), CALL_CAP).await?;
        self.state.borrow_mut().drag = None;
        self.tell(&tab, "Input.setInterceptDrags", json!({ "enabled": true }));
        let dragged = async {
            let Some(from) = self.press_on(source, "left", false).await? else { return Ok(()) };
            let carried = self.carry(source, zone, from).await;
            if carried.is_err() {
                // The item is moved back to where the drag began, so that letting go changes nothing.
                self.tell(&tab, "Input.cancelDragging", json!({}));
                after_input(self.input(MOUSE, [from.dragging(), from.event("mouseReleased", "left", false)]).await)?;
            }
            match carried {
                Err(Halt::Stale(reason)) => Err(Halt::Refused(format!("it could not be dropped there: {reason}"))),
                other => after_input(other).map(drop),
            }
        }
        .await;
        self.tell(&tab, "Input.setInterceptDrags", json!({ "enabled": false }));
        dragged
    }

    /// With the button held at `from`, moves to the zone and lets go. Each move is handled before the next is sent.
    async fn carry(&self, source: &Target, zone: &Target, from: Aim) -> Result<(), Halt> {
        let beside = (source.path.world == zone.path.world).then_some(source.id);
        // Aimed before the first move, since a sortable list shifts its items from then on.
        let seen: Option<Aim> = self.ask(&zone.path.world, "peekDrop", json!([zone.id, beside]), CALL_CAP).await?;
        let seen = seen.filter(|_| zone.path.parent.is_none());
        for pixels in [3.0, 8.0, 14.0] {
            let to = seen.unwrap_or(Aim { y: from.y + 100.0, ..from });
            let share = (pixels / (to.x - from.x).hypot(to.y - from.y)).min(1.0);
            if self.state.borrow().drag.is_none() {
                self.input(MOUSE, [from.toward(to, share).dragging()]).await?;
            }
        }
        self.await_frames(&source.path.world, 1).await?;
        let to = match seen {
            Some(to) => to,
            None => self.locate(&zone.path, "aimDrop", json!([zone.id, beside]), false).await?,
        };
        let data = self.state.borrow_mut().drag.take();
        let Some(data) = data else {
            for step in 1..=DRAG_STEPS {
                self.input(MOUSE, [from.toward(to, f64::from(step) / f64::from(DRAG_STEPS)).dragging()]).await?;
            }
            self.input(MOUSE, [Aim { x: to.x + 1.0, ..to }.dragging()]).await?;
            self.await_frames(&source.path.world, 2).await?;
            return self.input(MOUSE, [to.event("mouseReleased", "left", false)]).await;
        };
        for kind in ["dragEnter", "dragOver", "dragOver", "drop"] {
            self.input("Input.dispatchDragEvent", [json!({ "type": kind, "x": to.x, "y": to.y, "data": data })])
                .await?;
            if kind == "dragOver" {
                self.await_frames(&zone.path.world, 1).await?;
            }
        }
        Ok(())
    }
}
