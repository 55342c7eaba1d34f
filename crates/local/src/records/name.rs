//! A name from the goal, and how it compares with a text on the screen.

use crate::{
    goal::Goal,
    language::{Act, Cue, Relation, Shape, Text, Word, likeness},
};

/// What the goal calls a record, a field or a value.
#[derive(Debug, Clone, Default)]
pub struct Name {
    /// As it was written, without quotation marks.
    pub text: String,
    /// Without punctuation.
    pub words: Vec<Word>,
    /// The positions of its words in the goal.
    pub ids: Vec<usize>,
}

/// How much of a name a text holds, and how much of the text that is. Both are from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub struct Fit {
    pub recall: f32,
    pub precision: f32,
}

impl Fit {
    pub fn is_full(self) -> bool {
        self.recall > 0.99
    }

    pub fn is_exact(self) -> bool {
        self.is_full() && self.precision > 0.99
    }
}

impl Name {
    /// The words from the first of `ids` to the last, without a leading article.
    pub fn of(goal: &Goal, ids: &[usize]) -> Self {
        let is_article = |id: &&usize| goal.word(**id).has(Cue::The) || goal.word(**id).has(Cue::Any);
        let (Some(&first), Some(&last)) = (ids.iter().find(|id| !is_article(id)), ids.last()) else {
            return Self::default();
        };
        let ids: Vec<usize> = (first..=last).collect();
        let quote = goal.word(first).quote.clone().filter(|quote| goal.word(last).quote.as_ref() == Some(quote));
        let text = quote.map_or(goal.text.excerpt(&ids), |quote| &goal.text.source[quote]).to_owned();
        let words = ids.iter().map(|&id| goal.word(id)).filter(|word| !word.is_mark()).cloned().collect();
        Self { text, words, ids }
    }

    /// A name that the goal implies and does not spell.
    pub fn implied(text: &str) -> Self {
        Self { text: text.to_owned(), words: Text::new(text).words, ids: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.text.is_empty()
    }

    pub fn means(&self, concept: &str) -> bool {
        self.words.iter().any(|word| word.means(concept))
    }

    pub fn is_quoted(&self) -> bool {
        self.words.first().is_some_and(|word| word.quote.is_some())
    }

    /// Whether it reads as a piece of the goal's own sentence, which the grammar has failed to divide.
    pub fn is_undivided(&self, goal: &Goal) -> bool {
        let has = |test: fn(&Word) -> bool| self.words.iter().any(|word| !word.proper && test(word));
        let has_clause = has(|word| word.means("auxiliary") || word.means("such") || word.text == "that");
        let has_grammar = has(|word| word.has(Cue::The) || word.means("both") || word.means("question"));
        let earlier = &goal.text.words[..self.ids.first().copied().unwrap_or_default()];
        let marker = earlier.iter().rfind(|word| !word.has(Cue::The) && !word.has(Cue::Any));
        let is_undivided = match marker.map(|word| (word, word.link())) {
            Some((_, Some(Relation::To | Relation::As | Relation::Named))) => false,
            Some((word, _)) if word.text == ":" => false,
            // What is searched for may be a title in small letters.
            Some((word, link)) if link == Some(Relation::For) || word.verb() == Some(Act::Search) => {
                has_clause
                    || self.words.windows(2).any(|two| two[0].link() == Some(Relation::By) && two[1].has(Cue::The))
            }
            _ => has_clause || has_grammar,
        };
        is_undivided && self.words.len() > 2 && !self.is_quoted() && !self.words[0].proper
    }

    pub fn is_specific(&self) -> bool {
        self.words.iter().any(Word::is_specific)
    }

    /// The name without some of its words.
    pub fn without(&self, is_left_out: impl Fn(&Word) -> bool) -> Self {
        Self { words: self.words.iter().filter(|word| !is_left_out(word)).cloned().collect(), ..self.clone() }
    }

    /// The noun that its other words describe.
    pub fn head(&self) -> Option<&Word> {
        self.telling().last()
    }

    /// The words that say something.
    pub fn telling(&self) -> impl Iterator<Item = &Word> {
        let are_all_slight = self.words.iter().all(|word| word.weight() == 0.0);
        self.words.iter().filter(move |word| are_all_slight || word.weight() > 0.0)
    }

    /// Compares by words in any order, with their other forms and synonyms. Counts and brackets are left out.
    pub fn fit(&self, text: &Text) -> Fit {
        self.fit_beside(text, &|_| false)
    }

    /// As `fit`, where the name's words that are `known` from elsewhere need not be in the text.
    pub fn fit_beside(&self, text: &Text, known: &dyn Fn(&Word) -> bool) -> Fit {
        let weight = |word: &Word| word.weight().max(0.1);
        let (mut found, mut total) = (0.0, 0.0);
        for word in self.telling() {
            let is_there = has_word(text, word);
            found += if is_there { weight(word) } else { 0.0 };
            total += if is_there || !known(word) { weight(word) } else { 0.0 };
        }
        if found == 0.0 {
            return Fit::default();
        }
        let is_said = |word: &&Word| self.words.iter().any(|own| likeness(own, word) > 0.0);
        let said = text.words.iter().filter(|word| !word.is_mark()).filter(is_said).count() as f32;
        let is_extra = |word: &&Word| !is_said(word) && word.weight() > 0.0 && word.shape != Shape::Number;
        let extra = outside_brackets(&text.words).into_iter().filter(is_extra).count() as f32;
        Fit { recall: found / total, precision: said / (said + extra) }
    }

    /// "User name" may be shortened to "Name", but "Office name" is another thing.
    pub fn is_displaced_in(&self, label: &Text) -> bool {
        let ([first, last], [other, head, marks @ ..]) = (&self.words[..], &label.words[..]) else { return false };
        first.unit.len() == 2
            && head.stem == last.stem
            && marks.iter().all(Word::is_mark)
            && other.weight() > 0.0
            && !self.fit(label).is_full()
    }

    /// "Default wiki branch" is another thing than the default branch.
    pub fn is_interrupted_in(&self, label: &Text) -> bool {
        let is_said = |word: &&Word| self.telling().any(|own| likeness(own, word) > 0.0);
        let words: Vec<&Word> =
            label.words.iter().filter(|word| word.weight() > 0.0 && !word.is_mark() && !word.is_slight()).collect();
        let span = words.iter().position(is_said).zip(words.iter().rposition(is_said));
        self.telling().count() > 1
            && words.len() <= 4
            && span.is_some_and(|(first, last)| !words[first..last].iter().all(is_said))
    }

    /// Whether the text is this name and no more, but for an article or a remark in brackets.
    pub fn equals(&self, text: &Text) -> bool {
        let same = |words: &[&Word]| {
            let articles = words.iter().take_while(|word| word.has(Cue::The) || word.has(Cue::Any)).count();
            [words, &words[articles..]].iter().any(|words| {
                words.len() == self.words.len() && words.iter().zip(&self.words).all(|(a, b)| a.text == b.text)
            })
        };
        !self.words.is_empty()
            && text.words.len() >= self.words.len()
            && (same(&text.words.iter().filter(|word| !word.is_mark()).collect::<Vec<_>>())
                || same(&outside_brackets(&text.words)))
    }

    /// As `equals`, for a menu's entry that may end in a count of what it holds.
    pub fn equals_counted(&self, text: &Text) -> bool {
        let counted = text.words.split_last().filter(|(last, _)| last.shape == Shape::Number && !last.glued);
        let is_it = |(_, words): (_, &[Word])| self.equals(&Text { source: String::new(), words: words.to_vec() });
        self.equals(text) || counted.is_some_and(is_it)
    }

    /// The positions in `text` of the first and last word of each place where the name stands word for word.
    fn runs(&self, text: &Text) -> Vec<(usize, usize)> {
        let Some(first) = self.words.first() else { return Vec::new() };
        let starts = (0..text.words.len()).filter(|&at| text.words[at].text == first.text);
        let run = |start: usize| {
            let mut places = (start..text.words.len()).filter(|&at| !text.words[at].is_mark());
            let mut end = start;
            for word in &self.words {
                end = places.next().filter(|&at| text.words[at].text == word.text)?;
            }
            Some((start, end))
        };
        starts.filter_map(run).collect()
    }

    /// Whether it stands in the text, and not as a piece of an identifier such as `A-17` or `tom@example.com`.
    pub fn stands_in(&self, text: &Text) -> bool {
        self.runs(text).into_iter().any(|run| is_detached(text, run))
    }

    /// Whether it stands in a title as a name of its own: "Dune" does in "Edit Dune", and not in "Dune Messiah".
    pub fn heads(&self, text: &Text) -> bool {
        let is_frame = |word: &Word| word.is_mark() || word.means("record") || word.means("edit") || word.is_kind();
        self.runs(text).into_iter().any(|(first, last)| {
            let before = first.checked_sub(1).map(|at| &text.words[at]);
            is_detached(text, (first, last))
                && before.is_none_or(|word| is_frame(word) || word.has(Cue::The) || word.verb().is_some())
                && text.words.get(last + 1).is_none_or(is_frame)
        })
    }
}

pub fn is_plural(word: &Word) -> bool {
    word.shape == Shape::Letters && word.text.ends_with('s') && word.text != word.stem
}

pub fn has_word(text: &Text, word: &Word) -> bool {
    text.words.iter().any(|other| likeness(word, other) > 0.0)
}

fn is_detached(text: &Text, (first, last): (usize, usize)) -> bool {
    let words = &text.words;
    let joins = |mark: usize| {
        ["-", "_", ".", "@"].contains(&words[mark].text.as_str())
            && words[mark].glued
            && words.get(mark + 1).is_some_and(|next| next.glued && !next.is_mark())
    };
    !(first > 0 && joins(first - 1) || last + 1 < words.len() && joins(last + 1))
}

fn outside_brackets(words: &[Word]) -> Vec<&Word> {
    let mut inside = false;
    let keeps = |word: &&Word| {
        inside = (inside || word.text == "(" || word.text == "[") && word.text != ")" && word.text != "]";
        !inside && !word.is_mark()
    };
    words.iter().filter(keeps).collect()
}
