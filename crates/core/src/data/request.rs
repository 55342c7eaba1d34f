//! What a caller asks to have extracted.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, limits, text::tidy};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Extraction {
    /// With none, the main list is read under its own column names.
    #[cfg_attr(feature = "ts", ts(type = "string[]"))]
    pub fields: Vec<Field>,
    #[cfg_attr(feature = "ts", ts(type = "number | \"all\""))]
    pub pages: Pages,
}

impl Extraction {
    pub fn check(&self) -> Result<(), Error> {
        if self.fields.len() > limits::FIELDS {
            return Err(Error::new("There are more fields than the limit of 100. Ask for fewer."));
        }
        let mut names = self.fields.iter().map(|field| &field.name).enumerate();
        match names.find(|(at, name)| self.fields[..*at].iter().any(|earlier| earlier.name == **name)) {
            Some((_, name)) => Err(Error(format!("The field \"{name}\" is named twice. Give each its own name."))),
            None => Ok(()),
        }
    }
}

/// Written `NAME` or `NAME:KIND`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Field {
    pub name: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Number,
    Date,
    Link,
    Flag,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "number",
            Self::Date => "date",
            Self::Link => "link",
            Self::Flag => "flag",
        }
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let (name, kind) = written.rsplit_once(':').unwrap_or((written, "text"));
        let (name, kind) = (tidy(name), tidy(kind));
        let kinds = [Kind::Text, Kind::Number, Kind::Date, Kind::Link, Kind::Flag];
        let Some(kind) = kinds.into_iter().find(|known| known.word().eq_ignore_ascii_case(&kind)) else {
            return Err(Error(format!("\"{kind}\" is no kind of field. Write text, number, date, link or flag.")));
        };
        if name.is_empty() || name.len() > 200 {
            return Err(Error::new("A field needs a short name, as in price:number."));
        }
        Ok(Self { name, kind })
    }
}

impl TryFrom<String> for Field {
    type Error = Error;

    fn try_from(written: String) -> Result<Self, Error> {
        written.parse()
    }
}

impl From<Field> for String {
    fn from(field: Field) -> Self {
        format!("{}:{}", field.name, field.kind.word())
    }
}

/// How many pages of a list to read. Each load of a feed is a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Pages {
    First(u32),
    All,
}

impl Default for Pages {
    fn default() -> Self {
        Self::First(1)
    }
}

impl FromStr for Pages {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        match written.trim().parse() {
            Ok(count @ 1..=limits::PAGES) => Ok(Self::First(count)),
            _ if written.trim().eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err(Error::new("The pages to read must be `all`, or a number from 1 to the limit of 1,000.")),
        }
    }
}

impl fmt::Display for Pages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::First(count) => count.fmt(f),
            Self::All => f.write_str("all"),
        }
    }
}

impl TryFrom<Value> for Pages {
    type Error = Error;

    fn try_from(given: Value) -> Result<Self, Error> {
        given.as_str().map_or_else(|| given.to_string().parse(), str::parse)
    }
}

impl From<Pages> for Value {
    fn from(pages: Pages) -> Self {
        match pages {
            Pages::First(count) => count.into(),
            Pages::All => "all".into(),
        }
    }
}
