//! Extracting a list: which one, which column each field is, and then its pages.

use super::{
    super::{
        ending::{Ending, Step},
        session::Session,
    },
    rows_read,
    walk::{Onward, failure_of},
};
use crate::{
    data::{
        Extraction, Field, List, Pages,
        fields::{self, Fit, Miss},
        table::Table,
    },
    limits,
};

/// The column of each field, by its key. It is made once, and again only for a page with other columns.
struct Layout {
    keys: Vec<String>,
    /// Every row of the first page had a value for the field.
    full: Vec<bool>,
    /// All the columns that any page had.
    seen: Vec<String>,
}

impl Session {
    pub(super) async fn extract(&mut self, extraction: &Extraction) -> Step<Ending> {
        self.read_document("next more", "").await?;
        if let Some(failure) = self.outcome.arrival.as_ref().and_then(failure_of) {
            return Err(Ending::escalate(format!("{failure} Check the address, and whether it needs a sign-in.")));
        }
        let Some(list) = fields::choose_list(&self.reading.document, &extraction.fields).cloned() else {
            return Err(Ending::escalate("The screen shows no table or list. Give a goal that leads to one."));
        };
        if fields::is_headings(&list, &extraction.fields) {
            return Err(Ending::escalate("The list shows only its headings. Give a goal that waits for its rows."));
        }
        let (wanted, columns): (Vec<Field>, Vec<usize>) = match &extraction.fields[..] {
            [] => fields::own_fields(&list).into_iter().unzip(),
            given => (given.to_vec(), self.map_fields(given, &list).await?),
        };
        let mut layout = Layout {
            keys: columns.iter().map(|&at| list.columns[at].key.clone()).collect(),
            full: columns.iter().map(|&at| list.columns[at].filled().count() == list.rows.len()).collect(),
            seen: list.columns.iter().map(|column| column.key.clone()).collect(),
        };
        self.reading.rows = Some((Table::default(), wanted.clone()));

        let most = if let Pages::First(count) = extraction.pages { count } else { limits::PAGES };
        let (mut walk, mut next) = self.begin_walk(&list.shape, "").await?;
        let has_more = loop {
            match next.unwrap_or(Onward::End) {
                Onward::Rows(list, fresh) => {
                    let picks = self.picks(&mut layout, &wanted, &list).await?;
                    if self
                        .reading
                        .rows
                        .as_mut()
                        .is_some_and(|(table, _)| table.add(&list, &fresh, &picks, walk.turns).is_err())
                    {
                        return Err(Ending::escalate(
                            "The list is past the limit of 100,000 rows or 64 MB. Filter it first.",
                        ));
                    }
                }
                Onward::Cut(why) => return Err(Ending::escalate(why)),
                Onward::More if extraction.pages == Pages::All => {
                    return Err(Ending::escalate("The list is past the limit of 1,000 pages. Filter it first."));
                }
                Onward::More => break true,
                Onward::End => break false,
            }
            next = Some(self.walk_on(&mut walk, most).await?);
        };
        let count = self.reading.rows.as_ref().map_or(0, |(table, _)| table.len());
        let pages = if walk.pages > 1 { format!(" from {} pages", walk.pages) } else { String::new() };
        let more = if has_more { " The list may go on: ask for all pages to read the rest." } else { "" };
        Ok(self.ends_read(format!("{}{pages}.{more}", rows_read(count))))
    }

    /// The column of each field. Words settle what they can, and a model, if there is one, is asked the rest at once.
    async fn map_fields(&mut self, wanted: &[Field], list: &List) -> Step<Vec<usize>> {
        let subject = fields::subject_of(list, &self.reading.document);
        let mut found: Vec<_> = wanted.iter().map(|field| fields::column_for(field, list, &subject)).collect();
        // Two columns that a name fits equally stay ambiguous, whoever is asked.
        let is_open = |found: &Result<(usize, Fit), Miss>| {
            matches!(found, Err(Miss::Absent) | Ok((_, Fit::Box | Fit::Look | Fit::CodeSynonym | Fit::Head)))
        };
        let open: Vec<usize> = (0..wanted.len()).filter(|&at| is_open(&found[at])).collect();
        if self.has_model() && !open.is_empty() {
            let asked: Vec<&Field> = open.iter().map(|&at| &wanted[at]).collect();
            for (at, column) in open.into_iter().zip(self.ask_for_columns(&asked, list).await?) {
                found[at] = column.map(|column| (column, Fit::Synonym)).ok_or(Miss::Absent);
            }
        }
        let describe = |columns: &mut dyn Iterator<Item = usize>| {
            columns.take(30).map(|at| fields::describe(&list.columns[at])).collect::<Vec<_>>().join(", ")
        };
        let column = |(found, Field { name, kind }): (Result<(usize, Fit), Miss>, &Field)| match found {
            Ok((at, _)) => Ok(at),
            Err(Miss::Ambiguous(tied)) => Err(Ending::error(format!(
                "The field \"{name}\" is ambiguous. It could be {}. Name it as one of them.",
                describe(&mut tied.into_iter())
            ))),
            Err(Miss::Absent) => Err(Ending::escalate(format!(
                "No column holds the {} \"{name}\". The list has {}. Name the field as one of them.",
                kind.word(),
                describe(&mut (0..list.columns.len()))
            ))),
        };
        found.into_iter().zip(wanted).map(column).collect()
    }

    pub(super) async fn ask_for_columns(&mut self, wanted: &[&Field], list: &List) -> Step<Vec<Option<usize>>> {
        let (state, questions) =
            fields::questions(wanted, list, &self.view.screen.title, self.setup.task.jev.max_options);
        let began = self.link.now();
        let reply = self.post(&state, &questions).await?;
        self.outcome.timing.decide_ms += self.link.now() - began;
        let chosen = |field: &&Field| {
            fields::chosen(&reply["answers"][format!("column_for_{}", field.name)], 'c', list.columns.len())
        };
        Ok(wanted.iter().map(chosen).collect())
    }

    /// For each field, its column on this page.
    async fn picks(&mut self, layout: &mut Layout, wanted: &[Field], list: &List) -> Step<Vec<Option<usize>>> {
        let mut picks: Vec<_> =
            layout.keys.iter().map(|key| list.columns.iter().position(|column| column.key == *key)).collect();
        let new: Vec<usize> =
            (0..list.columns.len()).filter(|&at| !layout.seen.contains(&list.columns[at].key)).collect();
        layout.seen.extend(new.iter().map(|&at| list.columns[at].key.clone()));
        // With no new column in its place, a missing one only means that no card on this page has the value.
        for at in (0..wanted.len()).filter(|_| !new.is_empty()) {
            if picks[at].is_some() {
                continue;
            }
            picks[at] = match layout.full[at] {
                true => self.map_fields(&wanted[at..=at], list).await?.first().copied(),
                false => fields::column_for(&wanted[at], list, &[])
                    .ok()
                    .map(|(column, _)| column)
                    .filter(|column| new.contains(column)),
            };
            if let Some(column) = picks[at] {
                layout.keys[at].clone_from(&list.columns[column].key);
            }
        }
        Ok(picks)
    }
}
