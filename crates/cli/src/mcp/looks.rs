//! The calls that only look: `observe`, `read`, `tabs` and `screenshot`.

use std::time::Duration;

use jev_cu_core::{
    data::Document,
    driver::{Driver, Look, Scope},
    gate::Gate,
    run::Status,
    screen::Screen,
    text::fold,
};

use super::{
    calls::{Observe, Read, Tabs},
    desk::Desk,
    report::{Answer, Report, refuse},
    sections,
    sought::Sought,
};

const WAIT_PAUSE: Duration = Duration::from_millis(250);

impl Desk {
    /// Goes to the place that a call names, if the gate admits it, and gives the scope that holds there.
    async fn open(&mut self, url: Option<&str>, app: Option<&str>) -> Answer<Scope> {
        let task = self.task(url, app)?;
        if let Some(refusal) = Gate::admit(&task.policy, &task.place) {
            return Err(Box::new(Report::new(Status::of(refusal.verdict), refusal.reasons.join(" "))));
        }
        // Only the sites that the server's flags name are told the password.
        let scope = task.with_credentials(self.rules.gate(&task.place)?.scope(), "");
        self.seat.open(&task.place, &scope).await.or_else(refuse)?;
        Ok(scope)
    }

    async fn look(&mut self, look: Look) -> Answer<Screen> {
        self.seat.observe(&Look { full: true, ..look }).await.or_else(refuse)?;
        self.readable_screen()
    }

    pub(super) async fn observe(&mut self, wanted: &Observe) -> Answer {
        self.open(wanted.url.as_deref(), wanted.app.as_deref()).await?;
        let (screen, missing) = self.look_for(wanted).await?;
        let report = missing.map_or_else(|| Report::new(Status::Done, ""), |why| Report::new(Status::Stop, why));
        Ok(self.listing.list(report, &screen, wanted))
    }

    /// Looks until the screen shows the awaited text, if there is one. It also says so if the time ran out first.
    pub(super) async fn look_for(&mut self, wanted: &Observe) -> Answer<(Screen, Option<String>)> {
        let [find, awaited] = [&wanted.find, &wanted.wait_for].map(|text| text.as_deref().unwrap_or_default());
        let look = Look { terms: Sought::new(&format!("{find}, {awaited}")).terms(), ..Look::default() };
        loop {
            let screen = self.look(look.clone()).await?;
            if shows(&screen, awaited) {
                return Ok((screen, None));
            }
            // Nothing changes behind one of the browser's own dialogs.
            if screen.dialog.as_ref().is_some_and(|dialog| dialog.native.is_some()) {
                return Ok((screen, Some(format!("A dialog opened before \"{awaited}\" showed."))));
            }
            if self.is_out_of_time() {
                let why = format!("\"{awaited}\" did not show in time. `observe` with waitFor waits longer.");
                return Ok((screen, Some(why)));
            }
            tokio::time::sleep(WAIT_PAUSE).await;
        }
    }

    pub(super) async fn read(&mut self, wanted: &Read) -> Answer {
        self.open(wanted.url.as_deref(), wanted.app.as_deref()).await?;
        let mut screen = self.look(Look { document: true, ..Look::default() }).await?;
        self.listing.follow(&screen);
        let mut report = sections::report(&Document::take_from(&mut screen).outline(), wanted)?;
        let text = report.text.take();
        Ok(Report { text, ..report.with_text(&screen, "", 0) })
    }

    pub(super) async fn tabs(&mut self, wanted: &Tabs) -> Answer {
        self.open(None, None).await?;
        let Some(number) = wanted.switch_to else {
            // A tab that shows a page out of scope is listed too, so that the caller can leave it.
            self.look(Look::default()).await.map(|screen| self.listing.follow(&screen)).ok();
            return Ok(Report { tabs: self.seat.tab_lines(), ..Report::new(Status::Done, "") });
        };
        if !self.seat.switch_tab(number) {
            return refuse(format!("There is no tab {number}. Call `tabs` with no arguments for the list."));
        }
        self.unfinished = None;
        self.observe(&Observe::default()).await
    }

    pub(super) async fn screenshot(&mut self) -> Answer {
        let scope = self.open(None, None).await?;
        let screen = self.look(Look::default()).await?;
        self.listing.follow(&screen);
        if screen.frames.iter().any(|frame| frame.starts_with("http") && !scope.permits(frame)) {
            return refuse("The page shows a frame from outside the allowed sites, so no picture is taken.");
        }
        let Some(jpeg) = self.seat.screenshot().await.or_else(refuse)? else {
            return refuse("No picture can be taken of this screen. `observe` gives its text.");
        };
        Ok(Report { picture: Some(jpeg), ..Report::new(Status::Done, "").with_text(&screen, "", 0) })
    }
}

fn shows(screen: &Screen, text: &str) -> bool {
    let wanted = fold(text);
    let controls = screen.elements.iter().flat_map(|element| [&element.label, &element.value]);
    let messages = screen.messages.iter().map(|message| &message.text);
    [&screen.text, &screen.title].into_iter().chain(controls).chain(messages).any(|shown| fold(shown).contains(&wanted))
}
