//! Answers a question from a page about one thing: from its labelled values, or else from its text.

use serde_json::{Map, Value, json};

use super::{
    Question,
    conditions::{Doubt, is_nothing},
    prose,
};
use crate::{
    data::{
        Answer, Document, Pair, Source, date,
        fields::{self, Fit},
        number, value,
        words::{self, split, stems},
    },
    screen::Screen,
    text::clip,
};

/// A page as something that a question can be about.
pub struct Page<'a> {
    pub document: &'a Document,
    pub screen: &'a Screen,
}

impl Page<'_> {
    /// The headings that say what the whole page is about.
    fn main_headings(&self) -> impl Iterator<Item = &str> {
        let sections = || self.document.sections.iter().filter(|section| !section.aside && section.level > 0);
        let is_alone = move |level: u32| sections().filter(|section| section.level == level).count() == 1;
        let main = sections()
            .take(3)
            .enumerate()
            .filter(move |(at, section)| section.level == 1 || (section.level == 2 && (*at == 0 || is_alone(2))));
        main.map(|(_, section)| section.heading.as_str())
    }

    /// What the thing that the page shows is called, as words.
    fn names(&self) -> Vec<Vec<String>> {
        let is_naming = |pair: &&Pair| {
            pair.declared
                && ["same.title", "same.name", "same.id", "same.user"]
                    .iter()
                    .any(|group| words::means(group, &stems(&pair.label)))
        };
        let labelled = self
            .document
            .pairs
            .iter()
            .filter(is_naming)
            .filter(|pair| self.document.pairs.iter().filter(|other| other.label == pair.label).count() == 1);
        let title = self.screen.title.split(" - ").flat_map(|part| part.split(['|', '·', '–', '—'])).take(1);
        let texts = self.main_headings().chain(title).chain(labelled.map(|pair| pair.text.as_str()));
        let pieces = texts.flat_map(|text| [text].into_iter().chain(text.split(['#', ':'])));
        pieces.map(split).filter(|name| !name.is_empty()).collect()
    }

    /// The stems that say what kind of thing it shows: those of its title, main headings and address.
    pub fn kinds(&self) -> Vec<String> {
        let path = self.screen.place.splitn(4, '/').nth(3).unwrap_or_default();
        self.main_headings().chain([self.screen.title.as_str(), path]).flat_map(stems).collect()
    }

    /// The words that are accounted for once the page's own name is, and whether the question has that name.
    fn accounted(&self, question: &Question, settled: &[bool]) -> (Vec<bool>, bool) {
        let (names, mut taken, mut is_named) = (self.names(), settled.to_vec(), false);
        for span in question.spans(settled) {
            let is_name = span.clone().any(|at| question.is_name(at) || question.is_cjk(at)) || span.len() > 1;
            if is_name
                && !taken[span.clone()].contains(&true)
                && names.iter().any(|name| *name == question.words[span.clone()])
            {
                taken[span].fill(true);
                is_named = true;
            }
        }
        (taken, is_named)
    }

    /// Whether the question names the thing that the page shows.
    pub fn is_named_in(&self, question: &Question, settled: &[bool]) -> bool {
        self.accounted(question, settled).1
    }

    /// `Err(None)` when the page has nothing on the question.
    pub fn answer(&self, question: &Question, settled: &[bool]) -> Result<Answer, Option<Doubt>> {
        let (taken, _) = self.accounted(question, settled);
        match self.labelled(question, &taken) {
            Err(None) => self
                .own_title(question, &taken)
                .or_else(|| prose::answer(question, &taken, self.document, &self.kinds()))
                .ok_or(None),
            found => found,
        }
    }

    /// "What is this issue called?" is answered by the one top heading, if the page's title bears it out.
    fn own_title(&self, question: &Question, taken: &[bool]) -> Option<Answer> {
        let [asked] = question.left(taken)[..] else { return None };
        let mut tops = self.document.sections.iter().filter(|section| section.level == 1 && !section.aside);
        let top = tops.next().filter(|_| tops.next().is_none())?;
        let (said, title) = (split(&top.heading), split(&self.screen.title));
        let is_asked = words::means("same.title", &question.stems[asked..=asked]) && question.has("this");
        let is_name = said.first().is_some_and(|first| !words::is_word("action", first))
            && said.iter().all(|word| title.contains(word));
        let source = Source { place: top.place.clone(), path: "h1".into(), text: top.heading.clone() };
        (is_asked && is_name).then(|| Answer { text: top.heading.clone(), sources: vec![source] })
    }

    fn labelled(&self, question: &Question, taken: &[bool]) -> Result<Answer, Option<Doubt>> {
        let kinds = self.kinds();
        let counts = question.counts();
        let is_spare = |at: usize| {
            let is_kind = !question.is_name(at)
                && !question.is_plural(at)
                && (kinds.contains(&question.stems[at]) || words::means("record", &question.stems[at..=at]));
            is_kind
                || question.words[at] == "many"
                || words::is_word("plain", &question.words[at])
                || question.ends_with("when", at + 1)
        };
        let left = question.left(taken);
        let mut found: Vec<(Fit, bool, &Pair)> = Vec::new();
        for span in
            question.spans(taken).into_iter().filter(|span| span.len() <= 6 && left.iter().any(|at| span.contains(at)))
        {
            if !left.iter().all(|at| span.contains(at) || is_spare(*at)) {
                continue;
            }
            // A near name drops slight words, and a word that is dropped is not accounted for.
            let is_whole = |fit: &Fit| {
                *fit == Fit::Same
                    || !(question.filler[span.start] || question.filler[span.end - 1])
                    || (*fit == Fit::Synonym && words::synonyms(&question.stems[span.clone()]).next().is_some())
            };
            // "Who approved" is answered by "Approved by".
            let passive =
                question.ends_with("who", span.start).then(|| [&question.stems[span.clone()], &["by".into()]].concat());
            let is_only_kind = span.clone().all(is_spare);
            for pair in &self.document.pairs {
                let fit = fields::name_fit(&question.stems[span.clone()], &pair.label, &[]).filter(is_whole);
                let fit = fit.max(passive.as_ref().and_then(|passive| fields::name_fit(passive, &pair.label, &[])));
                let fit = fit.filter(|fit| {
                    (*fit >= Fit::Near
                        || pair.declared
                        || (*fit == Fit::Synonym && !words::is("says", &split(&pair.label))))
                        && (!is_only_kind || (*fit == Fit::Same && left.len() == 1))
                });
                found.extend(fit.map(|fit| (fit, pair.declared, pair)));
            }
        }
        if left.iter().all(|at| is_spare(*at)) && found.is_empty() {
            let group = [("how.much", "same.price"), ("where", "place"), ("when", "same.date")]
                .into_iter()
                .find(|(asks, _)| question.has(asks));
            let fitting = self
                .document
                .pairs
                .iter()
                .filter(|pair| group.is_some_and(|(_, group)| words::means(group, &stems(&pair.label))));
            found.extend(fitting.map(|pair| (Fit::Look, pair.declared, pair)));
        }
        let is_time = |pair: &Pair| pair.text.contains(|c: char| c.is_ascii_digit()) || !pair.exact.is_empty();
        found.retain(|(.., pair)| match () {
            _ if counts => number::parse(&pair.text, Some('.')).is_some(),
            _ if question.has("when") => is_time(pair) || pair.text.is_empty(),
            _ if question.has("who") => !date::looks_like(&pair.text) && pair.exact.is_empty(),
            _ => question.wants_yes_or_no() == value::flag(pair.cell()).is_some() || !question.wants_yes_or_no(),
        });
        let best = found.iter().map(|(fit, declared, _)| (*fit, *declared)).max().ok_or(None)?;
        let pairs: Vec<&Pair> =
            found.iter().filter(|(fit, declared, _)| (*fit, *declared) == best).map(|(.., pair)| *pair).collect();
        let pair = pairs[0];
        if pairs.iter().any(|other| other.text != pair.text || other.icon != pair.icon) {
            return Err(Some(format!("\"{}\" stands on the page several times, with different values", pair.label)));
        }
        let cell = pair.cell();
        let text = match value::flag(cell).filter(|_| cell.text.is_empty() || question.wants_yes_or_no()) {
            Some(set) => if set { "yes" } else { "no" }.to_owned(),
            None if cell.text.is_empty() || cell.is_missing() || is_nothing(cell.text) => {
                return Err(Some(format!("\"{}\" is empty there", pair.label)));
            }
            None if cell.text.contains(crate::screen::MASK) => {
                return Err(Some(format!("\"{}\" is hidden", pair.label)));
            }
            None => {
                let is_only_date =
                    cell.text.len() < 40 && question.has("when") || stems(&pair.label).contains(&"date".into());
                question.dated(
                    &cell.shown(),
                    date::parse(cell.text, None).or_else(|| date::parse(cell.exact, None)).filter(|_| is_only_date),
                )
            }
        };
        Ok(Answer {
            text,
            sources: vec![Source { place: pair.place.clone(), path: pair.path.clone(), text: cell.shown() }],
        })
    }

    /// The values and sentences among which a model may choose, those that share the most words with the question first.
    pub fn offers(&self, question: &Question, most: usize) -> Vec<(String, Source)> {
        let pairs = self.document.pairs.iter().filter(|pair| !pair.text.is_empty()).map(|pair| {
            let text = pair.cell().shown();
            (
                format!("{}: {}", pair.label, clip(&text, 200)),
                Source { place: pair.place.clone(), path: pair.path.clone(), text },
            )
        });
        let sentences = prose::sentences(self.document).map(|source| (clip(&source.text, 300), source));
        let mut offers: Vec<(String, Source)> = pairs.chain(sentences).take(5_000).collect();
        let wanted: Vec<&String> =
            question.left(&vec![false; question.len()]).into_iter().map(|at| &question.stems[at]).collect();
        offers.sort_by_cached_key(|(text, _)| {
            Some(stems(text)).map(|own| wanted.iter().filter(|stem| !own.contains(stem)).count())
        });
        offers.truncate(most);
        offers
    }

    /// The state and the one question with which a model chooses among the offers.
    pub fn questions(&self, question: &Question, offers: &[(String, Source)]) -> (Value, Value) {
        let options = offers.iter().enumerate().map(|(at, (text, _))| (format!("v{at}"), Value::from(text.as_str())));
        let criteria: Map<String, Value> =
            options.chain([("none".to_owned(), "No option states the answer".into())]).collect();
        let instructions = "Each option is a text of `page`. Which one states the answer to `question`, about the very thing that it names?";
        let state = json!({ "question": question.text, "page": { "url": self.screen.place, "title": self.screen.title, "headings": self.main_headings().collect::<Vec<_>>() } });
        (state, json!({ "answer": { "type": "choice", "instructions": instructions, "criteria": criteria } }))
    }
}
