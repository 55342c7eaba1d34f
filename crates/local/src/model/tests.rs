use std::{env, path::PathBuf};

use safetensors::{Dtype, tensor::TensorView};
use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::*;

fn tiny_tokenizer() -> String {
    let markers = ["<s>", "<pad>", "</s>", "<unk>"].map(|piece| (piece, 0.0));
    let pieces = [("▁", -2.0), ("a", -3.0), ("b", -3.0), ("▁a", -4.0), ("ab", -3.5), ("▁abb", -9.0), ("字", -5.0)];
    json!({ "model": { "vocab": markers.iter().chain(&pieces).collect::<Vec<_>>() } }).to_string()
}

/// Two layers, eight wide, with weights that are arbitrary but always the same.
fn tiny_model() -> TempDir {
    let mut shapes = vec![
        ("embeddings.word_embeddings.weight".to_owned(), vec![11, 8]),
        ("embeddings.position_embeddings.weight".to_owned(), vec![128, 8]),
        ("embeddings.token_type_embeddings.weight".to_owned(), vec![2, 8]),
    ];
    let parts: [(&str, &[usize]); 8] = [
        ("attention.self.query", &[8, 8]),
        ("attention.self.key", &[8, 8]),
        ("attention.self.value", &[8, 8]),
        ("attention.output.dense", &[8, 8]),
        ("attention.output.LayerNorm", &[8]),
        ("intermediate.dense", &[200, 8]),
        ("output.dense", &[8, 200]),
        ("output.LayerNorm", &[8]),
    ];
    let layers = (0..2).flat_map(|layer| parts.map(|(part, shape)| (format!("encoder.layer.{layer}.{part}"), shape)));
    for (name, shape) in layers.chain([("embeddings.LayerNorm".to_owned(), &[8][..])]) {
        shapes.push((format!("{name}.weight"), shape.to_vec()));
        shapes.push((format!("{name}.bias"), vec![shape[0]]));
    }
    // Each tensor counts on from the sum of its name's bytes, so that another program can make the same model.
    let bytes: Vec<Vec<u8>> = shapes
        .iter()
        .map(|(name, shape)| {
            let counts = (name.bytes().map(u64::from).sum()..).take(shape.iter().product());
            // At full size these would drown out the tokens.
            let scale = if name.contains("dense") || name.contains("bias") { 16.0 } else { 1.0 };
            counts.flat_map(|n: u64| (((n * n * n % 1009) as f32 / 512.0 - 1.0) / scale).to_le_bytes()).collect()
        })
        .collect();
    let tensors = shapes.into_iter().zip(&bytes);
    let tensors = tensors.map(|((name, shape), bytes)| (name, TensorView::new(Dtype::F32, shape, bytes).unwrap()));

    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("model.safetensors"), safetensors::serialize(tensors, None).unwrap()).unwrap();
    fs::write(folder.path().join("config.json"), tiny_config().to_string()).unwrap();
    fs::write(folder.path().join("tokenizer.json"), tiny_tokenizer()).unwrap();
    folder
}

fn tiny_config() -> serde_json::Value {
    json!({
        "hidden_size": 8, "intermediate_size": 200, "num_hidden_layers": 2, "num_attention_heads": 2,
        "layer_norm_eps": 1e-12,
    })
}

/// The expected values are from `BertModel` of the transformers library on the same weights, with mean pooling.
#[test]
fn a_tiny_model_gives_the_reference_embeddings() {
    let sentences: [&[u32]; 3] = [&[0, 2], &[0, 7, 4, 6, 2], &[0, 4, 8, 6, 4, 10, 5, 3, 9, 2]];
    let expected: [[f32; 8]; 3] = [
        [0.004, -0.06778, 0.08476, 0.2998, 0.60181, 0.2565, -0.68561, -0.01725],
        [-0.00178, 0.02686, 0.93846, 0.02293, 0.15741, 0.15486, -0.22424, -0.13782],
        [0.01934, 0.00923, 0.85878, 0.06947, 0.20759, 0.18471, -0.32724, -0.27003],
    ];
    let embeddings = SentenceModel::load(tiny_model().path()).unwrap().bert.embed(&sentences).unwrap();
    assert_eq!(embeddings.len(), expected.len());
    for (found, expected) in embeddings.iter().zip(expected) {
        assert!((0..8).all(|at| (found[at] - expected[at]).abs() < 1e-4), "{found:?}, not {expected:?}");
    }
}

#[test]
fn a_config_that_does_not_fit_the_weights_is_refused() {
    for (name, value) in [
        ("hidden_size", 16),
        ("intermediate_size", 0),
        ("num_attention_heads", 0),
        ("num_attention_heads", 3),
        ("num_hidden_layers", 3),
    ] {
        let (folder, mut config) = (tiny_model(), tiny_config());
        config[name] = value.into();
        fs::write(folder.path().join("config.json"), config.to_string()).unwrap();
        let Error(message) = SentenceModel::load(folder.path()).err().unwrap();
        assert!(message.contains("jev-cu model pull"), "{name}: {message}");
    }
}

#[test]
fn the_most_probable_split_wins_over_the_longest_piece() {
    let tokenizer = Tokenizer::parse(&tiny_tokenizer()).unwrap();
    assert_eq!(tokenizer.encode(" abb\n字a "), [0, 4, 8, 6, 4, 10, 5, 2]);
}

#[test]
fn unknown_characters_and_spelled_markers_are_one_unknown_piece() {
    let tokenizer = Tokenizer::parse(&tiny_tokenizer()).unwrap();
    assert_eq!(tokenizer.encode("a💾💾b </s>"), [0, 7, 3, 6, 4, 3, 2]);
}

#[test]
fn a_long_text_is_cut_to_what_the_model_was_trained_on() {
    let ids = Tokenizer::parse(&tiny_tokenizer()).unwrap().encode(&"字".repeat(100_000));
    assert_eq!((ids.len(), ids[127]), (128, 2));
}

#[test]
fn a_similarity_does_not_depend_on_the_other_texts_or_the_cache() {
    let folder = tiny_model();
    let texts: Vec<String> = (0..60).map(|n| format!("{} {}", "ab ".repeat(n % 7), "字b".repeat(n % 11))).collect();
    let mut model = SentenceModel::load(folder.path()).unwrap();
    let together = model.similarities("a b", &texts).unwrap();
    assert_eq!(model.similarities("a b", &texts).unwrap(), together);
    assert!(together.iter().any(|similarity| (similarity - together[0]).abs() > 0.01));
    for (text, expected) in texts.iter().zip(together) {
        let alone = SentenceModel::load(folder.path()).unwrap().similarities(text, &["a b".into()]).unwrap();
        assert!((alone[0] - expected).abs() < 1e-4, "{text}: {alone:?} and {expected}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_named_with_the_next_step() {
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        for kept_tenths in [0, 1, 9] {
            let folder = tiny_model();
            let bytes = fs::read(folder.path().join(name)).unwrap();
            fs::write(folder.path().join(name), &bytes[..bytes.len() * kept_tenths / 10]).unwrap();
            let Error(message) = SentenceModel::load(folder.path()).err().unwrap();
            assert!(message.contains(name) && message.contains("jev-cu model pull"), "{message}");
        }
    }
}

#[test]
#[ignore = "downloads 480 MB: `npm test -- model` runs it, and so does CI"]
fn the_real_model_gives_the_reference_values() {
    #[derive(Deserialize)]
    struct Reference {
        query: String,
        texts: Vec<Expected>,
    }
    #[derive(Deserialize)]
    struct Expected {
        text: String,
        tokens: Vec<u32>,
        similarity: f32,
    }

    let reference: Reference = serde_json::from_str(include_str!("reference.json")).unwrap();
    let mut model = SentenceModel::load(&PathBuf::from(env::var_os("JEV_CU_MODEL_DIR").unwrap())).unwrap();
    let texts: Vec<String> = reference.texts.iter().map(|expected| expected.text.clone()).collect();
    for (expected, similarity) in reference.texts.iter().zip(model.similarities(&reference.query, &texts).unwrap()) {
        assert_eq!(model.tokenizer.encode(&expected.text), expected.tokens, "{}", expected.text);
        assert!((similarity - expected.similarity).abs() < 1e-3, "{}: {similarity}", expected.text);
    }
}
