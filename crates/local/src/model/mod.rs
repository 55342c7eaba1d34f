//! Sentence embeddings, for the choices that words alone do not settle.

mod bert;
mod tokenizer;
mod weights;

use std::{collections::HashMap, fmt::Display, fs, path::Path, thread};

use jev_cu_core::Error;

use self::{bert::Bert, tokenizer::Tokenizer};

/// The error is a cause, which `SentenceModel` puts into a message with the next step.
type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// About 13 MB of embeddings. Past it the cache starts afresh, so a long batch does not grow.
const CACHED_TEXTS: usize = 8_192;

/// A sentence-transformers BERT with a SentencePiece vocabulary and mean pooling.
pub struct SentenceModel {
    tokenizer: Tokenizer,
    bert: Bert,
    /// Unit vectors, by the tokens of their text.
    cache: HashMap<Vec<u32>, Vec<f32>>,
}

impl SentenceModel {
    /// Reads `config.json`, `tokenizer.json` and `model.safetensors` in `folder`.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let (tokenizer, bert) = thread::scope(|scope| {
            let tokenizer = scope.spawn(|| read(&folder.join("tokenizer.json"), Tokenizer::parse));
            let bert = read(&folder.join("config.json"), |json| serde_json::from_str(json)).and_then(|config| {
                let path = folder.join("model.safetensors");
                Bert::load(&path, &config).map_err(|cause| unreadable(&path, cause))
            });
            (tokenizer.join().unwrap_or_else(|_| Err(unreadable(folder, "its tokenizer is damaged"))), bert)
        });
        Ok(Self { tokenizer: tokenizer?, bert: bert?, cache: HashMap::new() })
    }

    /// The cosine of `query` with each of `texts`.
    pub fn similarities(&mut self, query: &str, texts: &[String]) -> Result<Vec<f32>, Error> {
        let query = self.tokenizer.encode(query);
        let texts: Vec<_> = texts.iter().map(|text| self.tokenizer.encode(text)).collect();
        if self.cache.len() > CACHED_TEXTS {
            self.cache.clear();
        }

        let mut unseen: Vec<&[u32]> =
            texts.iter().chain([&query]).filter(|ids| !self.cache.contains_key(*ids)).map(Vec::as_slice).collect();
        unseen.sort_unstable();
        unseen.dedup();
        let embeddings =
            self.bert.embed(&unseen).map_err(|cause| Error(format!("The sentence model failed: {cause}. {MEND}")))?;
        self.cache.extend(unseen.into_iter().map(<[u32]>::to_vec).zip(embeddings));

        let query = &self.cache[&query];
        Ok(texts.iter().map(|ids| self.cache[ids].iter().zip(query).map(|(a, b)| a * b).sum()).collect())
    }
}

const MEND: &str = "Run `jev-cu model pull` to mend it.";

fn read<T>(path: &Path, parse: impl FnOnce(&str) -> serde_json::Result<T>) -> Result<T, Error> {
    let text = fs::read_to_string(path).map_err(|cause| unreadable(path, cause))?;
    parse(&text).map_err(|cause| unreadable(path, cause))
}

fn unreadable(path: &Path, cause: impl Display) -> Error {
    Error(format!("The sentence model cannot be read from {}: {cause}. {MEND}", path.display()))
}

#[cfg(test)]
mod tests;
