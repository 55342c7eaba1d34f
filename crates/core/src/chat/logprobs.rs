//! Reads how sure a chat model was of each answer from the logprobs of its tokens.

use serde_json::Value;

/// A reply's tokens, each with the place in `text` where it starts.
pub(super) struct Tokens<'a> {
    text: String,
    tokens: Vec<(usize, &'a Value)>,
}

fn text_of(token: &Value) -> &str {
    token["token"].as_str().unwrap_or_default()
}

fn probability_of(token: &Value) -> Option<f64> {
    token["logprob"].as_f64().map(|logprob| logprob.exp().min(1.0))
}

impl<'a> Tokens<'a> {
    pub fn of(reply: &'a Value) -> Option<Self> {
        let mut all = Self { text: String::new(), tokens: Vec::new() };
        for token in reply["choices"][0]["logprobs"]["content"].as_array()? {
            all.tokens.push((all.text.len(), token));
            all.text += text_of(token);
        }
        Some(all)
    }

    /// The probability of `answer` to the question `name`, and then those of the other `options` that the model
    /// weighed. `None` if the tokens do not spell that answer.
    pub fn probabilities(&self, name: &str, answer: &str, options: &[&str]) -> Option<Vec<(String, f64)>> {
        let member = format!("\"{name}\"");
        let rest = &self.text[self.text.rfind(&member)? + member.len()..];
        let value = Some(rest.trim_start_matches([':', ' ', '\n', '\t', '"'])).filter(|it| it.starts_with(answer))?;
        let start = self.text.len() - value.len();
        // The closing mark counts too, since it is what tells `i1` from `i12`.
        let end = start + answer.len() + usize::from(!options.is_empty());
        let (mut so_far, mut rivals) = (1.0, Vec::new());
        for &(at, token) in self.tokens.iter().filter(|(at, token)| *at < end && at + text_of(token).len() > start) {
            let mut agreeing = probability_of(token)?;
            let others = token["top_logprobs"].as_array().into_iter().flatten();
            for other in others.filter(|other| text_of(other) != text_of(token)) {
                let spelt = format!("{}{}", &self.text[start.min(at)..at], text_of(other));
                let spelt = spelt.trim_start_matches([':', ' ', '"']);
                let fits = |option: &str| match spelt.split_once('"') {
                    Some((whole, _)) => option == whole,
                    None => !spelt.is_empty() && option.starts_with(spelt),
                };
                let meant: Vec<&str> = options.iter().copied().filter(|option| fits(option)).collect();
                match meant[..] {
                    [only] if only == answer => agreeing += probability_of(other)?,
                    [only] => rivals.push((only.to_owned(), so_far * probability_of(other)?)),
                    _ => {}
                }
            }
            so_far *= agreeing.min(1.0);
        }
        Some([(answer.to_owned(), so_far)].into_iter().chain(rivals).collect())
    }
}
