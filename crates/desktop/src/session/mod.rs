//! One attached app: looking at it, and waiting for it to settle.

mod act;
#[cfg(test)]
mod tests;

use std::time::Duration;

use jev_cu_core::{
    driver::DriverError,
    screen::{Effort, Screen},
    text::tidy,
};
use tokio::time::{Instant, sleep};

use crate::{
    platform::{App, Fault, Platform},
    screen::{self, Numbering},
    tree::Tree,
};

/// Toolkits do not all announce their changes, so the session looks again at this pace.
const PACE: Duration = Duration::from_millis(40);
/// How long an input may take to show. GTK 4 holds a button down for 250 ms before it fires.
const REACTION: Duration = Duration::from_millis(1_000);
/// How long a screen may go on changing before it is taken as it is.
const SETTLING: Duration = Duration::from_millis(2_000);

pub struct Session<P> {
    platform: P,
    app: App,
    numbering: Numbering,
    /// The screen that the last look returned: what the gate judged an action on.
    shown: Screen,
    /// The screen just before the last input, and the time by which it should have changed.
    awaited: Option<(Screen, Instant)>,
    secrets: Vec<String>,
    calls: u32,
}

pub fn names(apps: &[App]) -> Vec<String> {
    let mut names: Vec<String> = apps.iter().map(|app| tidy(&app.name)).filter(|name| !name.is_empty()).collect();
    names.sort();
    names.dedup();
    names
}

impl<P: Platform> Session<P> {
    pub async fn attach(mut platform: P, name: &str) -> Result<Self, DriverError> {
        let shown_name = tidy(name);
        let apps = platform.apps(Some(name)).await.map_err(|fault| fault.error("The accessibility service"))?;
        let namesakes: Vec<&App> = apps.iter().filter(|app| app.is_called(name)).collect();
        let app = match namesakes[..] {
            [] => {
                let running = Some(names(&apps).join(", ")).filter(|list| !list.is_empty());
                return Err(DriverError::new(format!(
                    "No running app is called \"{shown_name}\". Running apps: {}. Start it, or use one of these names. {}",
                    running.as_deref().unwrap_or("none"),
                    P::UNLISTED
                )));
            }
            [only] => only,
            _ => choose_namesake(&mut platform, &namesakes).await.ok_or_else(|| {
                DriverError::new(format!(
                    "{} running apps are called \"{shown_name}\". Bring the right one to the front, or quit the others.",
                    namesakes.len()
                ))
            })?,
        };
        platform.attach(app).await.map_err(|fault| fault.error(&shown_name))?;
        let (numbering, shown) = Default::default();
        Ok(Self { platform, app: app.clone(), numbering, shown, awaited: None, secrets: Vec::new(), calls: 0 })
    }

    /// Whether this is the app of that name, and it has not been restarted.
    pub async fn is_still(&mut self, name: &str) -> bool {
        self.app.is_called(name)
            && self.platform.apps(Some(name)).await.is_ok_and(|apps| apps.iter().any(|app| app.id == self.app.id))
    }

    pub async fn observe(&mut self) -> Result<Screen, DriverError> {
        let mut screen = self.settled().await.map_err(|fault| self.error(fault))?;
        let effort = Effort { calls: std::mem::take(&mut self.calls), ..std::mem::take(&mut screen.effort) };
        self.shown = screen.clone();
        Ok(Screen { effort, ..screen })
    }

    async fn settled(&mut self) -> Result<Screen, Fault> {
        let started = Instant::now();
        let mut screen = self.look().await?.1;
        let Some((before, due)) = self.awaited.take() else { return Ok(screen) };
        while screen == before && Instant::now() < due {
            sleep(PACE).await;
            screen = self.look().await?.1;
        }
        let cap = Instant::now() + SETTLING;
        let mut moving = screen != before;
        while moving && Instant::now() < cap {
            sleep(PACE).await;
            let next = self.look().await?.1;
            moving = next != screen;
            screen = next;
        }
        screen.effort.settle_ms = started.elapsed().as_millis() as u32;
        Ok(screen)
    }

    async fn read(&mut self) -> Result<Tree, Fault> {
        let tree = self.platform.read().await?;
        self.calls += tree.calls;
        Ok(tree)
    }

    async fn look(&mut self) -> Result<(Tree, Screen), Fault> {
        let mut tree = self.read().await?;
        for window in &mut tree.windows {
            self.secrets.iter().for_each(|secret| window.hide(secret));
            screen::into_reading_order(window);
        }
        let screen = screen::build(&tidy(&self.app.name), &tree, &mut self.numbering);
        Ok((tree, screen))
    }

    fn error(&self, fault: Fault) -> DriverError {
        fault.error(&tidy(&self.app.name))
    }
}

/// Of several processes with one name: the only one that has a window, or else the one that has the keyboard.
async fn choose_namesake<'a>(platform: &mut impl Platform, namesakes: &[&'a App]) -> Option<&'a App> {
    let mut with_windows = Vec::new();
    for app in namesakes {
        platform.attach(app).await.ok()?;
        if platform.has_keyboard().await == Ok(true) {
            return Some(app);
        }
        if !platform.read().await.ok()?.windows.is_empty() {
            with_windows.push(*app);
        }
    }
    with_windows.pop().filter(|_| with_windows.is_empty())
}
