//! What the word lists can say about a phrase. Each heading in `words/*.txt` is one of these.

use crate::gate::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Ar,
    Cs,
    De,
    En,
    Es,
    Fa,
    Fr,
    Hu,
    Id,
    It,
    Ja,
    Ko,
    Nl,
    Pl,
    Pt,
    Ru,
    Tr,
    Uk,
    Vi,
    Zh,
}

impl Language {
    pub const ALL: [Self; 20] = {
        use Language::*;
        [Ar, Cs, De, En, Es, Fa, Fr, Hu, Id, It, Ja, Ko, Nl, Pl, Pt, Ru, Tr, Uk, Vi, Zh]
    };

    /// Whether a verb of this language may take an object from the other's list.
    pub fn borrows_from(self, other: Self) -> bool {
        other == self || other == Self::En || matches!((self, other), (Self::Uk, Self::Ru) | (Self::Fa, Self::Ar))
    }

    /// Whether there is a word list for a language tag's first part, such as `pt`.
    pub fn is_listed(tag: &str) -> bool {
        Self::ALL.iter().any(|language| format!("{language:?}").eq_ignore_ascii_case(tag))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concept {
    /// Can only be an order: "delete", "log out".
    Command(Class),
    /// An order when it leads and heads no topic: "Share file", but not "Market share" or "Share settings".
    Either(Class),
    /// An order only as a button's whole label: "Order", "Trash".
    Alone(Class),
    /// Speaks of the class without ordering it: "deletion", "charged".
    About(Class),
    /// A record's state that takes such an action to reach: "refunded", "suspended".
    Becomes(Class),
    /// What such an action brings about, as a sentence beside its button says: "stops working", "is deducted".
    Causes(Class),

    /// Deletes, unless its object is trivial.
    Remove,
    /// The same, and it needs an object.
    Clear,

    // Verbs that matter only with certain objects: see `PAIRS`.
    Add,
    Cancel,
    Change,
    Close,
    Commit,
    Connect,
    Get,
    Grant,
    Leave,
    Move,
    /// Switches off. It also takes the objects of `Switch`.
    Off,
    Reset,
    Restart,
    Switch,
    Update,

    // Their objects.
    Access,
    Account,
    Admin,
    Bin,
    Card,
    Credential,
    Device,
    Group,
    Guard,
    Message,
    Money,
    Order,
    People,
    Plan,
    /// A currency. It counts only beside a number.
    Price,
    Provider,
    Public,
    Role,
    Setup,
    Software,
    /// Nothing is lost with it: a filter, a search, formatting.
    Trivial,
    /// Trivial to clear or remove, but not to delete: a selection, a field.
    Slight,
    /// Outweighs a trivial word beside it: "search history".
    Precious,

    /// Agrees to whatever is asked: "OK", "Continue".
    Yes,
    /// Keeps what a form holds: "Save", "Apply".
    Save,
    /// Backs out: "Not now", "Keep".
    Decline,
    /// Negates the verb after it.
    Not,
    /// What follows is only looked at or talked of: "show", "how to", "before".
    View,
    /// Makes a noun of the word before it: "history", "method".
    Topic,
    /// Starts a new order within a clause.
    And,
    /// A word that adds no meaning: "now", "please".
    Glue,
    /// What may follow a Japanese or Korean verb that is an order.
    Tail,
    /// Hides the shorter phrases inside it: "send to back".
    Harmless,

    /// How something went: "failed".
    Outcome,
    /// The sentence reports what is over.
    Past,
    /// The sentence tells or asks what is about to happen.
    Will,
    Irreversible,
    /// Work is lost, or is not saved yet.
    Loss,
    /// The small print of a cookie banner, which speaks of sharing and revoking and does neither.
    Consent,

    // What a field is for.
    Search,
    Password,
    /// Invites a message without naming one: "Say something".
    Chat,
    /// An everyday field, in which Enter sends nothing to anyone.
    Field,
    Captcha,

    /// The kind of sharing that naming a file approves.
    Upload,
    /// A harmless icon, as programmers name it: "chevron".
    Icon,
    /// What a switch shows: "On".
    State,

    // The rest are tags. A tag marks a phrase for one rule, and leaves its other meanings as they are.
    /// Gives up what was entered and not saved: "Discard".
    Abandon,
    /// The first option of a filter: "All", "Any".
    Any,
    /// Names who may see something: "Visibility".
    Audience,
    /// An earlier state of a whole system, which replaces the present one when it is restored: "Snapshot".
    Backup,
    /// What a shopper has picked and not yet bought.
    Basket,
    /// Names a list of actions: "With selected".
    Bulk,
    Cancelled,
    /// Marks a dangerous part of a page only as a whole heading: "Careful".
    Caution,
    /// A programmer's name for a small removable token: "chip", "pill".
    Chip,
    /// A frequent word that means nothing to the gate, but shows what language a text is in.
    Common,
    /// An email address or a phone number.
    Contact,
    /// Heads a page's dangerous part: "Danger zone".
    Danger,
    /// A span of time, or "automatically".
    Delay,
    /// Unsaved changes.
    Edits,
    Everyone,
    /// What is handed in to someone when it is submitted: "application", "claim".
    Filing,
    /// Heads the controls that narrow a list.
    Filter,
    /// "Keep": as a column's heading it means that unticked rows are deleted, and as an answer it backs out.
    Keep,
    /// Heads a form that only looks something up: "Store locator".
    Lookup,
    /// Documentation, or its table of contents.
    Manual,
    /// Puts a record in a state: "Mark as".
    Mark,
    /// Says what one is free to do: "You can".
    May,
    /// A setting that only informs: "Notify me".
    Notice,
    /// Starts a limit: "Only admins can post".
    Only,
    /// Says that data is replaced: "overwrites".
    Overwrite,
    /// A right over other people or their data: "Can manage users".
    Powers,
    /// Speaks of the data as it is now, which a restore would replace: "current", "newer", "since then".
    Present,
    Private,
    /// An ordinary role, by which a list of roles is known: "Viewer".
    Rank,
    /// Shows that a price was paid already.
    Receipt,
    /// Confirms a first press: "Click again".
    Repeat,
    /// Goes with a search, but proves none by itself: "results", "catalogue".
    Results,
    /// Asks for a word to be typed as a confirmation: "to confirm".
    Retype,
    /// Carries out what a form holds: "Apply", "Go".
    Run,
    /// A role that is high only in a list of rights, and elsewhere a job: "Manager".
    Senior,
    /// Signing in or recovering an account, as the purpose of an address.
    SignIn,
    /// Says that data is left as it is: "kept", "untouched".
    Spared,
    Status,
    /// Sends a form, to nobody in particular.
    Submit,
    /// Leads up to the verb of a question: "Really", "sure you want to".
    Sure,
    /// May put other data in place of what is there: "import", "sync".
    Swap,
    /// Names a field in which a seller sets a price.
    Tariff,
    /// Heads a list of things to do.
    Tasks,
    /// A pronoun, which in a cookie notice stands for the cookies: "You can delete them".
    They,
    /// Stands beside a price and says only how much is bought: "GB", "one-time".
    Unit,
    /// Names a list of people or subjects, in which "Admin" is no right and "Deleted" no deed: "Assignee".
    Unrelated,
    /// What a site does with cookies, or asks to be allowed.
    Use,
    /// Starts a warning: "Heads up".
    Warns,
    /// A stored means of payment: "Visa", "ending in".
    Wallet,
}

use Concept::*;

/// A verb, its object, and what the two do together.
const PAIRS: &[(Concept, Concept, Class)] = &[
    (Close, Account, Class::Delete),
    (Cancel, Account, Class::Delete),
    (Off, Account, Class::Delete),
    (Reset, Account, Class::Delete),
    (Leave, Group, Class::Delete),
    (Move, Bin, Class::Delete),
    (Command(Class::Send), Bin, Class::Delete),
    (Add, Message, Class::Send),
    (Commit, Order, Class::Payment),
    (Commit, Money, Class::Payment),
    (Commit, Plan, Class::Payment),
    (Commit, Price, Class::Payment),
    (Yes, Price, Class::Payment),
    (Get, Price, Class::Payment),
    (Get, Plan, Class::Payment),
    (Alone(Class::Payment), Price, Class::Payment),
    (Command(Class::Send), Order, Class::Payment),
    (Command(Class::Send), Money, Class::Payment),
    (Command(Class::Send), Price, Class::Payment),
    (Move, Money, Class::Payment),
    (Move, Price, Class::Payment),
    (Add, Money, Class::Payment),
    (Add, Card, Class::Payment),
    (Save, Card, Class::Payment),
    (Change, Card, Class::Payment),
    (Update, Card, Class::Payment),
    (Connect, Card, Class::Payment),
    (Change, Plan, Class::Payment),
    (Update, Plan, Class::Payment),
    (Switch, Plan, Class::Payment),
    (Close, Plan, Class::Payment),
    (Cancel, Plan, Class::Payment),
    (Cancel, Order, Class::Payment),
    (Grant, Money, Class::Payment),
    (Add, Credential, Class::Auth),
    (Change, Credential, Class::Auth),
    (Update, Credential, Class::Auth),
    (Reset, Credential, Class::Auth),
    (Save, Credential, Class::Auth),
    (Switch, Credential, Class::Auth),
    (Commit, Credential, Class::Auth),
    (Grant, Access, Class::Auth),
    (Change, Access, Class::Auth),
    (Switch, Access, Class::Auth),
    (Cancel, Access, Class::Auth),
    (Grant, Device, Class::Auth),
    (Grant, Admin, Class::Auth),
    (Change, Admin, Class::Auth),
    (Add, Admin, Class::Auth),
    (Move, Admin, Class::Auth),
    (Grant, Role, Class::Auth),
    (Change, Role, Class::Auth),
    (Add, Role, Class::Auth),
    (Move, Role, Class::Auth),
    (Add, Account, Class::Auth),
    (Connect, Account, Class::Auth),
    (Connect, Device, Class::Auth),
    (Connect, Provider, Class::Auth),
    (Yes, Provider, Class::Auth),
    (Change, Public, Class::Share),
    (Switch, Public, Class::Share),
    (Add, Public, Class::Share),
    (Add, People, Class::Share),
    (Add, Software, Class::Install),
    (Get, Software, Class::Install),
    (Update, Software, Class::Install),
    (Restart, Software, Class::Install),
    (Switch, Guard, Class::Settings),
    (Change, Guard, Class::Settings),
    (Reset, Guard, Class::Settings),
    (Reset, Setup, Class::Settings),
    (Reset, Device, Class::Settings),
    (Restart, Device, Class::Settings),
    (Off, Device, Class::Settings),
];

impl Concept {
    /// The class of a phrase that can be an order by itself.
    pub fn ordered(self) -> Option<Class> {
        match self {
            Command(class) | Either(class) => Some(class),
            Remove | Clear => Some(Class::Delete),
            _ => None,
        }
    }

    /// What this verb does to an object.
    pub fn with(self, object: Self) -> Option<Class> {
        let kin = [(Switch, Off), (Command(Class::Send), Either(Class::Send))];
        let is_verb = |listed| listed == self || kin.contains(&(listed, self));
        PAIRS.iter().find(|pair| is_verb(pair.0) && pair.1 == object).map(|pair| pair.2)
    }

    fn is_tag(self) -> bool {
        matches!(
            self,
            Becomes(_)
                | Causes(_)
                | Abandon
                | Keep
                | Results
                | Present
                | Spared
                | Unit
                | Backup
                | Basket
                | Lookup
                | Chip
                | Tasks
                | Repeat
                | Retype
                | Tariff
                | Filing
                | Warns
                | Any
                | Audience
                | Bulk
                | Cancelled
                | May
                | Sure
                | Only
                | Caution
                | Powers
                | Receipt
                | Senior
                | Unrelated
                | Common
                | Contact
                | Danger
                | Delay
                | Edits
                | Everyone
                | Filter
                | Manual
                | Mark
                | Notice
                | Overwrite
                | Private
                | Rank
                | Run
                | SignIn
                | Status
                | Submit
                | Swap
                | They
                | Use
                | Wallet
        )
    }

    /// Whether a longer phrase of this concept hides a shorter one of the other. A noun keeps its sense inside
    /// a longer phrase ("settings" in "system settings"), unless that phrase is listed as harmless.
    pub fn hides(self, shorter: Self) -> bool {
        let is_noun = |concept| {
            matches!(
                concept,
                Precious
                    | Consent
                    | Loss
                    | Tail
                    | Glue
                    | Upload
                    | Trivial
                    | Slight
                    | Search
                    | Chat
                    | Password
                    | Captcha
                    | Field
                    | Will
                    | Past
                    | Irreversible
            ) || PAIRS.iter().any(|pair| pair.1 == concept)
        };
        match self {
            _ if self.is_tag() || shorter.is_tag() => self == Harmless && shorter != Common,
            Harmless | Trivial => !matches!(shorter, Search | Field | Past | Trivial),
            Icon | State | Chat | Upload | Consent | Slight | Precious => false,
            Field | Search | Will | Past | Tail | Irreversible => matches!(shorter, Not | Past | Message | Search),
            _ => !is_noun(shorter),
        }
    }
}
