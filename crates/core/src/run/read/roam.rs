//! The steps that a question takes away from a page: into a record, along a link, or through the site's search.

use super::{
    super::{
        Status,
        ending::{Ending, Step},
        session::Session,
    },
    hunt::{Footing, Hunt, Reach},
    lists::{PAGES_FOR_A_NAME, Read},
};
use crate::{
    address::is_address,
    data::{
        Answer, Source,
        ask::{Settled, facts::Page, ways},
        words,
    },
    decision::{Decision, Operation, TextChoice},
    screen::{Ability, Element},
    text::fold,
};

impl Session {
    pub(super) async fn open_record(
        &mut self,
        hunt: &mut Hunt,
        read: &Read,
        (row, column): (usize, usize),
        settled: Settled,
    ) -> Step<Option<Answer>> {
        let cell = read.table.columns[column].cell(row);
        let text = cell.shown();
        let find = |elements: &[Element]| {
            let is_it = |element: &&Element| {
                element.can(Ability::Click)
                    && (element.label == text || ways::may_open(element, &read.table.columns[column].name))
                    && if cell.link.is_empty() {
                        element.label == text && element.states.checked.is_none()
                    } else {
                        element.hints.href == cell.link
                    }
            };
            let found: Vec<&Element> = elements.iter().filter(is_it).collect();
            found
                .iter()
                .find(|element| element.label == text)
                .or(found.first())
                .filter(|_| found.len() == 1 || !cell.link.is_empty())
                .map(|element| element.index)
        };
        let turns_back = read.walk.turns - read.table.origins[row].turns;
        for _ in 0..turns_back.min(PAGES_FOR_A_NAME * 4) {
            self.operate(Operation::GoBack, None).await?;
            self.read_document(&text, "").await?;
        }
        if find(&self.view.screen.elements).is_none() {
            self.read_document(&text, "").await?;
        }
        let Some(target) = find(&self.view.screen.elements) else {
            return Ok(hunt.gives_up(format!("the list has \"{text}\", but not what is asked about it")));
        };
        let before = std::mem::take(&mut self.reading.document.pairs);
        let place = self.view.screen.place.clone();
        if !self.visit(hunt, target).await? {
            return Ok(None);
        }
        // A record that opens in a dialog or a pane leaves the list's own values on the page.
        if self.view.screen.place.split('?').next() == place.split('?').next() {
            self.reading.document.pairs.retain(|pair| {
                !before.iter().any(|old| (&old.label, &old.text, &old.path) == (&pair.label, &pair.text, &pair.path))
            });
        }
        self.reading.document.lists.retain(|list| list.shape != read.walk.shape || list.rows.len() == 1);
        let marks = ways::marks_of(&place, &self.view.screen.place);
        let found =
            self.seek(hunt, Footing { settled, marks, on_record: true, searched: false, reach: Reach::Led }).await?;
        hunt.doubt.get_or_insert(format!("the page of \"{text}\" does not show what is asked"));
        Ok(found)
    }

    /// Clicks, and reads the page that it leads to. A click that the gate does not let through is a dead end.
    pub(super) async fn visit(&mut self, hunt: &mut Hunt, target: u32) -> Step<bool> {
        let link = self.view.screen.element(target).map_or("", |element| &element.hints.href);
        if is_address(link) && !self.gate.scope().permits(link) {
            return Ok(false);
        }
        let click = Decision { operation: Some(Operation::Click), target: Some(target), ..Decision::default() };
        self.try_steps(hunt, vec![click]).await
    }

    async fn try_steps(&mut self, hunt: &mut Hunt, steps: Vec<Decision>) -> Step<bool> {
        let Some(tries) = hunt.tries.checked_sub(1) else { return Ok(false) };
        hunt.tries = tries;
        let shape = self.reading.document.main_list().map(|list| list.shape.clone()).unwrap_or_default();
        for step in steps {
            let taken = match self.step_to_read(step).await {
                Err(Ending { status: Status::Confirm | Status::Escalate, .. }) => false,
                taken => taken?,
            };
            self.read_document(&format!("next more closed {}", hunt.question.text), &shape).await?;
            if !taken {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tries each link, and comes back from those that lead to no answer.
    pub(super) async fn follow(
        &mut self,
        hunt: &mut Hunt,
        footing: &Footing,
        ways: Vec<ways::Way>,
    ) -> Step<Option<Answer>> {
        for way in ways {
            let (place, steps) = (self.view.screen.place.clone(), self.progress.steps);
            let key = format!("{} {}", way.label, way.link);
            let is_it =
                |element: &&Element| element.hints.href == way.link && (way.is_guess || element.label == way.label);
            let Some(target) = self
                .view
                .screen
                .elements
                .iter()
                .find(is_it)
                .filter(|_| !hunt.followed.contains(&key))
                .map(|link| link.index)
            else {
                continue;
            };
            // "This issue" means the first page, which a link that leads away from it cannot be about.
            if hunt.question.settled_at_start().contains(&true)
                && !way.link.is_empty()
                && !ways::keeps(&way.link, &footing.marks)
            {
                continue;
            }
            hunt.followed.push(key);
            let kinds = Page { document: &self.reading.document, screen: &self.view.screen }.kinds();
            let stated = way.stated_count(&hunt.question, &footing.settled, &kinds).map(|text| Answer {
                text,
                sources: vec![Source { place: place.clone(), path: "body".into(), text: way.label.clone() }],
            });
            if stated.as_ref().is_some_and(|stated| stated.text == "0") {
                return Ok(stated);
            }
            if !self.visit(hunt, target).await? {
                continue;
            }
            let now = self.view.screen.place.clone();
            let mut onward = match ways::keeps(&now, &footing.marks) {
                true => footing.clone(),
                false => Footing {
                    settled: vec![false; footing.settled.len()],
                    marks: Vec::new(),
                    on_record: false,
                    searched: false,
                    reach: Reach::Led,
                },
            };
            let is_name = way.span.clone().any(|at| hunt.question.is_name(at));
            let is_filter = now.split('?').next() == place.split('?').next();
            // Under a record, a link such as "Details" or "History" leads to what is asked. It does not answer it.
            if !onward.on_record || hunt.question.counts() {
                onward.settled[way.span].fill(true);
            }
            onward.on_record |= is_name && !is_filter;
            onward.searched &= is_filter;
            onward.marks.extend(ways::marks_of(&place, &now));
            onward.reach = if way.is_guess { Reach::Guessed } else { Reach::Led };
            match (self.seek(hunt, onward).await?, stated) {
                (Some(counted), Some(stated)) if counted.text != stated.text => {
                    hunt.doubt = Some(format!("\"{}\" leads to a list of {}", way.label, counted.text));
                    return Err(Ending::escalate(hunt.excuse()));
                }
                (None, None) => {}
                (counted, stated) => return Ok(counted.or(stated)),
            }
            for _ in steps..self.progress.steps {
                if self.view.screen.place == place || !self.view.screen.can_go_back {
                    break;
                }
                self.operate(Operation::GoBack, None).await?;
                self.read_document(&hunt.question.text, "").await?;
            }
            // A filter that leaves no trace in the address cannot be undone, and would falsify what follows.
            if now == place || self.view.screen.place != place {
                hunt.tries = 0;
                return Err(Ending::escalate(hunt.excuse()));
            }
        }
        Ok(None)
    }

    /// Searches for the name among the words `left`. On a page that knows none of the words, a single one will do.
    pub(super) async fn search(
        &mut self,
        hunt: &mut Hunt,
        footing: &Footing,
        left: &[usize],
        is_lost: bool,
    ) -> Step<Option<Answer>> {
        let has_extreme =
            words::groups("most.").chain(words::groups("least.")).any(|group| hunt.question.has(group.name));
        let word = left
            .first()
            .filter(|_| is_lost && !has_extreme && left.len() <= 2 && !hunt.question.counts())
            .map(|&at| at..at + 1);
        let name = hunt.question.name_in(left).or(word).filter(|_| !hunt.has_searched);
        let Some((name, field)) = name.zip(ways::search_field(&self.view.screen)) else { return Ok(None) };
        hunt.has_searched = true;
        let text = Some(TextChoice::Literal(hunt.question.written(&name).to_owned()));
        let fill =
            Decision { operation: Some(Operation::TypeText), target: Some(field.index), text, ..Decision::default() };
        let enter = Decision { operation: Some(Operation::PressKey), key: Some("Enter".into()), ..Decision::default() };
        if !self.try_steps(hunt, vec![fill, enter]).await? {
            return Ok(None);
        }
        // The page of results repeats the words that were sought, which does not make it a page about them.
        let sought = fold(hunt.question.written(&name));
        self.reading.document.pairs.retain(|pair| fold(&pair.text) != sought);
        let is_kept = ways::keeps(&self.view.screen.place, &footing.marks);
        let settled = footing.settled.iter().map(|&settled| settled && is_kept).collect();
        let footing = Footing { settled, marks: Vec::new(), on_record: false, searched: true, reach: Reach::Led };
        // A table of results shows its records' values. Cards only quote the pages that they lead to.
        let cards = self.reading.document.main_list().filter(|list| !list.table);
        let results = cards.map(|list| ways::results(list, &hunt.question.stems[name])).unwrap_or_default();
        match self.seek(hunt, footing.clone()).await? {
            None => self.follow(hunt, &footing, results).await,
            found => Ok(found),
        }
    }
}
