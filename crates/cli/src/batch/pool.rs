//! The browsers that a batch shares its tasks among. One that dies is replaced, or else left out.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use futures::{future::join_all, lock::Mutex};
use jev_cu_core::{Error, driver::Driver};
use jev_cu_native::chromium::{self, Chromium, Tab};

use super::grid::Grid;

const KEEP_ALIVE: Duration = Duration::from_secs(30);

/// A place for one browser, which is started when a task first needs it.
struct Seat {
    options: chromium::Options,
    browser: Mutex<Option<Rc<Browser>>>,
    tasks: Cell<usize>,
    lost: Cell<bool>,
}

struct Browser {
    chromium: Chromium,
    /// The id of its session on the grid.
    session: Option<String>,
}

/// A tab with cookies and storage of its own.
pub struct Lease<'a> {
    pub tab: Tab,
    seat: &'a Seat,
    browser: Rc<Browser>,
}

impl Lease<'_> {
    pub fn is_alive(&self) -> bool {
        self.browser.chromium.is_alive()
    }
}

pub struct Pool {
    seats: Vec<Seat>,
    grid: Option<Grid>,
    /// The ids of the grid's sessions that are open.
    sessions: RefCell<Vec<String>>,
    last_failure: RefCell<String>,
}

impl Pool {
    /// A browser for each of `options`. With a grid, each is a session there.
    pub fn new(options: Vec<chromium::Options>, grid: Option<Grid>) -> Self {
        let seat = |options| Seat { options, browser: Mutex::new(None), tasks: 0.into(), lost: false.into() };
        let seats = options.into_iter().map(seat).collect();
        Self { seats, grid, sessions: RefCell::default(), last_failure: RefCell::default() }
    }

    /// Opens a tab in the least busy browser. It fails only when none is left.
    pub async fn lease(&self, warn: impl Fn(&str)) -> Result<Lease<'_>, Error> {
        let left = || self.seats.iter().filter(|seat| !seat.lost.get());
        while let Some(seat) = left().min_by_key(|seat| seat.tasks.get()) {
            seat.tasks.update(|tasks| tasks + 1);
            match self.open_tab(seat).await {
                Ok(lease) => return Ok(lease),
                Err(Error(cause)) if !seat.lost.replace(true) => {
                    if left().next().is_some() {
                        warn(&format!("The batch goes on without one of its browsers. {cause}"));
                    }
                    self.last_failure.replace(cause);
                }
                Err(_) => {}
            }
        }
        Err(Error(self.last_failure.borrow().clone()))
    }

    async fn open_tab<'a>(&self, seat: &'a Seat) -> Result<Lease<'a>, Error> {
        let mut failed: Option<Rc<Browser>> = None;
        loop {
            let is_second_try = failed.is_some();
            let browser = self.browser_at(seat, failed.take()).await?;
            match browser.chromium.tab(true).await {
                Ok(tab) => return Ok(Lease { tab, seat, browser }),
                Err(error) if is_second_try => return Err(Error(error.message)),
                Err(_) => failed = Some(browser),
            }
        }
    }

    /// The seat's browser, or a new one if that has died or is the one that `failed`.
    async fn browser_at(&self, seat: &Seat, failed: Option<Rc<Browser>>) -> Result<Rc<Browser>, Error> {
        let mut current = seat.browser.lock().await;
        let is_failed = |browser: &Rc<Browser>| failed.as_ref().is_some_and(|failed| Rc::ptr_eq(failed, browser));
        let broken = current.take_if(|browser| !browser.chromium.is_alive() || is_failed(browser));
        for browser in broken.into_iter().chain(failed) {
            self.let_go(browser).await;
        }
        match &*current {
            _ if seat.lost.get() => Err(Error::new("The browser is gone.")),
            Some(browser) => Ok(browser.clone()),
            None => Ok(current.insert(Rc::new(self.start(&seat.options).await?)).clone()),
        }
    }

    async fn start(&self, options: &chromium::Options) -> Result<Browser, Error> {
        let (mut options, mut session) = (options.clone(), None);
        if let Some(grid) = &self.grid {
            let opened = grid.open().await?;
            self.sessions.borrow_mut().push(opened.id.clone());
            (options.cdp, options.headed, session) = (Some(opened.devtools), false, Some(opened.id));
        }
        Ok(Browser { chromium: Chromium::start(&options).await.map_err(|error| Error(error.message))?, session })
    }

    pub async fn give_back(&self, mut lease: Lease<'_>) {
        lease.tab.close().await;
        lease.seat.tasks.update(|tasks| tasks - 1);
        self.let_go(lease.browser).await;
    }

    /// Whoever lets go last closes the browser.
    async fn let_go(&self, browser: Rc<Browser>) {
        let Some(Browser { chromium, session }) = Rc::into_inner(browser) else { return };
        chromium.close().await;
        if let Some((grid, id)) = self.grid.as_ref().zip(session) {
            grid.close(&id).await;
            self.sessions.borrow_mut().retain(|open| *open != id);
        }
    }

    /// Never ends.
    pub async fn keep_alive(&self) {
        let Some(grid) = &self.grid else { return std::future::pending().await };
        loop {
            tokio::time::sleep(KEEP_ALIVE).await;
            let sessions = self.sessions.borrow().clone();
            join_all(sessions.iter().map(|id| grid.keep_alive(id))).await;
        }
    }

    pub async fn close(mut self) {
        let browsers: Vec<_> = self.seats.drain(..).filter_map(|seat| seat.browser.into_inner()).collect();
        join_all(browsers.into_iter().map(|browser| self.let_go(browser))).await;
        if let Some(grid) = &self.grid {
            join_all(self.sessions.take().iter().map(|id| grid.close(id))).await;
        }
    }
}
