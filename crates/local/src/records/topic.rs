//! What a page is about, by its title, its heading, its address and its current links.

use jev_cu_core::role::Role;

use super::{
    address::{is_address, path_of},
    name::is_plural,
    scene::Scene,
};
use crate::{
    language::{Shape, Text, Word},
    view::{Control, View},
};

impl<'a> Scene<'a> {
    pub(super) fn read_topic(&mut self) {
        let screen = self.view.screen;
        let is_current =
            |control: &&Control| control.el.states.selected && (control.el.is_link() || control.el.role == Role::Tab);
        let current = self.view.controls.iter().filter(is_current);
        let current: Vec<&str> = current.map(|control| control.el.label.as_str()).collect();
        // What was searched for is not what the page is about.
        let is_query = |part: &&str| ["q=", "query=", "search=", "s="].iter().any(|key| part.starts_with(key));
        let parts: Vec<&str> = path_of(&screen.place).split(['?', '&']).filter(|part| !is_query(part)).collect();
        // A key of several words, such as `modelFilter`, names an option and no subject.
        let subject = |part: &'a str| {
            part.split_once('=').filter(|(key, _)| key.contains(char::is_uppercase)).map_or(part, |(_, value)| value)
        };
        let address = Text::code(&parts.into_iter().map(subject).collect::<Vec<_>>().join(" ")).source;
        self.heading = Text::new(main_heading(self.view));
        let (title, heading) = (self.title_without_site(), &self.heading.source);
        self.topic = Text::new(&format!("{title} ; {heading} ; {address} ; {}", current.join(" ; ")));
    }

    /// The "Bike" of "Larkspur Bike Hire" does not make every page a list of bikes.
    fn title_without_site(&self) -> String {
        let is_site_name = |part: &&str| {
            let words = Text::new(part).words;
            let is_kind =
                |word: &Word| !is_plural(word) && self.intent.kind.head().is_some_and(|it| it.stem == word.stem);
            let is_plain =
                |word: &Word| word.shape == Shape::Letters && part[word.at.clone()].starts_with(char::is_uppercase);
            matches!(&words[..], [first, middle, last] if is_kind(middle) && first.tags.is_empty() && !last.is_kind() && !last.means("generic") && words.iter().all(is_plain))
        };
        // A drawer of links has no title but their labels.
        let is_drawer = |part: &&str| {
            self.links()
                .filter(|it| {
                    it.el.context.dialog == part.trim() && is_address(&it.el.hints.href) && part.contains(&it.el.label)
                })
                .count()
                > 2
        };
        self.view
            .frame()
            .source
            .split(['|', ';', '—', '–'])
            .filter(|part| !is_site_name(part) && !is_drawer(part))
            .collect::<Vec<_>>()
            .join(";")
    }
}

/// The first section that is no part of the site's navigation.
fn main_heading<'a>(view: &View<'a>) -> &'a str {
    let sections = |navigation: bool| {
        let elements = view
            .screen
            .elements
            .iter()
            .filter(move |el| el.states.navigation == navigation && el.role != Role::Menuitem);
        // A card's heading is its row too.
        let own = elements.filter(|el| el.context.row != el.context.section);
        own.map(|el| el.context.section.as_str()).filter(|section| !section.is_empty())
    };
    let is_toolbar =
        |section: &str| Some(Text::new(section)).is_some_and(|it| it.words.len() == 2 && it.words[1].means("tools"));
    sections(false)
        .find(|section| sections(true).all(|other| other != *section) && !is_toolbar(section))
        .unwrap_or_default()
}
