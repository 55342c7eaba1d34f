//! Going through a list: its pages, its "load more" button, or its scrolling.

use super::super::{ending::Step, session::Session};
use crate::{
    data::{
        List, Paging,
        trail::{Move, Trail},
    },
    decision::{Operation, last_action},
    evidence::MessageKind,
    run::request::ONLY_LOOKED,
    screen::Surface,
};

/// How often a control that has gone stale is tried again.
const TRIES: u32 = 3;
/// How often a page that still shows that it is loading is waited for.
const WAITS: u32 = 4;
/// The most scrolls back to the start of a list in an app.
const SCROLLS_UP: u32 = 200;

pub(super) struct Walk {
    pub shape: String,
    /// The pages read so far. Each load of a feed is one.
    pub pages: u32,
    /// How many of them had an address of their own.
    pub turns: u32,
    /// The list had pages before the first that was read.
    pub began_late: bool,
    sought: String,
    trail: Trail,
    rows: usize,
    paging: Paging,
    handle: Option<u32>,
    cut: bool,
}

pub(super) enum Onward {
    /// The list as it is now, and which of its rows are new.
    Rows(Box<List>, Vec<usize>),
    End,
    /// It has more pages than were asked for.
    More,
    /// It could not be read to its end, for this reason.
    Cut(String),
}

impl Walk {
    pub fn has_next(&self) -> bool {
        (self.paging.next.is_some() && !self.paging.last) || self.paging.below || self.paging.later
    }

    /// Takes in the list of the latest look.
    pub fn take_in(&mut self, list: List, how: Move) -> Option<Onward> {
        (self.paging, self.handle, self.cut) = (list.paging.clone(), list.handle, self.cut || list.cut);
        match self.trail.fresh(&list, how) {
            Err(_) => Some(Onward::Cut("The rows that came next do not join up with those before.".into())),
            Ok(fresh) if fresh.is_empty() => None,
            Ok(fresh) => {
                self.rows += fresh.len();
                Some(Onward::Rows(Box::new(list), fresh))
            }
        }
    }

    fn at_end(&self) -> Onward {
        match self.paging.total.filter(|total| *total as usize > self.rows && !self.began_late) {
            Some(total) => {
                Onward::Cut(format!("The page says that there are {total} rows, but no way to the rest was found."))
            }
            None if self.paging.later && !self.paging.last => {
                Onward::Cut("There are more pages, but no way to the next was found.".into())
            }
            None => Onward::End,
        }
    }
}

impl Session {
    /// Starts on the document's list of that shape, at its top. A list with no rows gives no `Onward`.
    pub(super) async fn begin_walk(&mut self, shape: &str, sought: &str) -> Step<(Walk, Option<Onward>)> {
        let mut walk = Walk {
            shape: shape.to_owned(),
            pages: 1,
            turns: 0,
            began_late: false,
            sought: sought.to_owned(),
            trail: Trail::default(),
            rows: 0,
            paging: Paging::default(),
            handle: None,
            cut: false,
        };
        let scrolls = if self.view.screen.surface == Surface::Page { 1 } else { SCROLLS_UP };
        for _ in 0..scrolls {
            let Some(handle) = self.list_of(&walk).filter(|list| list.paging.above).map(|list| list.handle) else {
                break;
            };
            self.operate(Operation::ScrollUp, handle).await?;
            self.read_document(sought, shape).await?;
        }
        let list = self.list_of(&walk).cloned();
        walk.began_late = list.as_ref().is_some_and(|list| list.paging.earlier);
        let first = list.and_then(|list| walk.take_in(list, Move::Turned));
        Ok((walk, first))
    }

    pub(super) fn list_of(&self, walk: &Walk) -> Option<&List> {
        self.reading.document.lists.iter().filter(|list| list.shape == walk.shape).max_by_key(|list| list.rows.len())
    }

    async fn read_list(&mut self, walk: &mut Walk, how: Move) -> Step<Option<Onward>> {
        let sought = format!("{} {} {}", walk.paging.next_label, walk.pages + 2, walk.sought);
        self.read_document(&sought, &walk.shape).await?;
        Ok(self.list_of(walk).cloned().and_then(|list| walk.take_in(list, how)))
    }

    /// Reads the list after a step. If it shows nothing new, it is given time while the page is busy, or once anyway.
    async fn await_rows(&mut self, walk: &mut Walk, how: Move, expected: bool) -> Step<Option<Onward>> {
        for waited in 0..WAITS {
            let found = self.read_list(walk, how).await?;
            if found.is_some() || self.failure().is_some() || !(self.view.screen.busy || (expected && waited == 0)) {
                return Ok(found.or_else(|| self.failure().map(Onward::Cut)));
            }
            self.operate(Operation::Wait, None).await?;
        }
        Ok(self
            .read_list(walk, how)
            .await?
            .or_else(|| expected.then(|| Onward::Cut("The page did not finish loading more rows.".into()))))
    }

    /// What the page says went wrong since the last step that was not a wait.
    fn failure(&self) -> Option<String> {
        let history = &self.progress.history;
        let since = history.iter().rposition(|past| past.kind != Operation::Wait)?;
        history[since..].iter().find_map(|past| {
            let arrival = past.evidence.arrival.as_ref().and_then(failure_of);
            let message = past.evidence.messages.iter().find(|message| message.kind == MessageKind::Error);
            // A page blames the network for a request that was held.
            let says = |text: &str| self.held_way().unwrap_or_else(|| format!("The page says \"{text}\"."));
            arrival.or_else(|| message.map(|message| says(&message.text)))
        })
    }

    /// Why no rows came, if the last step's request was held.
    fn held_way(&self) -> Option<String> {
        let past = last_action(&self.progress.history)?;
        let request = past.refused.as_ref()?.strip_prefix(ONLY_LOOKED)?;
        Some(format!(
            "The way to more rows sends a request that may write, so it was held{request}. \
             Start on a page that shows all the rows."
        ))
    }

    async fn scroll_list(&mut self, walk: &mut Walk) -> Step<Option<Onward>> {
        for _ in 0..TRIES {
            let scrolled = self.operate(Operation::ScrollDown, walk.handle).await?;
            let found = self.await_rows(walk, Move::Extended, false).await?;
            if scrolled || found.is_some() {
                return Ok(found);
            }
        }
        Ok(Some(Onward::Cut("The list keeps changing, so it cannot be scrolled.".into())))
    }

    async fn turn_page(&mut self, walk: &mut Walk) -> Step<Onward> {
        let (place, label, appends) =
            (self.view.screen.place.clone(), walk.paging.next_label.clone(), walk.paging.appends);
        for _ in 0..TRIES {
            let Some(next) = walk.paging.next else { break };
            let Some(control) = self.view.screen.element(next) else {
                // It is too far out of view to be listed.
                match self.scroll_list(walk).await? {
                    Some(found) => return Ok(found),
                    None => continue,
                }
            };
            let leads_nowhere = !appends && control.hints.href.trim_end_matches('#') == place;
            if !self.operate(Operation::Click, Some(next)).await? {
                self.read_list(walk, Move::Extended).await?;
                continue;
            }
            // A "more" link may open a page of its own, and a "next" button may add to the rows.
            self.read_document(&walk.sought, &walk.shape).await?;
            let has_moved = self.view.screen.place != place;
            let list = self.list_of(walk).cloned();
            let how = if list.as_ref().is_some_and(|list| walk.trail.is_continued_by(list)) || (appends && !has_moved) {
                Move::Extended
            } else {
                Move::Turned
            };
            let is_empty = list.as_ref().is_some_and(|list| list.rows.is_empty())
                || self.view.screen.messages.iter().any(|message| message.kind == MessageKind::Empty);
            let found = match list.and_then(|list| walk.take_in(list, how)) {
                None => self.await_rows(walk, how, !(is_empty || leads_nowhere)).await?,
                found => found,
            };
            (walk.pages, walk.turns) = (walk.pages + 1, walk.turns + u32::from(has_moved));
            let is_over = is_empty
                || leads_nowhere
                || (self.list_of(walk).is_some() && (walk.paging.last || walk.paging.next.is_none()) && !has_moved);
            return Ok(found.unwrap_or_else(|| {
                let why = || self.held_way().unwrap_or_else(|| format!("\"{label}\" brought no new rows."));
                if is_over { walk.at_end() } else { Onward::Cut(why()) }
            }));
        }
        Ok(Onward::Cut(format!("\"{label}\" could not be pressed.")))
    }

    /// Brings the next rows, unless that would take more than `most` pages.
    pub(super) async fn walk_on(&mut self, walk: &mut Walk, most: u32) -> Step<Onward> {
        if walk.cut {
            return Ok(Onward::Cut(
                "Part of the list could not be read: it is past the limits, or its rows lack cells.".into(),
            ));
        }
        let has_scrolled = walk.paging.below;
        if has_scrolled && let Some(found) = self.scroll_list(walk).await? {
            return Ok(found);
        }
        let is_whole = walk.paging.last
            || (walk.paging.next.is_none() && walk.paging.total.is_some_and(|total| walk.rows >= total as usize));
        let screen = &self.view.screen;
        // Nothing but trying tells a feed from a list that has ended.
        let may_be_feed = screen.surface == Surface::Page
            && (screen.scroll.down || screen.elements.iter().any(|element| element.scroll.down));
        if !is_whole
            && walk.paging.next.is_none()
            && may_be_feed
            && !has_scrolled
            && !walk.paging.earlier
            && walk.pages < most
            && let Some(found) = self.scroll_list(walk).await?
        {
            walk.pages += 1;
            return Ok(found);
        }
        match walk.paging.next {
            _ if is_whole => Ok(walk.at_end()),
            _ if walk.pages >= most
                && (walk.has_next() && !has_scrolled || walk.paging.next.is_some() || walk.pages > 1) =>
            {
                Ok(Onward::More)
            }
            Some(_) => self.turn_page(walk).await,
            None => Ok(walk.at_end()),
        }
    }
}

pub(super) fn failure_of(arrival: &crate::evidence::Arrival) -> Option<String> {
    match (&arrival.error, arrival.status) {
        (Some(error), _) => Some(format!("The page did not load ({error}).")),
        (_, Some(status @ 400..)) => Some(format!("The page answered with the status {status}.")),
        _ => None,
    }
}
