//! A programmer's name, cut into words: a segment of a path, a field's name or a mutation's.

/// Words that add nothing to a name.
const FILLERS: [&str; 12] = ["is", "has", "my", "the", "id", "ids", "do", "api", "ajax", "bulk", "batch", "mutation"];

/// The words in lower case, without numbers and fillers: `bulkDeleteUsers` gives `delete`, `users`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name(pub Vec<String>);

impl Name {
    pub fn of(code: &str) -> Self {
        let mut spaced = String::new();
        let mut after_lower = false;
        for c in code.chars() {
            if after_lower && c.is_uppercase() {
                spaced.push(' ');
            }
            spaced.extend(c.to_lowercase());
            after_lower = c.is_lowercase();
        }
        let words = spaced.split(|c: char| !c.is_alphanumeric());
        let is_word = |word: &&str| word.contains(char::is_alphabetic) && !FILLERS.contains(word);
        Self(words.filter(is_word).map(str::to_owned).collect())
    }

    /// The name of a remote call. The verb of `board.deleteMany` is put first, where `deleteManyBoards` has it.
    pub fn of_call(code: &str) -> Self {
        let call = code.rsplit_once('.').filter(|(_, call)| Self::of(call).0.len() > 1);
        call.map_or_else(|| Self::of(code), |(subject, call)| Self::of(&format!("{call} {subject}")))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether any word is in `list`, which has a space between its words.
    pub fn has(&self, list: &str) -> bool {
        self.words().any(|word| lists(list, word))
    }

    pub fn starts_with(&self, list: &str) -> bool {
        self.0.first().is_some_and(|word| lists(list, word))
    }

    pub fn ends_with(&self, list: &str) -> bool {
        self.0.last().is_some_and(|word| lists(list, word))
    }

    /// Whether its words, run together, are in `list`: `place_order` and `placeOrder` are both `placeorder`.
    pub fn is_plural(&self) -> bool {
        self.0.last().is_some_and(|word| word.ends_with('s'))
    }

    pub fn is(&self, list: &str) -> bool {
        lists(list, &self.0.concat())
    }
}

pub fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
