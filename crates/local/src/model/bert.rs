//! BERT's forward pass. Sentences lie end to end in one matrix, a row for each token, so nothing is padded.

use std::{f32::consts::FRAC_1_SQRT_2, ops::Range, path::Path};

use ndarray::{Array1, Array2, Axis, linalg::general_mat_mul, s};
use rayon::prelude::*;
use serde::Deserialize;

use super::{Result, tokenizer::MAX_TOKENS, weights::Weights};

/// This table is four fifths of the file, so it stays on disk and rows are read as they are needed.
const WORDS: &str = "embeddings.word_embeddings.weight";
/// Enough to keep the matrix products efficient, while the activations stay at a few megabytes.
const TOKENS_PER_PASS: usize = 192;
/// Bounds the memory on a machine with many cores.
const PASSES_AT_ONCE: usize = 8;
/// A layer's outputs are computed in strips of this many, so that even one short sentence uses several cores.
const OUTPUTS_PER_STRIP: usize = 192;

#[derive(Deserialize)]
pub struct Config {
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    layer_norm_eps: f32,
}

pub struct Bert {
    weights: Weights,
    /// Each position's embedding, with that of the first segment added.
    positions: Array2<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

struct Linear {
    /// A row for each output.
    weight: Array2<f32>,
    bias: Array1<f32>,
}

struct Norm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl Bert {
    pub fn load(path: &Path, config: &Config) -> Result<Self> {
        let Config { hidden_size: width, intermediate_size: wide, num_attention_heads: heads, .. } = *config;
        if heads == 0 || !width.is_multiple_of(heads) {
            return Err(format!("{heads} heads cannot share a width of {width}").into());
        }
        let weights = Weights::open(path)?;
        let vector = |name: &str, part: &str, length: usize| weights.tensor(&format!("{name}.{part}"), &[length]);
        let norm = |name: &str| -> Result<_> {
            let (weight, bias) = (vector(name, "weight", width)?, vector(name, "bias", width)?);
            Ok(Norm { weight, bias, epsilon: config.layer_norm_eps })
        };
        let layer = |number| {
            let name = |part| format!("encoder.layer.{number}.{part}");
            let linear = |part, inputs, outputs| -> Result<_> {
                let weight = weights.tensor(&format!("{}.weight", name(part)), &[outputs, inputs])?;
                Ok(Linear { weight, bias: vector(&name(part), "bias", outputs)? })
            };
            Ok(Layer {
                heads,
                query: linear("attention.self.query", width, width)?,
                key: linear("attention.self.key", width, width)?,
                value: linear("attention.self.value", width, width)?,
                attended: linear("attention.output.dense", width, width)?,
                attended_norm: norm(&name("attention.output.LayerNorm"))?,
                widen: linear("intermediate.dense", width, wide)?,
                narrow: linear("output.dense", wide, width)?,
                output_norm: norm(&name("output.LayerNorm"))?,
            })
        };
        let layers = (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?;
        let places: Vec<u32> = (0..MAX_TOKENS as u32).collect();
        let positions = weights.rows("embeddings.position_embeddings.weight", &places, width)?
            + &weights.rows("embeddings.token_type_embeddings.weight", &[0], width)?;
        let norm = norm("embeddings.LayerNorm")?;
        Ok(Self { weights, positions, norm, layers })
    }

    /// A unit vector for each sentence.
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
        let mut rows = self.weights.rows(WORDS, &sentences.concat(), self.positions.ncols())?;
        let mut spans: Vec<Range<usize>> = Vec::new();
        for ids in sentences {
            let first = spans.last().map_or(0, |span| span.end);
            let mut sentence = rows.slice_mut(s![first..first + ids.len(), ..]);
            sentence += &self.positions.slice(s![..ids.len(), ..]);
            spans.push(first..first + ids.len());
        }
        let rows = self.layers.iter().fold(self.norm.apply(rows), |rows, layer| layer.forward(&rows, &spans));

        // The sum of a sentence's rows points the same way as their mean.
        let sums = spans.into_iter().map(|span| rows.slice(s![span, ..]).sum_axis(Axis(0)));
        Ok(sums.map(|sum| (&sum / sum.dot(&sum).sqrt()).to_vec()).collect())
    }
}

impl Layer {
    /// `spans` holds the rows of each sentence.
    fn forward(&self, rows: &Array2<f32>, spans: &[Range<usize>]) -> Array2<f32> {
        let rows = self.attended_norm.apply(self.attended.apply(&self.attend(rows, spans)) + rows);
        self.output_norm.apply(self.narrow.apply(&self.widen.apply(&rows).mapv_into(gelu)) + &rows)
    }

    fn attend(&self, rows: &Array2<f32>, spans: &[Range<usize>]) -> Array2<f32> {
        let (query, key, value) = (self.query.apply(rows), self.key.apply(rows), self.value.apply(rows));
        let head_width = rows.ncols() / self.heads;
        let scale = (head_width as f32).sqrt().recip();
        let mut attended = Array2::zeros(rows.raw_dim());
        for span in spans {
            for head in 0..self.heads {
                let part = s![span.clone(), head * head_width..(head + 1) * head_width];
                let mut shares = query.slice(part).dot(&key.slice(part).t());
                for mut row in shares.rows_mut() {
                    let highest = row.fold(f32::MIN, |highest, &score| highest.max(score));
                    row.mapv_inplace(|score| ((score - highest) * scale).exp());
                    row /= row.sum();
                }
                general_mat_mul(1.0, &shares, &value.slice(part), 0.0, &mut attended.slice_mut(part));
            }
        }
        attended
    }
}

impl Linear {
    fn apply(&self, rows: &Array2<f32>) -> Array2<f32> {
        let mut outputs = Array2::zeros((rows.nrows(), self.bias.len()));
        let weights = self.weight.axis_chunks_iter(Axis(0), OUTPUTS_PER_STRIP);
        let strips: Vec<_> = outputs.axis_chunks_iter_mut(Axis(1), OUTPUTS_PER_STRIP).zip(weights).collect();
        strips.into_par_iter().for_each(|(mut strip, weight)| general_mat_mul(1.0, rows, &weight.t(), 0.0, &mut strip));
        outputs + &self.bias
    }
}

impl Norm {
    fn apply(&self, mut rows: Array2<f32>) -> Array2<f32> {
        let width = rows.ncols() as f32;
        for mut row in rows.rows_mut() {
            row -= row.sum() / width;
            row *= (row.dot(&row) / width + self.epsilon).sqrt().recip();
        }
        rows * &self.weight + &self.bias
    }
}

/// Calling `erf` for each number would take a quarter of the time. This polynomial vectorizes, and is within 3e-7
/// of it (Abramowitz and Stegun, 7.1.28).
fn gelu(x: f32) -> f32 {
    let z = x.abs() * FRAC_1_SQRT_2;
    let high = 9.270_527e-3 + z * (1.520_143e-4 + z * (2.765_672e-4 + z * 4.306_38e-5));
    let erfc = (1.0 + z * (7.052_308e-2 + z * (4.228_201e-2 + z * high))).powi(16).recip();
    x.max(0.0) - 0.5 * x.abs() * erfc
}
