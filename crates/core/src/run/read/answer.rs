//! Finding a question's answer: on this page, in the rest of its list, or a few links away.

use futures::{FutureExt, future::LocalBoxFuture};

use super::{
    super::{
        Status,
        ending::{Ending, Step},
        session::Session,
    },
    hunt::{Footing, Hunt, Reach},
    walk::failure_of,
};
use crate::{
    data::{
        Answer,
        ask::{facts::Page, query::Finding, ways},
        words,
    },
    trace::Event,
};

/// The most links, records and searches that one question may try.
const TRIES: u32 = 10;

impl Session {
    pub(super) async fn answer(&mut self, question: &str) -> Step<Ending> {
        let mut hunt = Hunt::new(question, TRIES);
        let mut found = self.hunt(&mut hunt).await?;
        if found.is_none() && self.progress.stage == 0 && (self.has_guide() || self.replay.is_some()) {
            self.reading.looks_only = true;
            let guided = self.carry_out_stage(question.to_owned(), false).await;
            self.reading.looks_only = false;
            match guided {
                Ok(_) => found = self.hunt(&mut Hunt::new(question, TRIES)).await?,
                Err(Ending { status: Status::Escalate | Status::MaxSteps, .. }) => {}
                Err(ending) => return Err(ending),
            }
        }
        let Some(answer) = found else { return Err(Ending::escalate(hunt.excuse())) };
        let message = format!("The answer is: {}", answer.text);
        self.record(Event::Answer { step: self.step(), answer: answer.clone() });
        self.progress.answer = Some(answer);
        Ok(self.ends_read(message))
    }

    /// The caller's checks say when the goal is reached. The answer is added if the page then shows it.
    pub(super) async fn answer_with_checks(&mut self, question: &str) -> Step<Ending> {
        let ending = match self.carry_out_stage(question.to_owned(), true).await {
            Err(Ending { status: Status::Escalate, .. }) if !self.has_guide() => {
                self.answer(question).await?;
                let doubt = "An answer was found, but your check did not pass.";
                return if self.checks_pass().await? {
                    Ok(Ending::new(Status::Done, "An answer was found, and your check passed."))
                } else {
                    Err(Ending::escalate(doubt))
                };
            }
            ending => ending?,
        };
        self.progress.answer = self.answer_in_view(question).await;
        Ok(ending)
    }

    /// The answer, if the page gives it with no step and no question to a model.
    pub(super) async fn answer_in_view(&mut self, question: &str) -> Option<Answer> {
        let found = self.hunt(&mut Hunt { stays: true, ..Hunt::new(question, 0) }).await;
        self.reading.look = None;
        found.ok().flatten()
    }

    async fn hunt(&mut self, hunt: &mut Hunt) -> Step<Option<Answer>> {
        self.read_document(&format!("next more closed settings {}", hunt.question.text), "").await?;
        let settled = hunt.question.settled_at_start();
        let is_about_this = settled.contains(&true);
        let marks =
            self.view.screen.place.split(['?', '#']).take(usize::from(is_about_this)).map(str::to_owned).collect();
        self.seek(hunt, Footing { settled, marks, on_record: is_about_this, searched: false, reach: Reach::Start })
            .await
    }

    /// Searches from the page of the last look.
    pub(super) fn seek<'a>(
        &'a mut self,
        hunt: &'a mut Hunt,
        footing: Footing,
    ) -> LocalBoxFuture<'a, Step<Option<Answer>>> {
        async move {
            if let Some(failure) = self.outcome.arrival.as_ref().and_then(failure_of) {
                hunt.doubt.get_or_insert(failure);
                return Ok(None);
            }
            let question = &hunt.question;
            let (list, known) =
                self.relevant_list(question, &footing.settled).map(|(list, known)| (list.clone(), known)).unzip();
            let is_lost = known.is_none_or(|known| known == 0);
            let page = Page { document: &self.reading.document, screen: &self.view.screen };
            // On a page of records, a labelled value belongs to a filter or to one record of many.
            let is_about_page = footing.on_record
                || page.is_named_in(question, &footing.settled)
                || list.as_ref().is_none_or(|list| !list.table && list.rows.len() < 3);
            let is_filtered = question.counts()
                && !footing.on_record
                && footing.settled.contains(&true)
                && self.view.screen.place.contains('?');
            if is_about_page || (question.counts() && list.is_none()) {
                match page.answer(question, &footing.settled) {
                    // A filter that leaves no list has left no rows. Any other figure there is about something else.
                    Ok(answer) if is_filtered && answer.text != "0" => {}
                    Ok(answer) => return Ok(Some(answer)),
                    Err(Some(doubt)) if footing.on_record => return Ok(hunt.gives_up(doubt)),
                    Err(doubt) => hunt.doubt = doubt.or(hunt.doubt.take()),
                }
            }
            // A page about one thing may have lists too, which lack what its labelled values have.
            let is_plain =
                !is_about_page && !hunt.question.counts() && !hunt.question.names_something(&footing.settled);
            let labelled = is_plain.then(|| page.answer(&hunt.question, &footing.settled).ok()).flatten();
            let is_guess = footing.reach == Reach::Guessed;
            let mut left = hunt.question.left(&footing.settled);
            let mut read = None;
            if let Some(list) = list.as_ref().filter(|_| !(is_guess && is_lost)) {
                let (first, finding) = self.begin_reading(hunt, &footing, list).await?;
                left = if let Finding::Unknown(left) = &finding { left.clone() } else { Vec::new() };
                read = Some((first, finding));
            }
            let is_answered = matches!(read, Some((_, Finding::Answer { .. })));
            if labelled.is_some() && !is_answered {
                return Ok(labelled);
            }
            if is_guess || hunt.stays {
                let Some((mut read, finding)) = read else { return Ok(None) };
                return self.read_on(hunt, &footing, &mut read, finding).await;
            }
            if left.len() < hunt.left.len() || hunt.left.is_empty() {
                hunt.left.clone_from(&left);
            }
            // Where the list is of the right kind and only a name is missing, its further pages come before links.
            let lacks_only_name = list.as_ref().is_some_and(|list| list.paging.next.is_some())
                && left.iter().all(|&at| hunt.question.is_name(at));
            let place = self.view.screen.place.clone();
            let mut ways = ways::ways(&hunt.question, &left, &self.view.screen);
            let is_stuck = ways.is_empty() && is_lost && footing.reach == Reach::Start && !footing.on_record;
            if let Some(menu) = ways::menu_with_list(&hunt.question, &left, &self.view.screen).filter(|_| is_stuck) {
                self.visit(hunt, menu).await?;
                ways = ways::ways(&hunt.question, &left, &self.view.screen);
            }
            if footing.reach == Reach::Led && !is_answered {
                ways.extend(ways::to_records(&self.view.screen));
            }
            if !lacks_only_name && let Some(answer) = self.follow(hunt, &footing, std::mem::take(&mut ways)).await? {
                return Ok(Some(answer));
            }
            if self.view.screen.place != place {
                return Ok(None);
            }
            let mut is_whole = false;
            if let Some((mut read, finding)) = read {
                if let Some(answer) = self.read_on(hunt, &footing, &mut read, finding).await? {
                    return Ok(Some(answer));
                }
                is_whole = read.whole && left.len() < hunt.question.left(&footing.settled).len();
            }
            if let Some(answer) = self.follow(hunt, &footing, ways).await? {
                return Ok(Some(answer));
            }
            if is_about_page
                && self.view.screen.place == place
                && let Some(answer) = self.ask_model_for_value(hunt).await?
            {
                return Ok(Some(answer));
            }
            if footing.on_record {
                return Ok(None);
            }
            if !is_whole && let Some(answer) = self.search(hunt, &footing, &left, is_lost).await? {
                return Ok(Some(answer));
            }
            // Only a name makes sure that a value on some other page is the one that is meant.
            if footing.reach != Reach::Start || !hunt.question.names_something(&footing.settled) {
                return Ok(None);
            }
            let columns = list.iter().flat_map(|list| &list.columns);
            let headings: Vec<_> = columns.map(|column| words::stems(&column.name)).collect();
            let others = ways::other_lists(&hunt.question, &self.view.screen, &place, &headings, is_lost);
            let (doubt, left) = (hunt.doubt.clone(), hunt.left.clone());
            let found = self.follow(hunt, &footing, others).await?;
            (hunt.doubt, hunt.left) = (doubt, left);
            Ok(found)
        }
        .boxed_local()
    }
}
