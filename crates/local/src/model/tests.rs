use std::{env, path::PathBuf};

use candle_core::{Device, Tensor};
use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::*;

fn tiny_tokenizer() -> String {
    let markers = ["<s>", "<pad>", "</s>", "<unk>"].map(|piece| (piece, 0.0));
    let pieces = [("▁", -2.0), ("a", -3.0), ("b", -3.0), ("▁a", -4.0), ("ab", -3.5), ("▁abb", -9.0), ("字", -5.0)];
    json!({ "model": { "vocab": markers.iter().chain(&pieces).collect::<Vec<_>>() } }).to_string()
}

/// One layer, eight wide, with weights that are arbitrary but always the same.
fn tiny_model() -> TempDir {
    let mut shapes = vec![
        ("embeddings.word_embeddings.weight".to_owned(), vec![11, 8]),
        ("embeddings.position_embeddings.weight".to_owned(), vec![128, 8]),
        ("embeddings.token_type_embeddings.weight".to_owned(), vec![2, 8]),
    ];
    let parts = "attention.self.query attention.self.key attention.self.value attention.output.dense \
                 attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm";
    for name in parts.split(' ').map(|part| format!("encoder.layer.0.{part}")).chain(["embeddings.LayerNorm".into()]) {
        shapes.push((format!("{name}.weight"), if name.ends_with("Norm") { vec![8] } else { vec![8, 8] }));
        shapes.push((format!("{name}.bias"), vec![8]));
    }
    let mut numbers = (0..).map(|n| (n as f32 * n as f32 * 0.37).sin());
    let tensors: HashMap<_, _> = shapes
        .into_iter()
        .map(|(name, shape)| {
            let values: Vec<f32> = numbers.by_ref().take(shape.iter().product()).collect();
            (name, Tensor::from_vec(values, shape, &Device::Cpu).unwrap())
        })
        .collect();

    let folder = TempDir::new().unwrap();
    let config = json!({ "num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12 });
    candle_core::safetensors::save(&tensors, folder.path().join("model.safetensors")).unwrap();
    fs::write(folder.path().join("config.json"), config.to_string()).unwrap();
    fs::write(folder.path().join("tokenizer.json"), tiny_tokenizer()).unwrap();
    folder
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
#[ignore = "needs the model in JEV_CU_MODEL_DIR"]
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
