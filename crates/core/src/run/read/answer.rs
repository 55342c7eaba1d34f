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
    decision::Operation,
    trace::Event,
};

/// The most links, records and searches that one question may try.
const TRIES: u32 = 10;
const MOST_PAGES: u32 = 200;
/// After this many pages, a record that is named in full is taken to be the only one, or else is searched for.
pub(super) const PAGES_FOR_A_NAME: u32 = 5;

/// What lasts through the whole search.
pub(super) struct Hunt {
    pub question: Question,
    pub tries: u32,
    /// Only the page of the last look is read.
    stays: bool,
    pub followed: Vec<String>,
    pub has_searched: bool,
    /// Words that a model has matched with columns, and the lists that it was asked about.
    aliases: Vec<(Span, String)>,
    asked_about: Vec<String>,
    /// The best account so far of why there is no answer.
    pub doubt: Option<String>,
    left: Vec<usize>,
}

/// What the way to a page has established.
#[derive(Clone)]
pub(super) struct Footing {
    pub settled: Settled,
    /// The parts of the address that the settled words depend on.
    pub marks: Vec<String>,
    /// The page is that of the record in question.
    pub on_record: bool,
    /// A search has narrowed the list in some unknown way, so it cannot be counted.
    pub searched: bool,
    pub reach: Reach,
}

/// How a page was reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Start,
    /// By a link or a search that the question's words name.
    Led,
    /// On a guess, which is not followed any further.
    Guessed,
}

/// A list as far as it has been read.
pub(super) struct Read {
    pub table: Table,
    subject: Vec<String>,
    pub walk: Walk,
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

    /// The list that accounts for the most words, and for how many. If none accounts for any, it is the main one.
    fn relevant_list(&self, question: &Question, settled: &[bool]) -> Option<(&List, usize)> {
        let document = &self.reading.document;
        let score = |list: &List| {
            let mut table = Table::default();
            let picks = table.take_columns(list);
            let sample: Vec<usize> = (0..list.rows.len().min(2_000)).collect();
            table.add(list, &sample, &picks, 0).ok()?;
            let subject = fields::subject_of(list, document);
            let words = query::relevance(question, settled, &Scene { table: &table, subject: &subject, aliases: &[] });
            let is_main = document.main_list().is_some_and(|main| main.shape == list.shape);
            (words > 0 || is_main).then(|| (list.weight() * 6f64.powi(words as i32), words))
        };
        let lists = document.lists.iter().filter(|list| !list.aside && list.properties().is_none());
        let scored = lists.filter_map(|list| score(list).map(|(score, words)| (score, list, words)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, list, words)| (list, words))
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
            && !hunt.stays
            && footing.reach != Reach::Guessed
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
        if hunt.stays {
            let screen = &self.view.screen;
            let is_partial = read.walk.has_next()
                || read.walk.began_late
                || screen.scroll.down
                || ways::closed_view(&hunt.question, screen).is_some();
            return Ok(match finding {
                Finding::Answer { answer, named } if named || !is_partial => Some(answer),
                _ => None,
            });
        }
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
                Finding::Unknown(_) if is_long && footing.reach == Reach::Guessed => return Ok(None),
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
            stays: false,
            followed: Vec::new(),
            has_searched: false,
            aliases: Vec::new(),
            asked_about: Vec::new(),
            doubt: None,
            left: Vec::new(),
        }
    }

    pub fn gives_up(&mut self, doubt: String) -> Option<Answer> {
        self.doubt = Some(doubt);
        None
    }

    pub fn excuse(&self) -> String {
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
