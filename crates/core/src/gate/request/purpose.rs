//! Tells the requests that only read, and those that only count visits, from writes.
//!
//! A read-only run lets out whatever is called a read here, so a name that could go either way is a write.

use super::{
    name::{Name, lists},
    parts::Parts,
};

/// Verbs that read, with or without an object.
const READS: &str =
    "search msearch query find lookup suggest suggestions autocomplete typeahead preview validate get fetch";
/// Verbs that read only before an object: `POST /list` may add to a list, and `POST /listOrders` does not.
const READS_OBJECT: &str = "list load count describe retrieve";
/// These read after the name of a collection, as in `POST /orders/filter`.
const READS_COLLECTION: &str = "filter count paginate aggregate facets";
/// Other names of what answers without storing.
const READING_ENDPOINTS: &str = "markup rendermarkdown";
/// Any of these in a name outweighs a reading verb: `getOrCreate`, `search_and_replace`.
const WRITES: &str = "add create new insert save saved store set put post update upsert edit change modify replace \
    rename move delete remove destroy clear reset send submit mark apply start run execute import upload subscribe \
    buy pay claim book and or then";
const SQL_WRITES: &str = "insert update delete drop truncate alter create replace merge grant revoke call exec";

/// The endpoints that collect visits, timings and errors.
const COLLECTORS: &str = "collect track telemetry beacon analytics rum vitals webvitals envelope ping heartbeat \
    keepalive pageview pageviews impression impressions cspreport matomo piwik";
/// These are collectors only under one of the above, or with a field that names an event.
const EVENT_ENDPOINTS: &str = "event events e t p i log logs capture metrics stats v1 v2 hit";
const COLLECTOR_HOSTS: &str = "collector ingest telemetry rum google-analytics doubleclick";

impl Parts<'_> {
    /// `search_form` is the address of the search form that the action submitted, if it did.
    pub fn reads(&self, search_form: Option<&str>) -> bool {
        if lists("PROPFIND REPORT SEARCH QUERY", &self.method) {
            return true;
        }
        if self.method != "POST" || self.sql_verbs().any(|verb| verb.is(SQL_WRITES)) {
            return false;
        }
        if let Some(reads) = self.graphql_reads {
            return reads;
        }
        let commands: Vec<Name> = self.commands.iter().map(|command| Name::of(&command.value)).collect();
        if self.endpoint().into_iter().chain(&commands).any(|name| name.has(WRITES) && !is_reading(name)) {
            return false;
        }
        let of_collection = matches!(&self.path[..], [.., list, last] if last.is(READS_COLLECTION) && list.is_plural());
        let at_reader = !self.ends_in_id && (of_collection || self.endpoint().is_some_and(is_reading));
        let without_query = |url: &str| url.split(['?', '#']).next().map(str::to_owned);
        let from_search =
            self.request.document && search_form.and_then(without_query) == without_query(&self.request.url);
        match commands.is_empty() {
            true => at_reader || from_search,
            false => commands.iter().all(is_reading),
        }
    }

    /// Whether it reports a visit, a timing or an error, and changes nothing that a user keeps.
    pub fn is_analytics(&self) -> bool {
        if self.method != "POST" || self.request.document {
            return false;
        }
        let names_event = || {
            let is_event = |name: Name| name.is("event eventname eventtype eventsevent eventsname eventstype");
            let has = |name: &str| self.fields.iter().any(|field| field.leaf().is(name));
            self.fields.iter().any(|field| is_event(Name::of(&field.name))) || (has("category") && has("action"))
        };
        let in_collector = || self.path.iter().any(|name| name.is(COLLECTORS));
        let collects =
            |name: &Name| name.is(COLLECTORS) || (name.is(EVENT_ENDPOINTS) && (in_collector() || names_event()));
        self.host.split('.').any(|label| lists(COLLECTOR_HOSTS, label))
            || (!self.ends_in_id && self.endpoint().is_some_and(collects))
    }

    /// The first word of each statement in a field that holds SQL, and in a `WITH` statement every word.
    pub fn sql_verbs(&self) -> impl Iterator<Item = Name> {
        let is_sql_endpoint = self.endpoint().is_some_and(|name| name.has("query queries sql execute"));
        let texts = self.fields.iter().filter(move |field| {
            let name = field.leaf();
            name.is("sql statement") || (is_sql_endpoint && name.is("query q") && self.graphql_reads.is_none())
        });
        texts.flat_map(|field| field.value.split(';')).flat_map(|statement| {
            let lines = statement.lines().filter(|line| !line.trim_start().starts_with("--"));
            let words: Vec<&str> =
                lines.flat_map(|line| line.split([' ', '\t', '('])).filter(|w| !w.is_empty()).collect();
            let is_with = words.first().is_some_and(|first| first.eq_ignore_ascii_case("with"));
            // A search for one or two words is not a statement.
            let verbs = if is_with { words.len() } else { usize::from(words.len() > 2) };
            words.into_iter().take(verbs).map(Name::of)
        })
    }
}

fn is_reading(name: &Name) -> bool {
    // The object of a reading verb may be spelt like a writing one: `getPost`, `searchBook`.
    let joins = name.has("and or then");
    let leads = name.starts_with(READS) || (name.starts_with(READS_OBJECT) && name.0.len() > 1);
    let verb_follows = name.0.len() == 2 && name.ends_with("add create save update delete remove clear reset replace");
    let trails = name.ends_with("search query get") && !name.has(WRITES);
    (leads && !joins && !verb_follows) || trails || name.is(READING_ENDPOINTS)
}
