//! A look: settle, then read the top frame and the frames that it shows.

use futures::{
    FutureExt,
    future::{LocalBoxFuture, join_all},
};
use jev_cu_core::{
    driver::{DriverError, Look},
    role::Role,
    screen::{Ability, Effort, Element, Screen},
};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::{
    Browser,
    link::{CALL_CAP, Halt, Link, WAITING_CAP},
    settle::SETTLE_CAP_MS,
    state::{NAVIGATION_CAP_MS, State, WORLD_NAME, World, text},
    transport::Transport,
    view::{Child, Page, Reading, Slot, View, compose},
};

/// A frame that hangs must not hold up the page.
const FRAME_CAP_MS: f64 = 5_000.0;
/// For a frame that has missed that cap before.
const SLOW_FRAME_CAP_MS: f64 = 300.0;
const FRAME_LOAD_CAP_MS: f64 = 3_000.0;
/// How long the browser may take to lay out a very large page.
const LAYOUT_CAP_MS: f64 = 60_000.0;
const TOO_LARGE: &str = "The page is so large that the browser is still laying it out after a minute. \
    Open a smaller view of it, such as one page of the list or a search.";
const PROBE_CAP_MS: f64 = 2_000.0;
const MAX_FRAMES: usize = 16;
const MAX_FRAME_DEPTH: usize = 5;
const MAX_CLOSED_DEPTH: usize = 6;

/// PDF.js. It would double the size of the WASM builds, so they go without.
#[cfg(not(target_family = "wasm"))]
const PDF_LIBRARY: &str = include_str!(concat!(env!("OUT_DIR"), "/pdf.js"));
#[cfg(target_family = "wasm")]
const PDF_LIBRARY: &str = "";

/// What every frame is told for a look.
#[derive(Clone, Copy)]
struct Asked<'a> {
    terms: &'a [String],
    /// See `View::actions`.
    actions: u32,
}

impl<T: Transport> Browser<T> {
    pub(crate) async fn look(&mut self, look: &Look) -> Result<Screen, DriverError> {
        let began = self.link.now();
        let mut notes = Vec::new();
        let (mut screen, read_ms) = loop {
            let found = self.look_and_read(look, &mut notes).await;
            if let Some(held) = self.link.held_screen() {
                return Ok(held);
            }
            match found {
                Ok(found) => break found,
                Err(Halt::Dialog) => break (self.show_dialog()?, 0.0),
                Err(Halt::Moved) if self.link.now() - began < NAVIGATION_CAP_MS => {
                    // Gives the event that explains it time to arrive.
                    self.link.transport.sleep(1).await;
                }
                Err(Halt::Silent) if !self.link.runs_a_script().await => {
                    if self.link.now() - began > LAYOUT_CAP_MS {
                        return Err(DriverError::new(TOO_LARGE));
                    }
                }
                Err(halt) => return Err(halt.into()),
            }
        };
        let mut state = self.link.state.borrow_mut();
        let main = state.tab().and_then(|tab| tab.main_frame.clone());
        for blocked in std::mem::take(&mut state.blocked) {
            if blocked.frame.is_none() || blocked.frame == main {
                screen.blocked = Some(blocked.url);
            }
        }
        screen.left_out.append(&mut notes);
        state.end_look(&mut screen);
        screen.downloads = state.downloads.clone();
        let settle_ms = (self.link.now() - began - read_ms).max(0.0) as u32;
        screen.effort = Effort { settle_ms, calls: std::mem::take(&mut state.calls) };
        Ok(screen)
    }

    /// Gives the screen, and the time that reading it took.
    pub(crate) async fn try_look(&mut self, look: &Look, notes: &mut Vec<String>) -> Result<(Screen, f64), Halt> {
        let link = self.link.clone();
        let top = link.arrive(notes).await?;
        let tab = link.current_tab()?;
        let url = link.state.borrow().main_frame().map(|frame| frame.url.clone()).unwrap_or_default();
        let deadline = link.now() + SETTLE_CAP_MS;
        // What happens in a frame often shows in the page around it, which is read first.
        if let Some(frame) = self.acted_in.take().filter(|frame| *frame != top) {
            link.await_answers(&frame, deadline).await?;
            let _ = link.ask::<IgnoredAny>(&frame, "calm", json!([]), FRAME_CAP_MS).await;
        }
        let (page, history) = loop {
            link.await_answers(&top, deadline).await?;
            let history = link.send(&tab, "Page.getNavigationHistory", json!({}));
            if !link.state.borrow().scope.permits(&url) {
                let history = link.reply(history, CALL_CAP, |_| true).await?;
                let can_go_back = link.previous_entry(&history).is_some() || link.state.borrow().tabs.len() > 1;
                self.view = View { tab, ..View::default() };
                return Ok((Screen { place: url.clone(), blocked: Some(url), can_go_back, ..Screen::default() }, 0.0));
            }
            let began = link.now();
            let page = link
                .read_page(top.clone(), Asked { terms: &look.terms, actions: self.view.actions }, Value::Null, 0)
                .await?;
            if link.is_leaving(&top) {
                return Err(Halt::Moved);
            }
            if !link.overtaken(began, changed_at(&page), deadline).await? {
                break (page, link.reply(history, CALL_CAP, |_| true).await.unwrap_or_default());
            }
        };
        link.await_downloads(any_frame(&page, |reading| reading.downloads)).await?;

        let read_ms = page.reading.read_ms;
        let numbers = self.numbers.entry(tab.clone()).or_default();
        let (mut screen, mut view) = compose(page, numbers);
        if screen.place.starts_with("chrome-error:") {
            screen.place = url;
        }
        let state = link.state.borrow();
        screen.can_go_back = link.previous_entry(&history).is_some() || state.tabs.len() > 1;
        view.clicked = std::mem::take(&mut self.view.clicked);
        if let Some(chooser) = state.tab().and_then(|tab| tab.chooser.clone()) {
            let index = numbers.index("chooser", chooser.node as u32);
            let (label, abilities) = (view.clicked.clone(), vec![Ability::Upload]);
            screen.elements.push(Element { index, role: Role::File, label, abilities, ..Element::default() });
            view.chooser = Some((index, chooser));
        }
        self.view = View { tab, actions: self.view.actions, ..view };
        self.numbers.retain(|tab, _| state.sessions.contains_key(tab));
        Ok((screen, read_ms))
    }
}

fn any_frame(page: &Page, test: fn(&Reading) -> bool) -> bool {
    test(&page.reading) || page.children.iter().any(|child| child.page.as_ref().is_ok_and(|page| any_frame(page, test)))
}

/// When any of the frames last changed.
fn changed_at(page: &Page) -> f64 {
    let frames = page.children.iter().filter_map(|child| child.page.as_ref().ok());
    frames.map(changed_at).fold(page.reading.changed_at, f64::max)
}

impl<T: Transport> Link<T> {
    fn read_page<'a>(
        &'a self,
        world: World,
        asked: Asked<'a>,
        view: Value,
        depth: usize,
    ) -> LocalBoxFuture<'a, Result<Page, Halt>> {
        async move {
            let cap = if depth == 0 { WAITING_CAP } else { self.frame_cap(&world.frame) };
            let read = async |cap| self.ask(&world, "look", json!([asked.terms, view, asked.actions]), cap).await;
            let mut reading: Reading = read(cap).await?;
            if reading.needs_pdf_library {
                self.evaluate(&world, json!({ "expression": PDF_LIBRARY }), WAITING_CAP).await?;
                reading = read(WAITING_CAP).await?;
            }
            for _ in 0..MAX_CLOSED_DEPTH {
                if reading.suspects == 0 || !self.open_closed_roots(&world).await? {
                    break;
                }
                reading = read(cap).await?;
            }
            // Frames in view come first when there are too many.
            let mut by_need: Vec<&Slot> = reading.slots.iter().collect();
            by_need.sort_by_key(|slot| slot.view["bottom"] == 0);
            let wanted: Vec<u32> = by_need.iter().take(MAX_FRAMES).map(|slot| slot.id).collect();
            let children = reading.slots.iter().map(async |slot| {
                if depth >= MAX_FRAME_DEPTH || !wanted.contains(&slot.id) {
                    return Ok(Child { url: slot.src.clone(), page: Err("the page has too many frames") });
                }
                self.read_child(&world, slot, asked, depth + 1).await
            });
            let children = join_all(children).await.into_iter().collect::<Result<_, _>>()?;
            Ok(Page { world, reading, children })
        }
        .boxed_local()
    }

    /// Tells why a page is silent. Chromium answers this call in the middle of a script, but not of a layout.
    async fn runs_a_script(&self) -> bool {
        let Ok(tab) = self.current_tab() else { return true };
        !matches!(self.call(&tab, "Performance.getMetrics", json!({}), PROBE_CAP_MS).await, Err(Halt::Silent))
    }

    fn frame_cap(&self, frame: &str) -> f64 {
        let slow = self.state.borrow().frames.get(frame).is_some_and(|frame| frame.slow);
        if slow { SLOW_FRAME_CAP_MS } else { FRAME_CAP_MS }
    }

    async fn read_child(&self, parent: &World, slot: &Slot, asked: Asked<'_>, depth: usize) -> Result<Child, Halt> {
        let unread = |url: &str, why| Ok(Child { url: url.to_owned(), page: Err(why) });
        let Some(id) = self.frame_in(parent, slot.id).await? else { return unread(&slot.src, "it holds no page") };
        // A frame that is out of view or tiny is not worth waiting for.
        let extent = |to: &str, from: &str| {
            slot.view[to].as_f64().zip(slot.view[from].as_f64()).map_or(0.0, |(to, from)| to - from)
        };
        let prominent = extent("bottom", "top").min(extent("right", "left")) > 20.0;
        let deadline = self.now() + self.frame_cap(&id).min(if prominent { FRAME_LOAD_CAP_MS } else { 1_000.0 });
        let outcome = loop {
            let ready = |state: &State| {
                let world = state.frames.get(&id).and_then(|frame| frame.world.clone());
                world.filter(|world| state.is_live(world, self.now()))
            };
            let url_now =
                |state: &State| state.frames.get(&id).map(|frame| frame.url.clone()).filter(|url| !url.is_empty());
            let address =
                |state: &State| url_now(state).filter(|url| url != "about:blank").unwrap_or_else(|| slot.src.clone());
            let outside = |state: &State| {
                let url = address(state);
                !url.starts_with("javascript:") && !state.scope.permits(&url)
            };
            self.until(deadline - self.now(), |state| ready(state).is_some() || outside(state)).await?;
            let url = address(&self.state.borrow());
            if outside(&self.state.borrow()) {
                return unread(&url, "it is outside the allowed sites");
            }
            let Some(world) = ready(&self.state.borrow()) else { break unread(&url, "it has not loaded") };
            match self.read_page(world.clone(), asked, slot.view.clone(), depth).await {
                Ok(page) if page.reading.url.starts_with("chrome-error:") => return unread(&url, "it failed to load"),
                Ok(page) if !self.state.borrow().scope.permits(&page.reading.url) => {
                    return unread(&page.reading.url, "it is outside the allowed sites");
                }
                Ok(page) if self.state.borrow().is_live(&world, self.now()) => {
                    break Ok(Child { url: page.reading.url.clone(), page: Ok(page) });
                }
                Err(halt @ (Halt::Lost(_) | Halt::Dialog)) => return Err(halt),
                Ok(_) | Err(Halt::Moved) if self.now() < deadline => self.transport.sleep(1).await,
                _ => break unread(&url, "it does not respond"),
            }
            if !self.state.borrow().is_live(parent, self.now()) {
                return Err(Halt::Moved);
            }
        };
        self.state.borrow_mut().frames.entry(id).or_default().slow =
            outcome.as_ref().is_ok_and(|child| child.page.is_err());
        outcome
    }

    /// The id of the frame that an element of `parent` holds.
    async fn frame_in(&self, parent: &World, element: u32) -> Result<Option<String>, Halt> {
        let key = (parent.unique.clone(), element);
        {
            let state = self.state.borrow();
            if let Some((id, _)) = state.frames.iter().find(|(_, frame)| frame.owner.as_ref() == Some(&key)) {
                return Ok(Some(id.clone()));
            }
        }
        let node =
            match self.evaluate(parent, json!({ "expression": format!("jevCu.frameOf({element})") }), CALL_CAP).await {
                // It was removed a moment ago.
                Err(Halt::Failed(_)) => return Ok(None),
                node => node?,
            };
        let described =
            self.call_in(parent, "DOM.describeNode", json!({ "objectId": node["objectId"] }), CALL_CAP).await?;
        let Some(id) = described["node"]["frameId"].as_str() else { return Ok(None) };
        let mut state = self.state.borrow_mut();
        let tab = state.sessions.get(&parent.session).cloned().unwrap_or_default();
        state.frame(&json!(id), &tab).owner = Some(key);
        Ok(Some(id.to_owned()))
    }

    /// Hands the reader the closed shadow roots of the elements that it suspects. False if there were none.
    async fn open_closed_roots(&self, world: &World) -> Result<bool, Halt> {
        let nodes = json!({ "includeShadowTree": "all", "maxNodeDepth": 0 });
        let options = json!({ "serialization": "deep", "maxDepth": 2, "additionalParameters": nodes });
        let params = json!({ "expression": "jevCu.takeSuspects()", "serializationOptions": options });
        let suspects = self.evaluate(world, params, CALL_CAP).await?;
        let roots = suspects["deepSerializedValue"]["value"].as_array().into_iter().flatten();
        let closed = roots.map(|node| &node["value"]["shadowRoot"]["value"]).filter(|root| root["mode"] == "closed");
        let opened = join_all(closed.map(async |root| {
            let params = json!({ "backendNodeId": root["backendNodeId"], "executionContextId": world.id, "objectGroup": WORLD_NAME });
            let node = self.call_in(world, "DOM.resolveNode", params, CALL_CAP).await?;
            let add = json!({ "objectId": text(&node["object"]["objectId"]), "functionDeclaration": "function(){jevCu.addClosedRoot(this)}" });
            self.call_in(world, "Runtime.callFunctionOn", add, CALL_CAP).await
        }))
        .await;
        self.tell(&world.session, "Runtime.releaseObjectGroup", json!({ "objectGroup": WORLD_NAME }));
        Ok(opened.iter().any(Result::is_ok))
    }
}
