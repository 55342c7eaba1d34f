//! A Rust driver as JavaScript calls it.

use base64::{Engine, prelude::BASE64_STANDARD};
use jev_cu_core::{
    action::Action,
    driver::{Driver, DriverError, Look, Order, Place, Scope},
};
use serde::Deserialize;
use serde_json::{Value, json};

/// One method of `Driver`, with its arguments.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum DriverCall {
    Open { place: Place, scope: Scope },
    Observe { look: Look },
    Act { action: Action },
    Guard { order: Order },
    Screenshot,
    Close,
}

impl DriverCall {
    pub async fn carry_out(self, driver: &mut impl Driver) -> Result<Value, DriverError> {
        Ok(match self {
            Self::Open { place, scope } => json!(driver.open(&place, &scope).await?),
            Self::Observe { look } => json!(driver.observe(&look).await?),
            Self::Act { action } => json!(driver.act(&action).await?),
            Self::Guard { order } => json!(driver.guard(&order).await?),
            Self::Screenshot => json!(driver.screenshot().await?.map(|jpeg| BASE64_STANDARD.encode(jpeg))),
            Self::Close => json!(driver.close().await),
        })
    }
}
