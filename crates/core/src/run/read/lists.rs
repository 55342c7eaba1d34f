//! Answering from a list, with as many of its pages as the question needs.

use super::{
    super::{
        ending::{Ending, Step},
        session::Session,
    },
    hunt::{Footing, Hunt, Reach},
    walk::{Onward, Walk},
};
use crate::{
    data::{
        Answer, List,
        ask::{
            Question,
            query::{self, Finding, Scene},
            ways,
        },
        fields,
        table::Table,
        trail::Move,
        words,
    },
    decision::Operation,
};

const MOST_PAGES: u32 = 200;
/// After this many pages, a record that is named in full is taken to be the only one, or else is searched for.
pub(super) const PAGES_FOR_A_NAME: u32 = 5;

/// A list as far as it has been read.
pub(super) struct Read {
    pub table: Table,
    pub subject: Vec<String>,
    pub walk: Walk,
    pub whole: bool,
}

impl Session {
    /// The list that accounts for the most words, and for how many. If none accounts for any, it is the main one.
    pub(super) fn relevant_list(&self, question: &Question, settled: &[bool]) -> Option<(&List, usize)> {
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

    pub(super) async fn begin_reading(
        &mut self,
        hunt: &mut Hunt,
        footing: &Footing,
        list: &List,
    ) -> Step<(Read, Finding)> {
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
    pub(super) async fn read_on(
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
