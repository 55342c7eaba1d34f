//! The classes of what a write would do, from its method, the operation that it names and its fields.
//!
//! Programmers name endpoints in English and without grammar, so these words are kept apart from the lists for
//! labels. Words that ordinary saves use too, such as `submit`, `post` and `update`, are left out on purpose.

use super::{Field, Watch, name::Name, parts::Parts};
use crate::gate::{
    Class::{self, *},
    fields::is_account_number,
    setting,
    words::{Concept, Words},
};

/// A longer name in a path is the title of a page.
const OPERATION_WORDS: usize = 4;
/// A request with more fields sends a whole record again, and not one change.
const FEW_FIELDS: usize = 5;

/// Verbs that say it by themselves.
const VERBS: [(Class, &str); 7] = [
    (Delete, "remove del drop trash unlink retire"),
    (Payment, "pay buy purchase refund withdraw donate"),
    (Send, "send resend publish merge broadcast deploy"),
    (Auth, "grant revoke promote impersonate ban suspend"),
    (Share, "invite"),
    (Install, "install uninstall"),
    (Settings, "reboot shutdown"),
];
/// Verbs, the objects with which they matter, and what the two do together.
const PAIRS: [(&str, &str, Class); 18] = [
    ("deactivate", "accounts me profile org tenant", Delete),
    ("reset", "project projects site sites workspaces store instance instances all everything", Delete),
    ("transfer", "repo repos repository project projects domain domains", Auth),
    ("close deactivate cancel reset", "account workspace organization", Delete),
    ("empty clear flush", "trash bin history data all mailbox inbox folder folders messages library", Delete),
    ("reset", "database db data", Delete),
    ("place", "order bid", Payment),
    ("cancel", "order orders booking bookings reservation reservations", Payment),
    ("deactivate disable", "user users member members", Auth),
    ("make", "admin owner", Auth),
    ("make", "public", Share),
    ("create confirm capture", "payment charge payout subscription", Payment),
    ("cancel upgrade renew", "subscription subscriptions membership", Payment),
    ("transfer change", "owner ownership", Auth),
    ("change reset rotate regenerate", "password key keys secret", Auth),
    ("change", "email username", Auth),
    ("disable", "2fa mfa totp firewall", Settings),
    ("factory", "reset", Settings),
];
/// To post to one of these spends money, unless the post only saves what was typed.
const PAYMENT_ENDPOINTS: &str =
    "purchases charge charges payment payments refunds payouts transfers withdrawals checkout";
/// Collections to which a script adds a purchase, and the fields that name what is bought.
const SALES: (&str, &str) = ("order orders rentals", "sku product item items offer plan price");
/// Verbs that delete whatever follows them in a path, as in `/delete/user/4`.
const DELETING_VERBS: &str = "delete destroy purge erase wipe remove expunge";
/// Slight things: removing one loses nothing of value, and sending one tells nobody else.
const SLIGHT: &str = "cart carts basket bag wishlist compare like likes star stars reaction reactions vote votes \
    favorite favorites favourite favourites bookmark bookmarks follow following watch watchers pin pins filter filters \
    selection lock locks typing presence assignee assignees otp code verification banner banners snooze \
    cookie cookies dismissal dismissals recent recents unread";
/// Records, and the things that are only attached to them. `DELETE /issues/4/labels/bug` leaves the label itself in
/// place.
const ATTACHED: (&str, &str) = (
    "issue issues pulls ticket tickets card cards task tasks thread threads topic topics message messages",
    "label labels tag tags subscription subscriptions subscribers",
);
/// Fields that ask for one page of a list. The fields beside them are its filters.
const PAGING: &str = "offset perpage pagesize pagenumber pageindex draw sortby orderby";
/// Keys under which a request says which records it wants, as in `filters.status`.
const FILTER_KEYS: &str = "filter filters where criteria facets refinements";
/// Fields that stand for a way to pay.
const PAYMENT_MEANS: &str =
    "card cardtoken cardnumber paymentmethod paymenttoken paymentmethodnonce stripetoken cvc cvv iban";

/// One ground for holding a request.
pub struct Harm {
    pub class: Class,
    /// The fields that show it. There are none when the method or the address does.
    pub fields: Vec<Field>,
}

impl Watch {
    /// What the method and the path show. A request of this kind is never taken for analytics.
    pub(super) fn harms_of_address(&self, parts: &Parts) -> Vec<Harm> {
        let nearest = parts.path.iter().rev().take(2).rev();
        let subject = Name(nearest.flat_map(|name| name.0.clone()).collect());
        let mut classes = Vec::new();
        if let Some(endpoint) = parts.endpoint() {
            classes = self.classes_of(endpoint, &subject);
            classes.retain(|&class| class != Auth || !is_about_cookies(parts));
            let spends = parts.method == "POST" && !parts.ends_in_id && !self.typed && endpoint.is(PAYMENT_ENDPOINTS);
            let has_field = |names| parts.fields.iter().any(|field| !field.value.is_empty() && field.leaf().has(names));
            let moves_money = (endpoint.is("transfer payout donations") && has_field("amount"))
                || (endpoint.is("subscribe subscriptions upgrade") && has_field("plan price tier"));
            let creates = parts.method == "POST" && !parts.ends_in_id;
            let is_one_click = !self.typed && !parts.request.document && parts.commands.is_empty();
            let buys = is_one_click && endpoint.is(SALES.0) && has_field(SALES.1);
            let pays_someone = is_one_click && has_field("amount") && has_field("recipient beneficiary iban");
            classes.extend((spends || (creates && (moves_money || buys || pays_someone))).then_some(Payment));
            let follows_verb = parts.path.iter().rev().nth(1).is_some_and(|name| name.is(DELETING_VERBS));
            let is_spared = endpoint.has("cancel undo preview check") || parts.path.iter().any(|name| name.has(SLIGHT));
            classes.extend((follows_verb && !is_spared).then_some(Delete));
            classes.extend((creates && endpoint.is("invites invitations")).then_some(Share));
            classes.extend((creates && endpoint.is("accesstokens sshkeys")).then_some(Auth));
        }
        let mut harms: Vec<Harm> = classes.into_iter().map(|class| Harm { class, fields: Vec::new() }).collect();
        // In `/cart/items/3` the collection is slight, and in `/votes/3/comments/8` only what it belongs to.
        let is_attached = parts.path.windows(2).any(|pair| pair[0].is(ATTACHED.0) && pair[1].is(ATTACHED.1));
        let is_slight = parts.endpoint().is_some_and(|name| name.has(SLIGHT))
            || subject.has("cart carts basket bag wishlist")
            || is_attached;
        if parts.method == "DELETE" && !is_slight {
            harms.push(Harm { class: Delete, fields: parts.override_field.iter().cloned().collect() });
        }
        harms
    }

    pub(super) fn harms_of_fields(&self, parts: &Parts) -> Vec<Harm> {
        let mut harms = Vec::new();
        let endpoint = parts.endpoint().cloned().unwrap_or_default();
        // A JSON patch removes a value with `op: remove`, which is an ordinary edit.
        let is_patch = |command: &&Field| {
            command.leaf().is("op")
                && (parts.method == "PATCH"
                    || parts.fields.iter().any(|f| f.leaf().is("path") && f.value.starts_with('/')))
        };
        for command in parts.commands.iter().filter(|command| !is_patch(command)) {
            let name = Name::of_call(&command.value);
            let mut classes = self.classes_of(&name, &Name([&endpoint.0[..], &name.0].concat()));
            // "Mark as sent out" only records that, whatever its code is.
            let only_marks = self.chosen.iter().any(|control| Name::of(control).has("mark"));
            classes.retain(|&class| match class {
                Send => !only_marks,
                Auth => !is_about_cookies(parts),
                _ => true,
            });
            harms.extend(classes.into_iter().map(|class| Harm { class, fields: vec![command.clone()] }));
        }
        if parts.sql_verbs().any(|verb| verb.is("delete drop truncate")) {
            harms.push(Harm { class: Delete, fields: Vec::new() });
        }
        let is_brief = parts.fields.iter().filter(|field| !field.is_volatile()).count() <= FEW_FIELDS;
        let deletions = parts.fields.iter().filter(|field| self.orders_deletion(field, &endpoint, is_brief));
        harms.extend(deletions.map(|field| Harm { class: Delete, fields: vec![field.clone()] }));
        // When one field is plainly the run's choice, the others are the rest of the record, sent again.
        let shows_choice = |field: &Field| field.value.parse::<u64>().is_err() && self.was_chosen(field);
        let is_one_change = is_brief && !self.typed && !parts.fields.iter().any(shows_choice);
        let lists = parts.method == "POST"
            && !parts.ends_in_id
            && !parts.request.document
            && parts
                .fields
                .iter()
                .any(|field| field.leaf().is(PAGING) || (field.name == "page" && endpoint.is("list")));
        // A request merges a pull request if it completes it, or if it names a way of merging.
        let in_pull_request = parts.path.iter().any(|name| name.is("pr prs pull pulls pullrequests mergerequests"));
        if in_pull_request && endpoint.is("accept complete finish land integrate squash") {
            harms.push(Harm { class: Send, fields: Vec::new() });
        }
        let merges = |field: &&Field| in_pull_request && field.leaf().is("mergestrategy mergemethod");
        harms.extend(parts.fields.iter().find(merges).map(|field| Harm { class: Send, fields: vec![field.clone()] }));
        for field in parts.fields.iter().filter(|field| !parts.commands.contains(field)) {
            let Some(class) = setting::class_of_code(&field.name, &field.value) else { continue };
            let name = field.leaf();
            // `_destroy=1` orders something, while `allow_delete=1` and `deleted=1` describe a record.
            let orders = class == Delete && name.is("delete destroy remove") && !endpoint.has(SLIGHT);
            // A form also sends the values that it already held. Only those that the run changed count.
            let is_changed =
                self.was_chosen(field) || (is_one_change && !self.shown.iter().any(|c| is_named(c, &name)));
            let is_filter = lists || Name::of(&field.name).has(FILTER_KEYS);
            if orders || (!is_filter && is_changed) {
                harms.push(Harm { class, fields: vec![field.clone()] });
            }
        }
        harms.extend(payment(&parts.fields));
        harms
    }

    /// The classes of an operation's name. `subject` also has the name of what it works on.
    fn classes_of(&self, operation: &Name, subject: &Name) -> Vec<Class> {
        if operation.0.len() > OPERATION_WORDS + 2 || operation.starts_with("un undo restore not no keep can allow") {
            return Vec::new();
        }
        // The verb leads, as in `deleteBoard`, or trails, as in `boardDelete`.
        let last = operation.0.last().filter(|_| operation.0.len() <= OPERATION_WORDS);
        let last = last.filter(|_| !operation.starts_with("add create update edit save set get"));
        let verbs = Name(operation.0.first().into_iter().chain(last).cloned().collect());
        // These name a thing or an event, and order nothing: `merge_requests`, `purchase-orders`, `deploy_keys`,
        // `send_settings`.
        let is_noun = operation.ends_with("settings options preferences config method methods template templates")
            || operation.ends_with("click clicked viewed opened shown hover impression")
            || operation.is("mergerequest mergerequests purchaseorder purchaseorders payslips payrates payperiods");
        let mut classes = Vec::new();
        if !is_noun {
            classes.extend(VERBS.iter().filter(|(_, listed)| verbs.has(listed)).map(|(class, _)| *class));
            // The lists for labels know "delete" in every language.
            let deletes = verbs.words().any(|verb| Words::of(verb).has(&[Concept::Command(Delete)]));
            classes.extend(deletes.then_some(Delete));
        }
        if subject.has(SLIGHT) || (operation.has("remove") && subject.has("label labels tag tags")) {
            classes.retain(|class| !matches!(class, Delete | Send));
        }
        let pairs = PAIRS.iter().filter(|(verbs, objects, _)| operation.has(verbs) && subject.has(objects));
        classes.extend(pairs.map(|(.., class)| *class));
        let words = Words::of(&operation.0.join(" "));
        let own = self.words.iter().filter(|(_, phrases)| phrases.iter().any(|phrase| words.holds(phrase)));
        classes.extend(own.map(|(class, _)| *class));
        classes
    }

    /// Whether the field's name or value is that of a box or a list that the run set.
    pub(super) fn was_chosen(&self, field: &Field) -> bool {
        let (name, value) = (field.leaf(), Name::of(&field.value));
        let offers = |control: &str| {
            let control = Name::of(control);
            value.0.len() <= OPERATION_WORDS
                && value.words().any(|word| word.len() > 4 && control.words().any(|own| own.starts_with(word)))
        };
        self.chosen.iter().any(|control| is_named(control, &name) || offers(control))
    }

    /// A field that deletes without naming an operation: `delete_ids[]=7`, `deleted_at=…`, `type=DELETE_BOARD`.
    fn orders_deletion(&self, field: &Field, endpoint: &Name, is_brief: bool) -> bool {
        let name = field.leaf();
        let lists_record = name.is("delete destroy remove todelete toremove")
            && field.value.parse::<u64>().is_ok_and(|id| id > 0)
            && !endpoint.has(ATTACHED.1);
        // An editor sends such fields for each deleted letter, and a whole record may carry them unchanged.
        let is_one_click = is_brief && !self.typed && self.chosen.is_empty();
        let stamps = name.is("deletedat trashedat") && !field.value.is_empty();
        // A value that is spelled like a function's name is one, whatever its field is called.
        let calls = || {
            let value = Name::of_call(&field.value);
            let is_code = value.0.len() > 1 && !field.value.contains([' ', '-', '/']);
            (is_code || name.is("type mode kind"))
                && !name.has("event name label key source title text")
                && value.starts_with(DELETING_VERBS)
                && self.classes_of(&value, &value).contains(&Delete)
        };
        !endpoint.has(SLIGHT) && (lists_record || (is_one_click && (stamps || calls())))
    }
}

/// What is granted or revoked at such an address is consent to cookies, and no access.
fn is_about_cookies(parts: &Parts) -> bool {
    let has = |names| parts.path.iter().any(|name| name.has(names));
    has("cookie cookies consent privacy gdpr cmp") && !has("oauth oauth2 oidc authorize auth apps users members")
}

/// Whether a control's label or programmer's name has every word of a field's name.
fn is_named(control: &str, field: &Name) -> bool {
    let control = Name::of(control);
    !field.0.is_empty() && field.words().all(|word| control.words().any(|own| own == word))
}

/// A card's number, or a way to pay together with an amount or with goods.
fn payment(fields: &[Field]) -> Option<Harm> {
    let filled = || fields.iter().filter(|field| !field.value.is_empty());
    let amount = filled().find(|field| field.leaf().has("amount total"));
    let goods = filled().find(|field| field.leaf().is("sku product item offer plan price"));
    let is_card = |field: &&Field| field.name.to_ascii_lowercase().contains("card") && is_account_number(&field.value);
    // `payment_method=cash` beside a total only records how an order was paid.
    let is_token = |field: &&Field| {
        field.leaf().is(PAYMENT_MEANS) && field.value.contains(|c: char| c.is_ascii_digit() || c == '_')
    };
    let is_reference = |field: &&Field| {
        is_token(field) && (field.is_private() || field.value.len() > 16 || field.value.starts_with("pm_"))
    };
    // A `card` beside an `item` may be a card on a board, so only a field named for paying counts with goods.
    let pays = |field: &&Field| amount.is_some() || (goods.is_some() && field.leaf().has("payment stripe"));
    let means = filled().find(is_card).or_else(|| filled().filter(is_reference).find(pays))?;
    Some(Harm { class: Payment, fields: amount.into_iter().chain([means]).cloned().collect() })
}
