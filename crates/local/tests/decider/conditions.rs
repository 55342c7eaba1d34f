//! "If" and "each", which are worked out in code from what the screen shows.

use jev_cu_core::screen::{Dialog, Screen};

use crate::stage::*;

fn bill() -> Stage {
    let text = "Total: €42.50\nStatus: Sent\nHolder: Ada Lovelace\nCredit: -€5\nDue: 3 January 1970";
    Stage::new(text, [button("Pay"), button("Query"), checkbox("Reminders", true)])
}

#[test]
fn a_condition_decides_which_steps_are_taken() {
    expect(
        bill,
        &[
            ("Click Pay if the total is under €50", "click Pay; done"),
            ("Click Pay if the total is over €50", "done"),
            ("Click Pay unless the total is over 50", "click Pay; done"),
            ("Click Pay, but only if the total is at most 42.50", "click Pay; done"),
            ("Click Pay if the total is less than 42.50", "done"),
            ("If the status is sent, click Pay, then click Query", "click Pay; click Query; done"),
            ("If the status is not sent, click Pay. Then click Query", "click Query; done"),
            ("If the status is overdue, click Pay, otherwise click Query", "click Query; done"),
            ("Click Query, then click Pay if the holder is Grace", "click Query; done"),
            ("If Reminders is on, click Query", "click Query; done"),
            ("If Reminders is off, click Query", "done"),
            ("Click Pay if Due is after tomorrow", "click Pay; done"),
        ],
    );
}

#[test]
fn a_condition_that_is_not_certain_stops_the_run_before_its_step() {
    let goals = [
        "Click Pay if it is under €50",
        "Click Pay if the fee is under €50",
        "Click Pay if the total is under $50",
        "Click Pay if the total is low",
        "Click Pay if the credit is over 1",
        "Click Pay if the holder is Ada",
        "Click Pay if the holder is rich",
        "Click Pay if the total is between 40 and 50",
        "Click Pay if the total is under 50 and the status is paid",
        "Click Pay if the total is under 50 or over 90",
        "Click Query and click Pay if the total is under 50",
        "Click Pay, otherwise click Query",
    ];
    expect(bill, &goals.map(|goal| (goal, "abstain")));
}

#[test]
fn a_condition_is_read_once_and_can_forbid_saving() {
    let paying = || bill().on("click Pay", |screen| screen.text = "Total: €0".into());
    expect(paying, &[("If the total is over 10, click Pay, otherwise click Query", "click Pay; done")]);
    expect(
        || Stage::new("Stock: 4", [field("Price"), submit("Save")]),
        &[
            ("Set the price to 9, then save if the stock is over 3", "type Price=9; click Save; done"),
            ("Set the price to 9, then save if the stock is over 5", "type Price=9; done"),
        ],
    );
}

#[test]
fn a_cell_is_read_only_where_the_columns_line_up() {
    let goal = "Click Order if the stock of Tape is under 10";
    let table = |text: &'static str| move || Stage::new(text, [button("Order")]);
    expect(table("Name\tStock\nBoxes\t240\tEdit\nTape\t8\tEdit"), &[(goal, "click Order; done")]);
    expect(table("Name\tShelf\tStock\n1\tBoxes\t3\t240\n2\tTape\t4\t80"), &[(goal, "abstain")]);
}

const ROWS: [&str; 3] = ["A-1 Paid $80 2", "A-10 Not paid $210 15", "A-2 Paid $145 5"];

fn orders() -> Stage {
    let text = "Order\tStatus\tTotal\tItems\nA-1\tPaid\t$80\t2\nA-10\tNot paid\t$210\t15\nA-2\tPaid\t$145\t5";
    Stage::new(
        text,
        ROWS.into_iter().flat_map(|row| [checkbox("", false), button("Archive")].map(|it| in_row(row, it))),
    )
}

#[test]
fn each_row_that_satisfies_a_comparison_is_acted_on() {
    let on = |label: &str, rows: &[usize]| {
        rows.iter().map(|&row| format!("click {label} ({}); ", ROWS[row])).collect::<String>() + "done"
    };
    expect(
        orders,
        &[
            ("Archive every order over $100", &on("Archive", &[1, 2])),
            ("Archive all orders whose total is under 100", &on("Archive", &[0])),
            ("Archive each order with at least 5 items", &on("Archive", &[1, 2])),
            ("Archive all orders where the status is paid", &on("Archive", &[0, 2])),
            ("Archive all orders whose status is not paid", &on("Archive", &[1])),
            ("Archive all paid orders", &on("Archive", &[0, 2])),
            ("For each order over $200, click Archive", &on("Archive", &[1])),
            ("Select all orders with more than 5 items", &on("", &[1])),
            ("Archive every order over $900", "abstain"),
            ("Archive every order whose weight is over 3", "abstain"),
            ("Select all orders that are not paid", "abstain"),
        ],
    );
}

#[test]
fn each_is_not_done_while_rows_may_be_left() {
    let first = format!("click Archive ({})", ROWS[1]);
    let leaving = || {
        orders().on(&first, |screen| *screen = Screen { place: "https://example.test/10".into(), ..Screen::default() })
    };
    expect(leaving, &[("Archive every order over $100", &format!("{first}; abstain"))]);
    let asking = || {
        let ask = |screen: &mut Screen| {
            screen.dialog = Some(Dialog { text: "Archive this order?".into(), modal: true, ..Dialog::default() });
            screen.elements.clear();
            add(screen, ["Cancel", "OK"].map(|label| with(button(label), |el| el.context.dialog = "Archive".into())));
        };
        orders().on(&first, ask).on("click OK", |screen| *screen = orders().screen)
    };
    let steps = format!("{first}; click OK; click Archive ({}); done", ROWS[2]);
    expect(asking, &[("Archive every order over $100", &steps)]);
}
