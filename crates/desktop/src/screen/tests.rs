use jev_cu_core::screen::Scroll;

use super::*;

fn screen_of(windows: impl IntoIterator<Item = Node>) -> Screen {
    let mut tree = Tree { windows: windows.into_iter().collect(), ..Tree::default() };
    tree.windows.iter_mut().for_each(into_reading_order);
    build("app", &tree, &mut Numbering::default())
}

fn window(children: impl IntoIterator<Item = Node>) -> Node {
    Node::named(Role::Window, "Main").holding(children)
}

fn button(name: &str) -> Node {
    Node::named(Role::Button, name)
}

fn text(words: &str) -> Node {
    Node::named(Role::Text, words)
}

fn field(id: &str) -> Node {
    Node { id: id.into(), role: Role::Textbox, editable: true, ..Node::default() }
}

fn labels(screen: &Screen) -> Vec<&str> {
    screen.elements.iter().map(|element| element.label.as_str()).collect()
}

#[test]
fn names_lose_their_toolkit_noise() {
    let icon = |tooltip: &str| Node { id: tooltip.into(), description: tooltip.into(), ..button("") };
    let buttons = [button("7 7"), button("_Save As _Save As"), button("_Retry Retry"), button("New \u{1b}tab   ")];
    let icons = [icon("Clear [Escape]"), icon("Find (Ctrl+F)"), icon("Delete (all)")];
    let screen = screen_of([window(buttons.into_iter().chain(icons))]);
    assert_eq!(labels(&screen), ["7", "_Save As", "Retry", "New tab", "Clear", "Find", "Delete (all)"]);
}

#[test]
fn a_field_takes_the_caption_beside_or_above_it_and_not_its_neighbours() {
    let screen = screen_of([window([
        field("second").at(300, 0, 100, 20),
        field("first").at(100, 0, 100, 20),
        text("Name:").at(0, 2, 90, 16),
        text("Notes").at(0, 40, 50, 16),
        field("below").at(0, 60, 100, 20),
    ])]);
    assert_eq!(labels(&screen), ["Name", "", "Notes"]);
}

#[test]
fn a_modal_dialog_hides_the_window_and_names_itself_by_its_first_words() {
    let mut save = button("Save");
    save.states.submits = true;
    let alert = Node::named(Role::Dialog, "").holding([text("Save changes?"), text("They will be lost."), save]);
    let screen = screen_of([window([button("Open"), text("behind")]), Node { modal: true, ..alert }]);
    assert_eq!((labels(&screen), screen.title.as_str()), (vec!["Save"], "Main"));
    assert_eq!(screen.elements[0].context.dialog, "Save changes?");
    assert_eq!(screen.form_of(&screen.elements[0]).unwrap().text, "Save changes?\nThey will be lost.");
    assert!(!screen.text.contains("behind"));
}

#[test]
fn namesakes_are_told_apart_by_their_row_and_their_window() {
    let row = |name: &str| {
        let remove = Node { id: format!("remove {name}"), ..button("Remove") };
        Node { id: name.into(), role: Role::Listitem, ..Node::default() }.holding([text(name), text("2 kB"), remove])
    };
    let screen =
        screen_of([window([row("a.txt"), row("b.txt")]), Node::named(Role::Window, "Other").holding([row("c")])]);
    let removers = screen.elements.iter().filter(|element| element.label == "Remove");
    let contexts: Vec<Vec<&str>> = removers.map(|element| element.context.parts().collect()).collect();
    assert_eq!(contexts, [["a.txt 2 kB", "Main"], ["b.txt 2 kB", "Main"], ["c 2 kB", "Other"]]);
    assert!(screen.text.starts_with("a.txt\t2 kB\nb.txt\t2 kB"));
}

#[test]
fn what_is_scrolled_away_is_listed_as_out_of_view() {
    let area = Node { scroll: Scroll { down: true, ..Scroll::default() }, ..Node::named(Role::Region, "") };
    let area = area.at(0, 0, 100, 100).holding([button("near").at(0, 0, 50, 20), button("far").at(0, 500, 50, 20)]);
    let screen = screen_of([window([area])]);
    let offscreen: Vec<bool> = screen.elements.iter().map(|element| element.states.offscreen).collect();
    assert_eq!((offscreen, screen.scroll.down), (vec![false, false, true], true));
}

#[test]
fn the_focus_of_a_window_behind_does_not_count() {
    let behind = Node::named(Role::Window, "Behind").holding([Node { focused: true, ..button("Send") }]);
    assert_eq!(screen_of([Node { active: true, ..window([button("OK")]) }, behind]).focus, None);
}
