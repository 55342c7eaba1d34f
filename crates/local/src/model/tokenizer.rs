//! SentencePiece's unigram encoding, from a `tokenizer.json`.
//!
//! The `tokenizers` crate builds a trie of all 250,000 pieces when it loads, which takes longer and more memory
//! than the rest of the model. Labels are short, so looking each substring up in a table is enough.

use std::collections::HashMap;

use serde::Deserialize;
use spm_precompiled::Precompiled;

const START: u32 = 0;
const END: u32 = 2;
const UNKNOWN: u32 = 3;
/// The length that the model was trained on, `START` and `END` included.
pub const MAX_TOKENS: usize = 128;
/// How far an unknown character scores below the rarest piece.
const UNKNOWN_PENALTY: f64 = 10.0;

#[derive(Deserialize)]
struct TokenizerFile {
    normalizer: Option<Precompiled>,
    model: Unigram,
}

#[derive(Deserialize)]
struct Unigram {
    /// Pieces with their log probabilities. A piece's id is its position.
    vocab: Vec<(Box<str>, f32)>,
}

pub struct Tokenizer {
    normalizer: Option<Precompiled>,
    pieces: HashMap<Box<str>, (u32, f32)>,
    /// In characters.
    longest_piece: usize,
    unknown_score: f64,
}

/// The best way found to spell a word up to some character, by its last piece.
#[derive(Clone, Copy)]
struct Spelling {
    score: f64,
    from: usize,
    id: u32,
}

impl Tokenizer {
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        let TokenizerFile { normalizer, model } = serde_json::from_str(json)?;
        let mut pieces = HashMap::with_capacity(model.vocab.len());
        let (mut longest_piece, mut rarest) = (1, 0.0_f32);
        // The markers score 0. They are left out, so that a label which spells `</s>` stays text.
        for (id, (piece, score)) in (0..).zip(model.vocab).filter(|(_, (_, score))| *score < 0.0) {
            longest_piece = longest_piece.max(piece.chars().count());
            rarest = rarest.min(score);
            pieces.insert(piece, (id, score));
        }
        Ok(Self { normalizer, pieces, longest_piece, unknown_score: f64::from(rarest) - UNKNOWN_PENALTY })
    }

    pub fn encode(&self, text: &str) -> Vec<u32> {
        let text = text.char_indices().nth(MAX_TOKENS * self.longest_piece).map_or(text, |(end, _)| &text[..end]);
        let text = self.normalizer.as_ref().map_or_else(|| text.to_owned(), |rules| rules.normalize_string(text));
        let pieces = text.split_whitespace().flat_map(|word| self.encode_word(&format!("▁{word}")));
        [START].into_iter().chain(pieces.take(MAX_TOKENS - 2)).chain([END]).collect()
    }

    /// The most probable split, by Viterbi's algorithm.
    fn encode_word(&self, word: &str) -> Vec<u32> {
        let bounds: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let mut best = vec![Spelling { score: 0.0, from: 0, id: UNKNOWN }];
        for to in 1..bounds.len() {
            let known = (to.saturating_sub(self.longest_piece)..to).filter_map(|from| {
                let &(id, score) = self.pieces.get(&word[bounds[from]..bounds[to]])?;
                Some(Spelling { score: best[from].score + f64::from(score), from, id })
            });
            let unknown = Spelling { score: best[to - 1].score + self.unknown_score, from: to - 1, id: UNKNOWN };
            let winner =
                known.chain([unknown]).reduce(|first, next| if next.score > first.score { next } else { first });
            best.extend(winner);
        }

        let mut ids = Vec::new();
        let mut at = best.len() - 1;
        while at > 0 {
            ids.push(best[at].id);
            at = best[at].from;
        }
        ids.reverse();
        ids.dedup_by(|a, b| *a == UNKNOWN && *b == UNKNOWN);
        ids
    }
}
