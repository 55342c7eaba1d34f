//! BERT's forward pass. Sentences lie end to end in one matrix, a row for each token, so nothing is padded.

use std::{f32::consts::FRAC_1_SQRT_2, path::Path};

use candle_core::{D, Device, Module, Result, Tensor};
use candle_nn::{LayerNorm, Linear, ops::softmax_last_dim};
use rayon::prelude::*;
use serde::Deserialize;

use super::weights::Weights;

/// This table is four fifths of the file, so it stays on disk and rows are read as they are needed.
const WORDS: &str = "embeddings.word_embeddings.weight";
/// Enough to keep the matrix products efficient, while the activations stay at a few megabytes.
const TOKENS_PER_PASS: usize = 192;
/// candle spreads only the matrix products over the cores. Passes side by side spread the rest too.
const PASSES_AT_ONCE: usize = 8;

#[derive(Deserialize)]
pub struct Config {
    num_hidden_layers: usize,
    num_attention_heads: usize,
    layer_norm_eps: f64,
}

pub struct Bert {
    weights: Weights,
    /// Each position's embedding, with that of the first segment added.
    positions: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attended_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    output_norm: LayerNorm,
}

/// Neighbouring sentences of one length.
#[derive(Clone, Copy)]
struct Block {
    first_row: usize,
    sentences: usize,
    length: usize,
}

impl Block {
    fn of(&self, rows: &Tensor) -> Result<Tensor> {
        rows.narrow(0, self.first_row, self.sentences * self.length)?.reshape((self.sentences, self.length, ()))
    }
}

impl Bert {
    pub fn load(path: &Path, config: &Config) -> Result<Self> {
        let weights = Weights::open(path)?;
        let pair = |name: &str| -> Result<_> {
            Ok((weights.tensor(&format!("{name}.weight"))?, weights.tensor(&format!("{name}.bias"))?))
        };
        let norm = |name: &str| pair(name).map(|(weight, bias)| LayerNorm::new(weight, bias, config.layer_norm_eps));
        let layer = |number| {
            let name = |part| format!("encoder.layer.{number}.{part}");
            let linear = |part| pair(&name(part)).map(|(weight, bias)| Linear::new(weight, Some(bias)));
            Ok(Layer {
                heads: config.num_attention_heads,
                query: linear("attention.self.query")?,
                key: linear("attention.self.key")?,
                value: linear("attention.self.value")?,
                attended: linear("attention.output.dense")?,
                attended_norm: norm(&name("attention.output.LayerNorm"))?,
                widen: linear("intermediate.dense")?,
                narrow: linear("output.dense")?,
                output_norm: norm(&name("output.LayerNorm"))?,
            })
        };
        let layers = (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?;
        let segment = weights.rows("embeddings.token_type_embeddings.weight", &[0])?;
        let positions = weights.tensor("embeddings.position_embeddings.weight")?.broadcast_add(&segment)?;
        let norm = norm("embeddings.LayerNorm")?;
        Ok(Self { weights, positions, norm, layers })
    }

    /// A unit vector for each sentence. It is quickest when they are sorted by length.
    pub fn embed(&self, mut sentences: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        let mut passes = Vec::new();
        while !sentences.is_empty() {
            let mut tokens = 0;
            let fits = |ids: &&&[u32]| {
                tokens += ids.len();
                tokens <= TOKENS_PER_PASS
            };
            let (pass, rest) = sentences.split_at(sentences.iter().take_while(fits).count().max(1));
            passes.push(pass);
            sentences = rest;
        }
        let mut embeddings = Vec::new();
        for together in passes.chunks(PASSES_AT_ONCE) {
            embeddings.extend(together.par_iter().map(|pass| self.pass(pass)).collect::<Result<Vec<_>>>()?);
        }
        Ok(embeddings.into_iter().flatten().collect())
    }

    fn pass(&self, sentences: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        let mut blocks = Vec::new();
        let mut first_row = 0;
        for alike in sentences.chunk_by(|a, b| a.len() == b.len()) {
            blocks.push(Block { first_row, sentences: alike.len(), length: alike[0].len() });
            first_row += alike.len() * alike[0].len();
        }

        let places = Tensor::from_iter(sentences.iter().flat_map(|ids| 0..ids.len() as u32), &Device::Cpu)?;
        let rows = (self.weights.rows(WORDS, &sentences.concat())? + self.positions.index_select(&places, 0)?)?;
        let rows =
            self.layers.iter().try_fold(self.norm.forward(&rows)?, |rows, layer| layer.forward(&rows, &blocks))?;

        // The sum of a sentence's rows points the same way as their mean.
        let sums = blocks.iter().map(|block| block.of(&rows)?.sum(1)).collect::<Result<Vec<_>>>()?;
        let sums = Tensor::cat(&sums, 0)?;
        sums.broadcast_div(&sums.sqr()?.sum_keepdim(1)?.sqrt()?)?.to_vec2()
    }
}

impl Layer {
    fn forward(&self, rows: &Tensor, blocks: &[Block]) -> Result<Tensor> {
        let rows = self.attended_norm.forward(&(self.attended.forward(&self.attend(rows, blocks)?)? + rows)?)?;
        self.output_norm.forward(&(self.narrow.forward(&gelu(&self.widen.forward(&rows)?)?)? + rows)?)
    }

    fn attend(&self, rows: &Tensor, blocks: &[Block]) -> Result<Tensor> {
        let (query, key, value) = (self.query.forward(rows)?, self.key.forward(rows)?, self.value.forward(rows)?);
        let within = |block: &Block| {
            let by_head = |rows| {
                block.of(rows)?.reshape((block.sentences, block.length, self.heads, ()))?.transpose(1, 2)?.contiguous()
            };
            let (query, key, value) = (by_head(&query)?, by_head(&key)?, by_head(&value)?);
            let scores = (query.matmul(&key.t()?)? / (key.dim(D::Minus1)? as f64).sqrt())?;
            softmax_last_dim(&scores)?.matmul(&value)?.transpose(1, 2)?.reshape((block.sentences * block.length, ()))
        };
        Tensor::cat(&blocks.iter().map(within).collect::<Result<Vec<_>>>()?, 0)
    }
}

/// candle's own calls `erf` for each number, which took a quarter of the time. This polynomial vectorizes, and is
/// within 3e-7 of it (Abramowitz and Stegun, 7.1.28).
fn gelu(rows: &Tensor) -> Result<Tensor> {
    let mut values = rows.flatten_all()?.to_vec1::<f32>()?;
    for x in &mut values {
        let z = x.abs() * FRAC_1_SQRT_2;
        let high = 9.270_527e-3 + z * (1.520_143e-4 + z * (2.765_672e-4 + z * 4.306_38e-5));
        let erfc = (1.0 + z * (7.052_308e-2 + z * (4.228_201e-2 + z * high))).powi(16).recip();
        *x = x.max(0.0) - 0.5 * x.abs() * erfc;
    }
    Tensor::from_vec(values, rows.shape(), &Device::Cpu)
}
