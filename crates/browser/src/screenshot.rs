//! Takes a screenshot in which no secret can be read: none that the run named, and none that this driver typed.

use base64::{Engine, prelude::BASE64_STANDARD};
use futures::future::join_all;
use jev_cu_core::secrets::Secrets;
use serde_json::json;

use crate::{
    Browser,
    link::{CALL_CAP, Halt},
    state::World,
    transport::Transport,
};

impl<T: Transport> Browser<T> {
    /// A JPEG of the viewport. `None` if a secret shows that could not be covered.
    pub(crate) async fn take_screenshot(&self) -> Result<Option<Vec<u8>>, Halt> {
        if self.secrets.is_empty() {
            return self.capture().await;
        }
        let secrets = Secrets::new(self.secrets.iter().map(|value| (String::new(), value.clone())).collect());
        let frames = &self.view.worlds;
        let covered = join_all(frames.iter().map(|frame| self.cover(frame, &secrets))).await;
        let jpeg = if covered.iter().all(|frame| matches!(frame, Ok(true))) { self.capture().await } else { Ok(None) };
        let uncover = |frame| self.link.ask::<bool>(frame, "uncover", json!([]), CALL_CAP);
        let stayed_covered = join_all(frames.iter().map(uncover)).await.iter().all(|frame| matches!(frame, Ok(true)));
        Ok(jpeg?.filter(|_| stayed_covered))
    }

    /// Covers each text of the frame that holds a secret. False if a secret is spread over several texts.
    async fn cover(&self, frame: &World, secrets: &Secrets) -> Result<bool, Halt> {
        let holds_secret = |text: &str| secrets.redact(text) != text;
        let texts: Vec<String> = self.link.ask(frame, "textsInView", json!([]), CALL_CAP).await?;
        let (secret, plain): (Vec<usize>, Vec<usize>) = (0..texts.len()).partition(|&at| holds_secret(&texts[at]));
        if !secret.is_empty() {
            self.link.ask::<()>(frame, "cover", json!([secret]), CALL_CAP).await?;
        }
        Ok(!holds_secret(&plain.iter().map(|&at| texts[at].as_str()).collect::<Vec<_>>().join(" ")))
    }

    async fn capture(&self) -> Result<Option<Vec<u8>>, Halt> {
        let params = json!({ "format": "jpeg", "quality": 70, "optimizeForSpeed": true });
        let shot = self.link.call(&self.link.current_tab()?, "Page.captureScreenshot", params, CALL_CAP).await?;
        Ok(shot["data"].as_str().and_then(|data| BASE64_STANDARD.decode(data).ok()))
    }
}
