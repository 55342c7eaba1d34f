//! The seam between the decider and a sentence model.

/// Tells how close texts are in meaning. It is asked only when words do not settle a choice.
pub trait Meaning {
    /// The cosine between `query` and each of `texts`, or `None` when the model is absent.
    fn similarities(&mut self, query: &str, texts: &[String]) -> Option<Vec<f32>>;
}
