//! Goals that pick a table's rows by place, by rank or by a value that they share.

use jev_cu_core::{role::Role, screen::Element};

use crate::{
    intents::{holding, page, to},
    stage::*,
    tables::{row, site},
};

const POTS: [[&str; 4]; 3] = [
    ["Bowl", "Glazed", "9", "2031-05-02"],
    ["Cone", "Plain", "4", "2031-03-01"],
    ["Urn", "Glazed", "30", "2031-04-07"],
];

fn table(order: [usize; 3]) -> Vec<Element> {
    let heading = |name: &str| with(to(&format!("pots?o={name}"), name), |el| el.states.heading = true);
    let one = |(at, number): (usize, u32)| {
        let cells: Vec<_> =
            [("", "")].into_iter().chain(["Name", "Finish", "Price", "Fired"].into_iter().zip(POTS[at])).collect();
        let tick = with(checkbox("Select", false), |el| el.form = None);
        row(number, &cells, [tick, to(&format!("pots/{at}"), POTS[at][0])])
    };
    let actions = with(button("With selected"), |el| (el.states.popup, el.hints.entries) = (true, "Archive".into()));
    [actions, heading("Price"), heading("Fired")].into_iter().chain(order.into_iter().zip(1..).flat_map(one)).collect()
}

fn pots() -> Stage {
    let sorted = |order: [usize; 3]| {
        move |screen: &mut jev_cu_core::screen::Screen| {
            screen.elements.retain(|el| el.states.navigation);
            add(screen, table(order));
        }
    };
    site("Pots", table([0, 1, 2]))
        .on("click Price", sorted([1, 0, 2]))
        .on("click Fired", sorted([1, 2, 0]))
        .on("click With selected", |screen| add(screen, [control(Role::Menuitem, "Archive")]))
        .on(
            &format!("click {CONE}"),
            page("pots/1", "Cone | Edit pot", "", || vec![holding("Price", "4"), submit("Save")]),
        )
}

const BOWL_BOX: &str = "Select ( Bowl Glazed 9 2031-05-02)";
const URN_BOX: &str = "Select ( Urn Glazed 30 2031-04-07)";
const CONE: &str = "Cone ( Cone Plain 4 2031-03-01)";

#[test]
fn a_row_is_opened_by_its_place_or_its_rank() {
    expect(
        pots,
        &[
            ("Open the second pot", &format!("click {CONE}; done")),
            ("Open the last one", "click Urn ( Urn Glazed 30 2031-04-07); done"),
            ("Open the cheapest pot", &format!("click Price; click {CONE}; done")),
            ("Open the oldest pot", &format!("click Fired; click {CONE}; done")),
            ("Open the fifth pot", "abstain"),
        ],
    );
}

#[test]
fn a_sort_by_date_takes_the_one_column_of_dates() {
    expect(pots, &[("Sort the pots by date, oldest first", "click Fired; done")]);
}

#[test]
fn a_verb_for_all_ticks_only_the_rows_that_fit() {
    let steps = format!("click {BOWL_BOX}; click {URN_BOX}; click With selected; click Archive; done");
    expect(pots, &[("Archive all glazed pots", &steps)]);
}

#[test]
fn a_verb_for_all_stops_where_rows_are_out_of_sight() {
    let paged = || site("Pots", [table([0, 1, 2]), vec![to("pots?page=2", "Next")]].concat());
    expect(paged, &[("Archive all pots", "abstain")]);
}

#[test]
fn rows_that_no_cell_tells_apart_are_not_all_taken() {
    for goal in ["Archive all my pots", "Archive both pots"] {
        let moves = pots().run(goal);
        assert!(moves.ends_with("abstain") && !moves.contains("click Select"), "{goal}: {moves}");
    }
}

#[test]
fn a_row_is_ticked_by_a_cells_text() {
    expect(pots, &[("Tick Bowl and Urn", &format!("click {BOWL_BOX}; click {URN_BOX}; done"))]);
}

#[test]
fn an_earlier_clause_says_whose_field_is_meant() {
    expect(pots, &[("Find Cone and change its price to 5", &format!("click {CONE}; type Price=5; click Save; done"))]);
}

#[test]
fn a_filter_takes_a_value_as_the_table_spells_it() {
    let filtered = || site("Pots", [vec![field("Finish"), submit("Filter")], table([0, 1, 2])].concat());
    assert!(filtered().run("Show only the glazed pots").starts_with("type Finish=Glazed; click Filter"));
}
