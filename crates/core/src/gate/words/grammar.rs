//! An order is wording that tells a page to do something. This tells one ("Delete history") from a noun, a view or a
//! refusal ("Purchase history", "Don't delete").

use super::{
    clause::{Clause, Hit},
    concept::{
        Concept::{self, *},
        Language,
    },
};
use crate::{gate::Class, text::is_cjk};

/// How readily a text is taken as an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// A link, a row or a title, which mostly names a place: the verb must stand where an order's verb does.
    Name,
    /// A button or a menu item: a plain verb counts anywhere.
    Button,
    /// A sentence on what is about to happen: any mention counts.
    Warning,
}

/// A longer clause is a sentence or a card, whose verbs are orders only where they lead.
const LABEL_WORDS: usize = 9;
/// A longer link that starts with "Share" or "Post" is a headline.
const NAME_WORDS: usize = 4;

impl Clause {
    /// The classes of what the clause orders.
    pub fn orders(&self, voice: Voice) -> Vec<Class> {
        let mut classes = Vec::new();
        for verb in &self.hits {
            let paired = self.paired(verb);
            if paired.is_empty() {
                let mention = match (verb.concept, voice) {
                    (About(class), Voice::Warning) => Some(class),
                    // "Really drop this table?" "Leave this page?" loses nothing unless it says so.
                    (Alone(Class::Delete), Voice::Warning) if self.asks && self.leads(verb) && !self.has(&[Leave]) => {
                        Some(Class::Delete)
                    }
                    _ => None,
                };
                let class = verb.concept.ordered().or(mention);
                classes.extend(class.filter(|&class| self.is_order(verb, voice) && !self.is_idle(verb, class, voice)));
            } else if self.is_order(verb, voice) {
                classes.extend(paired);
            }
        }
        classes
    }

    /// What the verb does with the objects beside it.
    fn paired(&self, verb: &Hit) -> Vec<Class> {
        let mut classes = Vec::new();
        for object in self.hits.iter().filter(|object| object.to <= verb.from || object.from >= verb.to) {
            let agrees = verb.language.borrows_from(object.language);
            let class = match (verb.concept, object.concept) {
                (Commit, About(class) | Either(class) | Command(class)) => Some(class),
                (verb, object) => verb.with(object),
            };
            classes.extend(class.filter(|_| agrees && self.is_object(object, verb)));
        }
        classes
    }

    /// "Change password" has an object; in "Close account menu" and "Add to group chat list" it only qualifies one.
    fn is_object(&self, object: &Hit, verb: &Hit) -> bool {
        let reach = if self.is_cjk(verb.from) { 6 } else { 3 };
        let (near, far) = (object.to.min(verb.to), object.from.max(verb.from));
        let qualifies = |other: &Hit| {
            let heads = other.from == object.to || (near <= other.from && other.to <= far);
            matches!(other.concept, Topic | Trivial) && heads && other.from != verb.from
        };
        far - near <= reach && (object.concept == Guard || !self.hits.iter().any(qualifies))
    }

    fn is_order(&self, verb: &Hit, voice: Voice) -> bool {
        let ambiguous = matches!(verb.concept, Either(_));
        if voice == Voice::Warning {
            let asked = self.find(Will).any(|will| will.to == verb.from);
            return !ambiguous || self.is_cjk(verb.from) || asked || self.leads(verb);
        }
        if self.is_disowned(verb) || self.names_topic(verb) {
            return false;
        }
        let loose = voice == Voice::Button && self.words() <= LABEL_WORDS;
        let brief = voice == Voice::Button || self.words() <= NAME_WORDS;
        match verb.language {
            Language::Ja | Language::Ko => self.closes(verb) && (loose || self.words() <= LABEL_WORDS),
            Language::Zh if ambiguous => !self.heads_topic(verb) && (loose || (brief && self.leads(verb))),
            Language::Zh => loose || self.leads(verb),
            _ if ambiguous => brief && self.leads(verb) && !self.heads_topic(verb),
            Language::De | Language::Nl | Language::Tr => loose || self.leads(verb) || verb.to == self.tokens.len(),
            // These give orders as nouns, which anywhere else in a label only name a subject.
            Language::Ar => self.leads(verb),
            Language::Fa | Language::Hu => {
                self.leads(verb) || (verb.to..self.tokens.len()).all(|at| self.is_only(at, &[Glue]))
            }
            _ => self.leads(verb) || (loose && (verb.concept.ordered().is_some() || verb.from == 1)),
        }
    }

    /// Whether the verb is negated, cancelled, only looked at, or reported as finished.
    fn is_disowned(&self, verb: &Hit) -> bool {
        let start = self.start_of(verb);
        self.hits.iter().any(|other| {
            let before = start <= other.from && other.to <= verb.from;
            let last = other.from >= verb.to && other.to == self.tokens.len();
            match other.concept {
                _ if matches!(verb.language, Language::Ja | Language::Ko) => false,
                // Chinese words of one character turn up inside others, so these count only first or beside the verb.
                Not | View if verb.language == Language::Zh => before && (other.from == start || other.to == verb.from),
                Not => before,
                View | Cancel => {
                    before
                        || (last && matches!(verb.language, Language::De | Language::Hu | Language::Nl | Language::Tr))
                }
                Outcome => before || (last && other.from == verb.to),
                _ => false,
            }
        })
    }

    /// Whether the verb starts its clause, apart from words such as "please", or follows an "and".
    fn leads(&self, verb: &Hit) -> bool {
        (self.start_of(verb)..verb.from).all(|at| self.is_only(at, &[Glue, Yes, Will]))
    }

    /// Where the verb's part of the clause begins.
    fn start_of(&self, verb: &Hit) -> usize {
        self.find(And).map(|and| and.to).filter(|&to| to <= verb.from).max().unwrap_or(0)
    }

    /// Japanese and Korean put an order's verb last. Before another noun, it only qualifies that noun.
    fn closes(&self, verb: &Hit) -> bool {
        let ends_at = |at| !self.is_cjk(at) || self.find(And).any(|and| and.from == at);
        let mut reached = vec![verb.to];
        for tail in self.find(Tail) {
            if reached.contains(&tail.from) {
                reached.push(tail.to);
            }
        }
        reached.into_iter().any(ends_at)
    }

    /// "Export options" names a place, though "Export history" and "Delete template" are orders.
    fn names_topic(&self, verb: &Hit) -> bool {
        let is_object = |topic: &Hit| self.find(Precious).any(|precious| precious.from == topic.from);
        let is_head = |topic: &&Hit| topic.from == verb.to && topic.to == self.tokens.len();
        matches!(verb.concept, Command(Class::Share | Class::Auth | Class::Install | Class::Payment))
            && self.find(Topic).filter(is_head).any(|topic| topic.language == verb.language && !is_object(topic))
    }

    /// Whether a word that may be a verb only describes the noun after it: "Share settings".
    fn heads_topic(&self, verb: &Hit) -> bool {
        // "Share with a list" has an object, however it ends.
        let is_near = |topic: &Hit| {
            let word = if self.is_cjk(verb.from) { 2 } else { 1 };
            topic.to == self.tokens.len() && topic.from == verb.to + word && topic.to - topic.from >= word
        };
        self.find(Topic).any(|topic| topic.from == verb.to || (is_near(topic) && !self.is_only(verb.to, &[Glue])))
    }

    /// Whether the verb only works on something of no value, as in "Remove filter".
    fn is_idle(&self, verb: &Hit, class: Class, voice: Voice) -> bool {
        if verb.concept == Clear && self.is_all(&[Clear]) {
            return voice != Voice::Warning;
        }
        let takes = |object| self.find(object).any(|hit| hit.from < verb.from || hit.to > verb.to);
        let takes_only = |object| takes(object) && self.is_all(&[verb.concept, object, Glue, Tail, Will]);
        match verb.concept {
            Remove | Clear if takes_only(Slight) => true,
            Remove | Clear => takes(Trivial) && !self.has(&[And, Precious, Account, People, Credential]),
            _ if class == Class::Delete => takes_only(Trivial),
            _ => class == Class::Send && takes_only(Search) && !self.has(&[Slight]),
        }
    }

    /// The class of a label that is one ambiguous word and nothing more.
    pub fn lone_order(&self) -> Option<(Concept, Class)> {
        self.hits.iter().find_map(|hit| match hit.concept {
            Alone(class) if self.is_all(&[hit.concept, Glue, Tail, Price]) => Some((hit.concept, class)),
            _ => None,
        })
    }

    fn is_cjk(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.starts_with(is_cjk))
    }

    /// About how many words it has: a CJK word has two or three characters.
    pub fn words(&self) -> usize {
        (0..self.tokens.len()).map(|at| if self.is_cjk(at) { 2 } else { 5 }).sum::<usize>().div_ceil(5)
    }
}
