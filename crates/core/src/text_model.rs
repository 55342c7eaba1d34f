//! Where the chat model is reached. `chat` holds what it is asked.

use serde::Deserialize;

/// It holds a key, so it is neither printed nor stored.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct TextModel {
    pub base_url: String,
    pub api_key: String,
    pub model: String,
}

impl Default for TextModel {
    fn default() -> Self {
        Self { base_url: "https://api.openai.com/v1".into(), api_key: String::new(), model: "gpt-4o-mini".into() }
    }
}

impl TextModel {
    /// `None` unless a key or an address is set.
    pub fn from_settings(setting: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let (api_key, base_url) = (setting("TEXT_MODEL_API_KEY"), setting("TEXT_MODEL_BASE_URL"));
        let default = Self::default();
        (api_key.is_some() || base_url.is_some()).then(|| Self {
            base_url: base_url.unwrap_or(default.base_url),
            api_key: api_key.unwrap_or_default(),
            model: setting("TEXT_MODEL").unwrap_or(default.model),
        })
    }
}
