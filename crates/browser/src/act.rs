//! Carries out an action on what the last look found.

use futures::future::{Either, select, select_all};
use jev_cu_core::action::Action;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::{
    Browser,
    keys::Chord,
    link::{CALL_CAP, Halt, WAITING_CAP, after_input},
    pointer::Arrival,
    transport::Transport,
    view::Target,
};

const WAIT_CAP_MS: f64 = 2_000.0;

impl<T: Transport> Browser<T> {
    /// Answers whether the page needs a fresh look before another field is filled.
    pub(crate) async fn carry_out(&mut self, action: &Action) -> Result<bool, Halt> {
        let link = self.link.clone();
        if link.current_tab()? != self.view.tab {
            return Err(Halt::Stale("another tab has come to the front".into()));
        }
        if let Some(shown) = self.view.dialog {
            link.state.borrow_mut().begin_action();
            return self.act_on_dialog(shown, action).await.map(|()| false);
        }
        if *action != Action::Wait {
            self.view.actions += 1;
            let mut state = link.state.borrow_mut();
            state.begin_action();
            state.downloads_started = 0;
            if let Some(tab) = state.tabs.last_mut() {
                if tab.dialog.is_some() {
                    return Err(Halt::Dialog);
                }
                tab.chooser = None;
            }
        }
        match action {
            Action::Click { target, button } => {
                let target = self.take(*target)?;
                self.view.clicked.clone_from(&target.label);
                link.click(&target, button.as_deref().unwrap_or("left")).await?;
            }
            Action::TypeText { target, text } => {
                let target = self.take(*target)?;
                let top = self.view.top()?;
                let reshaped = link.fill(&target, text, &top).await;
                self.view.focused = Some(target.path.clone());
                return reshaped;
            }
            Action::Select { target, option } => self.select(*target, *option).await?,
            Action::PressKey { key } => self.press(key).await?,
            Action::Hover { target } => link.hover(&self.take(*target)?).await?,
            Action::Drag { target, drop } => link.drag(&self.take(*target)?, &self.view.target(*drop)?).await?,
            Action::Upload { target, path } => self.upload(*target, path).await?,
            Action::Scroll { target, direction } => {
                let target = target.map(|index| self.take(index)).transpose()?;
                let world = target.as_ref().map_or_else(|| self.view.top(), |target| Ok(target.path.world.clone()))?;
                let args = json!([target.map(|target| target.id), direction]);
                link.ask::<IgnoredAny>(&world, "scroll", args, WAITING_CAP).await?;
            }
            Action::GoBack => link.go_back().await?,
            Action::Wait => self.wait().await?,
            Action::ClickAt { .. } | Action::DragAt { .. } | Action::TypeAtFocus { .. } => {
                return Err(Halt::Refused("on a page, an action needs an element as its target".into()));
            }
        }
        Ok(false)
    }

    fn take(&mut self, index: u32) -> Result<Target, Halt> {
        let target = self.view.target(index)?;
        self.acted_in = Some(target.path.world.clone());
        Ok(target)
    }

    async fn select(&mut self, index: u32, option: u32) -> Result<(), Halt> {
        let target = self.take(index)?;
        let world = &target.path.world;
        self.link.reach(&target, false).await?;
        match self.link.ask::<IgnoredAny>(world, "choose", json!([target.id, option]), CALL_CAP).await {
            // The choice itself opened a dialog or left the page.
            Err(Halt::Dialog | Halt::Moved) => Ok(()),
            chosen => chosen.map(drop),
        }
    }

    async fn press(&mut self, key: &str) -> Result<(), Halt> {
        let chord = Chord::parse(key).ok_or_else(|| Halt::Refused(format!("there is no key named {key}")))?;
        let unread = || Halt::Refused("the focus is in a frame that was not read".into());
        let path = self.view.focused.clone().ok_or_else(unread)?;
        // A frame keeps its active element when the page around it takes the focus away.
        let mut on_mac = None;
        for world in path.worlds() {
            on_mac = self.link.ask(world, "beginKey", json!([chord.scrolls()]), CALL_CAP).await?;
        }
        let events = if on_mac == Some(true) { chord.events_on_mac() } else { chord.events() };
        self.acted_in = Some(path.world.clone());
        if after_input(self.link.input("Input.dispatchKeyEvent", events).await)?.is_none() {
            return Ok(());
        }
        match self.link.disarm(&path).await? {
            Arrival::Swallowed => Err(Halt::Stale("the focus has moved".into())),
            // The browser handles some keys itself, and the page never hears them.
            Arrival::Landed | Arrival::Unseen => Ok(()),
        }
    }

    async fn upload(&mut self, index: u32, path: &str) -> Result<(), Halt> {
        let link = self.link.clone();
        let (session, params) = match self.view.chooser.take_if(|(shown, _)| *shown == index) {
            Some((_, chooser)) => (chooser.session, json!({ "files": [path], "backendNodeId": chooser.node })),
            None => {
                let Target { path: frame, id, .. } = self.take(index)?;
                link.ask::<IgnoredAny>(&frame.world, "check", json!([id]), CALL_CAP).await?;
                let node = json!({ "expression": format!("jevCu.nodeOf({id})") });
                let node = link.evaluate(&frame.world, node, CALL_CAP).await?;
                (frame.world.session.clone(), json!({ "files": [path], "objectId": node["objectId"] }))
            }
        };
        match link.call(&session, "DOM.setFileInputFiles", params, CALL_CAP).await {
            Err(Halt::Failed(error)) => Err(Halt::Refused(format!("the browser did not take the file: {error}"))),
            set => after_input(set).map(drop),
        }
    }

    /// Waits until some frame changes, or the tab does.
    async fn wait(&mut self) -> Result<(), Halt> {
        let link = &self.link;
        let other_tab =
            Box::pin(link.until(WAIT_CAP_MS, |state| state.tab().is_none_or(|tab| tab.session != self.view.tab)));
        let changes = self
            .view
            .worlds
            .iter()
            .map(|world| Box::pin(link.ask::<bool>(world, "changed", json!([WAIT_CAP_MS]), CALL_CAP)));
        let ended = if self.view.worlds.is_empty() {
            other_tab.await
        } else {
            match select(other_tab, select_all(changes)).await {
                Either::Left((ended, _)) | Either::Right(((ended, ..), _)) => ended,
            }
        };
        after_input(ended).map(drop)
    }
}
