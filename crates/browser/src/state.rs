//! What the browser's events have told so far: tabs, frames, navigations, dialogs and downloads.

use std::collections::{HashMap, HashSet};

use jev_cu_core::{driver::Scope, gate::request::Watch, screen::Screen};
use serde_json::Value;

use crate::{
    checkpoint::{Checkpoint, Command, Phase},
    dialog::NativeDialog,
    pushes::Pushes,
    report::Reporter,
    requests::Requests,
};

pub const WORLD_NAME: &str = "jev-cu";
/// A navigation that a page asked for may never start, as when a handler cancels it.
const REQUESTED_CAP_MS: f64 = 500.0;
pub const NAVIGATION_CAP_MS: f64 = 30_000.0;
const DOWNLOAD_START_MS: f64 = 300.0;
const NEW_TAB_CAP_MS: f64 = 2_000.0;

/// The reader's isolated world in one document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct World {
    pub session: String,
    pub frame: String,
    pub id: i64,
    /// Unlike `id`, never used again by another process.
    pub unique: String,
}

pub struct Navigation {
    /// Set once it has started.
    pub loader: Option<String>,
    pub until: f64,
}

#[derive(Default)]
pub struct Frame {
    pub tab: String,
    /// For an error page, the address that could not be loaded.
    pub url: String,
    pub world: Option<World>,
    pub navigation: Option<Navigation>,
    /// The parent's world, and its reader's id for the element that holds this frame.
    pub owner: Option<(String, u32)>,
    /// It did not answer the last look in time.
    pub slow: bool,
}

/// A file chooser that a click opened, and that the driver holds in its place.
#[derive(Clone)]
pub struct Chooser {
    pub session: String,
    pub node: i64,
}

#[derive(Default)]
pub struct Tab {
    pub session: String,
    pub main_frame: Option<String>,
    pub dialog: Option<NativeDialog>,
    pub chooser: Option<Chooser>,
    /// A new tab is blank until its first page starts to load.
    pub blank_until: f64,
    /// It has been told to behave as if it were in front.
    pub awake: bool,
}

/// A tab that a page asked for, which the transport has yet to announce.
pub struct Opening {
    pub url: String,
    pub until: f64,
}

/// A navigation that was stopped. With no frame, it was a new tab's, which has been closed.
pub struct Blocked {
    pub session: String,
    pub frame: Option<String>,
    pub url: String,
}

#[derive(Default)]
pub struct State {
    pub scope: Scope,
    pub lost: Option<String>,
    /// The last one is being driven.
    pub tabs: Vec<Tab>,
    /// The tab of each session.
    pub sessions: HashMap<String, String>,
    pub frames: HashMap<String, Frame>,
    pub requests: Requests,
    pub checkpoint: Checkpoint,
    pub reporter: Reporter,
    pub pushes: Pushes,
    /// The requests for which a site has asked for a password.
    pub challenged: HashSet<String>,
    pub opening: Option<Opening>,
    pub blocked: Vec<Blocked>,
    /// Until when a download is expected to start.
    pub download_until: f64,
    /// How many have started since the last action.
    pub downloads_started: u32,
    pub downloading: HashSet<String>,
    pub downloads: Vec<String>,
    /// What the browser made of an HTML drag that the pointer began.
    pub drag: Option<Value>,
    pub dialogs_opened: u32,
    pub calls: u32,
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn is_blank(url: &str) -> bool {
    url.is_empty() || url == "about:blank"
}

impl State {
    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.last()
    }

    pub fn main_frame(&self) -> Option<&Frame> {
        self.frames.get(self.tab()?.main_frame.as_ref()?)
    }

    /// Whether a navigation of the current tab's own was stopped since the last look.
    pub fn is_blocked(&self) -> bool {
        let Some(tab) = self.tab() else { return false };
        self.blocked.iter().any(|blocked| {
            blocked.session == tab.session && (tab.main_frame.is_none() || blocked.frame == tab.main_frame)
        })
    }

    /// Whether the world's document is still there and is not being left.
    pub fn is_live(&self, world: &World, now: f64) -> bool {
        self.frames.get(&world.frame).is_some_and(|frame| {
            frame.world.as_ref() == Some(world) && frame.navigation.as_ref().is_none_or(|going| going.until <= now)
        })
    }

    /// Events from now on are attributed to this action.
    pub fn begin_action(&mut self) {
        self.requests.forget();
        self.reporter.forget();
        self.pushes.begin_action();
        self.checkpoint.phase = Phase::Acting;
    }

    /// Adds what the network did to a screen that has been read.
    pub fn end_look(&mut self, screen: &mut Screen) {
        screen.busy |= self.requests.in_flight() || self.reporter.unanswered_until().is_some();
        screen.report = self.reporter.take();
        screen.left_out.append(&mut self.checkpoint.notes);
        // The action that opened a dialog goes on when it is answered.
        if self.tab().is_none_or(|tab| tab.dialog.is_none()) {
            self.pushes.end_look(self.checkpoint.phase == Phase::Acting);
            self.checkpoint.end_look();
        }
    }

    pub fn answer_request(&mut self, send: bool, watch: &Watch, now: f64) -> Vec<Command> {
        // The time that a person took does not count against a form that is on its way.
        let started = self.frames.values_mut().filter_map(|frame| frame.navigation.as_mut());
        started.filter(|going| going.loader.is_some()).for_each(|going| going.until = now + NAVIGATION_CAP_MS);
        self.checkpoint.answer(send, watch)
    }

    /// Until when to wait for what the page has asked of its servers, apart from writes.
    pub fn unanswered_until(&self) -> Option<f64> {
        self.requests.unanswered_until().into_iter().chain(self.pushes.owed_until()).reduce(f64::max)
    }

    pub fn add_tab(&mut self, session: &str, blank_until: f64) {
        self.sessions.insert(session.to_owned(), session.to_owned());
        self.tabs.push(Tab { session: session.to_owned(), blank_until, ..Tab::default() });
    }

    pub fn remove_session(&mut self, session: &str) {
        self.sessions.retain(|own, tab| own != session && tab != session);
        self.tabs.retain(|tab| tab.session != session);
        self.frames.retain(|_, frame| frame.tab != session);
        self.drop_worlds(|world| world.session == session);
    }

    fn drop_worlds(&mut self, gone: impl Fn(&World) -> bool) {
        for frame in self.frames.values_mut() {
            frame.world.take_if(|world| gone(world));
        }
    }

    pub fn frame(&mut self, id: &Value, tab: &str) -> &mut Frame {
        self.frames.entry(text(id)).or_insert_with(|| Frame { tab: tab.to_owned(), ..Frame::default() })
    }

    pub fn on_download(&mut self, id: String, frame: Option<String>, ended: bool, path: Option<String>) {
        let ours = self.downloading.remove(&id) || frame.is_none_or(|frame| self.frames.contains_key(&frame));
        if ours && ended {
            self.downloads.extend(path);
        } else if ours {
            self.downloading.insert(id);
            self.downloads_started += 1;
        }
    }

    pub fn on_protocol(&mut self, session: &str, method: &str, params: &Value, now: f64) {
        let Some(tab) = self.sessions.get(session).cloned() else { return };
        self.follow_navigations(&tab, session, method, params, now);
        if let Some(current) = self.tabs.last().filter(|current| current.session == tab) {
            self.requests.on_event(method, params, now);
            self.reporter.on_event(method, params, current.main_frame.as_deref(), now);
            self.pushes.on_event(method, params, self.checkpoint.phase, now);
        }
        match method {
            "Runtime.executionContextCreated" if params["context"]["name"] == WORLD_NAME => {
                let context = &params["context"];
                let frame = &context["auxData"]["frameId"];
                let (id, unique) = (context["id"].as_i64().unwrap_or_default(), text(&context["uniqueId"]));
                self.frame(frame, &tab).world = Some(World { session: session.into(), frame: text(frame), id, unique });
            }
            "Runtime.executionContextDestroyed" => self.drop_worlds(|w| params["executionContextUniqueId"] == w.unique),
            "Runtime.executionContextsCleared" => self.drop_worlds(|world| world.session == session),
            "Inspector.targetCrashed" if session == tab => {
                self.lost = Some("The page crashed, perhaps for lack of memory. Run the goal again.".into());
            }
            "Inspector.targetCrashed" => self.drop_worlds(|world| world.session == session),
            "Page.windowOpen" => {
                self.opening = Some(Opening { url: text(&params["url"]), until: now + NEW_TAB_CAP_MS })
            }
            "Input.dragIntercepted" => self.drag = Some(params["data"].clone()),
            _ => self.follow_prompts(&tab, session, method, params),
        }
    }

    fn follow_prompts(&mut self, tab: &str, session: &str, method: &str, params: &Value) {
        let Some(tab) = self.tabs.iter_mut().find(|known| known.session == tab) else { return };
        match method {
            "Page.javascriptDialogOpening" => {
                self.dialogs_opened += 1;
                tab.dialog = Some(NativeDialog::new(self.dialogs_opened, session, params));
            }
            "Page.javascriptDialogClosed" => tab.dialog = None,
            "Page.fileChooserOpened" => {
                tab.chooser = params["backendNodeId"].as_i64().map(|node| Chooser { session: session.into(), node });
            }
            _ => {}
        }
    }

    fn follow_navigations(&mut self, tab: &str, session: &str, method: &str, params: &Value, now: f64) {
        let frame = &params["frameId"];
        let started = || Some(Navigation { loader: Some(text(&params["loaderId"])), until: now + NAVIGATION_CAP_MS });
        match method {
            "Page.frameRequestedNavigation" if params["disposition"] == "currentTab" => {
                let requested = Navigation { loader: None, until: now + REQUESTED_CAP_MS };
                self.frame(frame, tab).navigation.get_or_insert(requested);
            }
            "Page.frameStartedNavigating" if !text(&params["navigationType"]).ends_with("ameDocument") => {
                self.frame(frame, tab).navigation = started();
            }
            "Network.requestWillBeSent" if params["type"] == "Document" => {
                self.frame(frame, tab).navigation = started()
            }
            "Network.loadingFailed" if params["canceled"] == true => {
                for frame in self.frames.values_mut() {
                    let ended =
                        frame.navigation.take_if(|going| going.loader.as_deref() == params["requestId"].as_str());
                    // This is also how a navigation turns into a download.
                    if ended.is_some() && self.blocked.is_empty() {
                        self.download_until = now + DOWNLOAD_START_MS;
                    }
                }
            }
            "Page.frameStoppedLoading" | "Page.downloadWillBegin" => self.frame(frame, tab).navigation = None,
            "Page.navigatedWithinDocument" => {
                let frame = self.frame(frame, tab);
                frame.navigation.take_if(|going| going.loader.is_none());
                frame.url = text(&params["url"]);
            }
            "Page.frameNavigated" => {
                self.note_frame(tab, &params["frame"]);
                let frame = self.frame(&params["frame"]["id"], tab);
                frame.navigation = None;
                // The frame's former process reports the end of the old document only later.
                frame.world.take_if(|world| world.session != session);
                self.download_until = 0.0;
                if params["frame"]["parentId"].is_null() {
                    self.requests.forget();
                    self.pushes.on_new_document();
                    self.checkpoint.on_new_document();
                }
            }
            // The frame goes on in another process.
            "Page.frameDetached" if params["reason"] == "swap" => {
                let frame = self.frame(frame, tab);
                frame.world.take_if(|world| world.session == session);
                frame.navigation = None;
            }
            "Page.frameDetached" => drop(self.frames.remove(&text(frame))),
            _ => {}
        }
    }

    /// Takes in a `Page.Frame`.
    pub fn note_frame(&mut self, tab: &str, frame: &Value) {
        let url = frame.get("unreachableUrl").unwrap_or(&frame["url"]);
        // A tab that has not navigated yet reports ":" as its address.
        self.frame(&frame["id"], tab).url = Some(text(url)).filter(|url| url != ":").unwrap_or_default();
        if let Some(tab) = self.tabs.iter_mut().find(|known| known.session == tab)
            && frame["parentId"].is_null()
        {
            tab.main_frame = Some(text(&frame["id"]));
            tab.chooser = None;
        }
    }
}
