//! Finding a question's answer: on this page, in the rest of its list, or a few links away.

use futures::{FutureExt, future::LocalBoxFuture};

use super::{
    super::{
        Status,
        ending::{Ending, Step},
        session::Session,
    },
    walk::{Onward, Walk, failure_of},
};
use crate::{
    data::{
        Answer, Field, Kind, List,
        ask::{
            Question, Settled, Span,
            facts::Page,
            query::{self, Finding, Scene},
            ways,
        },
        fields,
        table::Table,
        trail::Move,
        words,
    },
    decision::{Decision, Operation, TextChoice},
    screen::{Ability, Element},
    text::fold,
    trace::Event,
};

/// The most links, records and searches that one question may try.
const TRIES: u32 = 10;
const MOST_PAGES: u32 = 200;
/// After this many pages, a record that is named in full is taken to be the only one, or else is searched for.
const PAGES_FOR_A_NAME: u32 = 5;

/// What lasts through the whole search.
struct Hunt {
    question: Question,
    tries: u32,
    followed: Vec<String>,
    has_searched: bool,
    /// Words that a model has matched with columns, and the lists that it was asked about.
    aliases: Vec<(Span, String)>,
    asked_about: Vec<String>,
    /// The best account so far of why there is no answer.
    doubt: Option<String>,
    left: Vec<usize>,
}

/// What the way to a page has established.
#[derive(Clone)]
struct Footing {
    settled: Settled,
    /// The parts of the address that the settled words depend on.
    marks: Vec<String>,
    /// The page is that of the record in question.
    on_record: bool,
    /// A search has narrowed the list in some unknown way, so it cannot be counted.
    searched: bool,
}

/// A list as far as it has been read.
struct Read {
    table: Table,
    subject: Vec<String>,
    walk: Walk,
    whole: bool,
}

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
        let hunt = Hunt::new(question, 0);
        self.read_document(question, "").await?;
        let page = Page { document: &self.reading.document, screen: &self.view.screen };
        self.progress.answer = page.answer(&hunt.question, &hunt.question.settled_at_start()).ok();
        Ok(ending)
    }

    async fn hunt(&mut self, hunt: &mut Hunt) -> Step<Option<Answer>> {
        self.read_document(&format!("next more closed settings {}", hunt.question.text), "").await?;
        let settled = hunt.question.settled_at_start();
        let is_about_this = settled.contains(&true);
        let marks =
            self.view.screen.place.split(['?', '#']).take(usize::from(is_about_this)).map(str::to_owned).collect();
        self.seek(hunt, Footing { settled, marks, on_record: is_about_this, searched: false }).await
    }

    /// Searches from the page of the last look.
    fn seek<'a>(&'a mut self, hunt: &'a mut Hunt, footing: Footing) -> LocalBoxFuture<'a, Step<Option<Answer>>> {
        async move {
            if let Some(failure) = self.outcome.arrival.as_ref().and_then(failure_of) {
                hunt.doubt.get_or_insert(failure);
                return Ok(None);
            }
            let question = &hunt.question;
            let list = self.relevant_list(question, &footing.settled).cloned();
            let page = Page { document: &self.reading.document, screen: &self.view.screen };
            // On a page of records, a labelled value belongs to a filter or to one record of many.
            let is_about_page = footing.on_record
                || page.is_named_in(question, &footing.settled)
                || list.as_ref().is_none_or(|list| !list.table && list.rows.len() < 3);
            if is_about_page || (question.has("count") && list.is_none()) {
                match page.answer(question, &footing.settled) {
                    Ok(answer) => return Ok(Some(answer)),
                    Err(Some(doubt)) if footing.on_record => return Ok(hunt.gives_up(doubt)),
                    Err(doubt) => hunt.doubt = doubt.or(hunt.doubt.take()),
                }
            }
            let mut left = hunt.question.left(&footing.settled);
            let mut read = None;
            if let Some(list) = &list {
                let (first, finding) = self.begin_reading(hunt, &footing, list).await?;
                left = if let Finding::Unknown(left) = &finding { left.clone() } else { Vec::new() };
                read = Some((first, finding));
            }
            if left.len() < hunt.left.len() || hunt.left.is_empty() {
                hunt.left.clone_from(&left);
            }
            // Where the list is of the right kind and only a name is missing, its further pages come before links.
            let lacks_only_name = list.as_ref().is_some_and(|list| list.paging.next.is_some())
                && left.iter().all(|&at| hunt.question.is_name(at));
            let place = self.view.screen.place.clone();
            let mut ways = ways::ways(&hunt.question, &left, &self.view.screen);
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
            if is_whole || footing.on_record { Ok(None) } else { self.search(hunt, &footing, &left).await }
        }
        .boxed_local()
    }

    /// The list that accounts for the most words. If none accounts for any, it is the main one.
    fn relevant_list(&self, question: &Question, settled: &[bool]) -> Option<&List> {
        let document = &self.reading.document;
        let score = |list: &List| {
            let mut table = Table::default();
            let picks = table.take_columns(list);
            let sample: Vec<usize> = (0..list.rows.len().min(2_000)).collect();
            table.add(list, &sample, &picks, 0).ok()?;
            let subject = fields::subject_of(list, document);
            let words = query::relevance(question, settled, &Scene { table: &table, subject: &subject, aliases: &[] });
            let is_main = document.main_list().is_some_and(|main| main.shape == list.shape);
            (words > 0 || is_main).then(|| list.weight() * 6f64.powi(words as i32))
        };
        let scored = document.lists.iter().filter(|list| !list.aside).filter_map(|list| Some((score(list)?, list)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, list)| list)
    }

    async fn begin_reading(&mut self, hunt: &mut Hunt, footing: &Footing, list: &List) -> Step<(Read, Finding)> {
        let subject = fields::subject_of(list, &self.reading.document);
        let (walk, first) = self.begin_walk(&list.shape, &format!("closed {}", hunt.question.text)).await?;
        let mut read = Read { table: Table::default(), subject, walk, whole: false };
        read.table.take_columns(list);
        if let Some(Onward::Rows(list, fresh)) = first {
            read.add(&list, &fresh);
        }
        let mut finding = read.ask(hunt, footing);
        if let Finding::Unknown(_) | Finding::Open { .. } = finding
            && self.ask_model_for_column(hunt, footing, &read, list).await?
        {
            finding = read.ask(hunt, footing);
        }
        Ok((read, finding))
    }

    /// Reads as much of the list as the question needs, and answers from it or from a record's own page.
    async fn read_on(
        &mut self,
        hunt: &mut Hunt,
        footing: &Footing,
        read: &mut Read,
        mut finding: Finding,
    ) -> Step<Option<Answer>> {
        let mut has_closed = false;
        while !read.whole {
            let is_long = read.walk.pages >= PAGES_FOR_A_NAME;
            let can_search = !hunt.has_searched && ways::search_field(&self.view.screen).is_some();
            match &finding {
                Finding::Open { named: true, .. } => break,
                Finding::Answer { named: true, .. } if is_long || !read.walk.has_next() => break,
                Finding::Unknown(left) if is_long && can_search && hunt.question.name_in(left).is_some() => {
                    return Ok(None);
                }
                // A word that no value on so many pages has matched will not be matched later.
                Finding::Unknown(left) if is_long && hunt.question.name_in(left).is_none() => return Ok(None),
                _ => {}
            }
            match self.walk_on(&mut read.walk, MOST_PAGES).await? {
                Onward::Rows(list, fresh) if read.add(&list, &fresh) => {}
                Onward::End if has_closed => read.whole = true,
                Onward::End => (has_closed, read.whole) = (true, !self.add_closed(hunt, read).await?),
                _ if matches!(finding, Finding::Answer { named: true, .. }) => break,
                Onward::Cut(why) => return Ok(hunt.gives_up(why)),
                _ => return Ok(hunt.gives_up("the list is too long to be read whole".into())),
            }
            // Asking again after every page of a long list would take quadratic time.
            if read.whole || read.walk.pages <= PAGES_FOR_A_NAME || read.walk.pages.is_multiple_of(10) || has_closed {
                finding = read.ask(hunt, footing);
            }
        }
        let is_excerpt =
            read.subject.chunks(1).any(|stem| words::means("excerpt", stem) && !hunt.question.stems.contains(&stem[0]));
        let is_partial = read.walk.began_late || is_excerpt;
        match finding {
            Finding::Answer { answer, named } if named || !(is_partial || footing.searched) => Ok(Some(answer)),
            Finding::Open { row, column, settled, named } if named || !is_partial => {
                self.open_record(hunt, read, (row, column), settled).await
            }
            Finding::Answer { .. } | Finding::Open { .. } => {
                Ok(hunt.gives_up("the page shows only part of the list".into()))
            }
            Finding::Doubt(doubt) => Ok(hunt.gives_up(doubt)),
            Finding::Unknown(left) => {
                hunt.left = left;
                Ok(None)
            }
        }
    }

    /// A list of open records often has the closed ones behind a link. False if this one does not.
    async fn add_closed(&mut self, hunt: &Hunt, read: &mut Read) -> Step<bool> {
        let Some(link) = ways::closed_view(&hunt.question, &self.view.screen).map(|link| link.index) else {
            return Ok(false);
        };
        if !self.operate(Operation::Click, Some(link)).await? {
            return Err(Ending::escalate("No answer was found: the list's closed records could not be opened."));
        }
        self.read_document(&hunt.question.text, &read.walk.shape).await?;
        read.walk.turns += 1;
        match self.list_of(&read.walk).cloned().and_then(|list| read.walk.take_in(list, Move::Turned)) {
            Some(Onward::Rows(list, fresh)) => Ok(read.add(&list, &fresh)),
            _ => Ok(false),
        }
    }

    async fn open_record(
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
        let found = self.seek(hunt, Footing { settled, marks, on_record: true, searched: false }).await?;
        hunt.doubt.get_or_insert(format!("the page of \"{text}\" does not show what is asked"));
        Ok(found)
    }

    /// Clicks, and reads the page that it leads to. A click that the gate does not let through is a dead end.
    async fn visit(&mut self, hunt: &mut Hunt, target: u32) -> Step<bool> {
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
    async fn follow(&mut self, hunt: &mut Hunt, footing: &Footing, ways: Vec<ways::Way>) -> Step<Option<Answer>> {
        for way in ways {
            let (place, steps) = (self.view.screen.place.clone(), self.progress.steps);
            let key = format!("{} {}", way.label, way.link);
            let is_it = |element: &&Element| element.label == way.label && element.hints.href == way.link;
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
                },
            };
            let is_name = way.span.clone().any(|at| hunt.question.is_name(at));
            let is_filter = now.split('?').next() == place.split('?').next();
            // Under a record, a link such as "Details" or "History" leads to what is asked. It does not answer it.
            if !onward.on_record || hunt.question.has("count") {
                onward.settled[way.span].fill(true);
            }
            onward.on_record |= is_name && !is_filter;
            onward.searched &= is_filter;
            onward.marks.extend(ways::marks_of(&place, &now));
            if let Some(answer) = self.seek(hunt, onward).await? {
                return Ok(Some(answer));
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

    async fn search(&mut self, hunt: &mut Hunt, footing: &Footing, left: &[usize]) -> Step<Option<Answer>> {
        let name = hunt.question.name_in(left).filter(|_| !hunt.has_searched);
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
        self.seek(hunt, Footing { settled, marks: Vec::new(), on_record: false, searched: true }).await
    }

    /// Asks a model, once for each list, which column the question's unknown words mean.
    async fn ask_model_for_column(
        &mut self,
        hunt: &mut Hunt,
        footing: &Footing,
        read: &Read,
        list: &List,
    ) -> Step<bool> {
        let scene = Scene { table: &read.table, subject: &read.subject, aliases: &hunt.aliases };
        let unknown: Vec<usize> = query::unknown(&hunt.question, &footing.settled, &scene)
            .into_iter()
            .filter(|&at| !hunt.question.is_name(at))
            .collect();
        let span = unknown.first().zip(unknown.last()).map(|(first, last)| *first..last + 1);
        let Some(span) =
            span.filter(|span| span.len() <= 3 && self.has_model() && !hunt.asked_about.contains(&list.shape))
        else {
            return Ok(false);
        };
        hunt.asked_about.push(list.shape.clone());
        let field = Field { name: hunt.question.written(&span).to_owned(), kind: Kind::Text };
        let Some(&Some(column)) = self.ask_for_columns(&[&field], list).await?.first() else { return Ok(false) };
        hunt.aliases.push((span, list.columns[column].key.clone()));
        Ok(true)
    }

    /// Lets a model choose the answer among the page's values and sentences.
    async fn ask_model_for_value(&mut self, hunt: &Hunt) -> Step<Option<Answer>> {
        let page = Page { document: &self.reading.document, screen: &self.view.screen };
        let mut offers = if self.has_model() {
            page.offers(&hunt.question, self.setup.task.jev.max_options.min(120) - 1)
        } else {
            Vec::new()
        };
        if offers.is_empty() {
            return Ok(None);
        }
        let (state, questions) = page.questions(&hunt.question, &offers);
        let began = self.link.now();
        let reply = self.post(&state, &questions).await?;
        self.outcome.timing.decide_ms += self.link.now() - began;
        let source = fields::chosen(&reply["answers"]["answer"], 'v', offers.len()).map(|at| offers.swap_remove(at).1);
        Ok(source.map(|source| Answer { text: source.text.clone(), sources: vec![source] }))
    }
}

impl Read {
    /// False if the table is full.
    fn add(&mut self, list: &List, fresh: &[usize]) -> bool {
        let picks = self.table.take_columns(list);
        self.table.add(list, fresh, &picks, self.walk.turns).is_ok()
    }

    fn ask(&self, hunt: &Hunt, footing: &Footing) -> Finding {
        query::ask(
            &hunt.question,
            &footing.settled,
            &Scene { table: &self.table, subject: &self.subject, aliases: &hunt.aliases },
        )
    }
}

impl Hunt {
    fn new(question: &str, tries: u32) -> Self {
        let question = Question::new(question);
        Self {
            question,
            tries,
            followed: Vec::new(),
            has_searched: false,
            aliases: Vec::new(),
            asked_about: Vec::new(),
            doubt: None,
            left: Vec::new(),
        }
    }

    fn gives_up(&mut self, doubt: String) -> Option<Answer> {
        self.doubt = Some(doubt);
        None
    }

    fn excuse(&self) -> String {
        let unknown = self.left.first().zip(self.left.last()).map(|(first, last)| {
            format!("nothing that was read matches \"{}\"", self.question.written(&(*first..last + 1)))
        });
        let why = self.doubt.clone().or(unknown).unwrap_or_else(|| "the page does not show it".into());
        format!(
            "No answer was found: {}. Start on the page that shows it, or ask in that page's words.",
            why.trim_end_matches('.')
        )
    }
}
