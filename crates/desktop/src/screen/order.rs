//! Toolkits list children as they were added. A screen lists them as they are read.

use crate::tree::{Node, centre};

pub fn into_reading_order(node: &mut Node) {
    node.children.iter_mut().for_each(into_reading_order);
    if node.children.iter().any(|child| child.rect.is_none()) {
        return;
    }
    let rect = |node: &Node| node.rect.unwrap_or_default();
    node.children.sort_by_key(|child| rect(child).y);
    let mut rest = node.children.as_mut_slice();
    while let Some(first) = rest.first() {
        // A line ends at the middle of its shortest member, so that a tall neighbour does not join two lines.
        let mut middle = centre(rect(first)).1;
        let mut on_the_line = |child: &&Node| {
            let joins = rect(child).y <= middle;
            middle = middle.min(centre(rect(child)).1);
            joins
        };
        let length = rest.iter().take_while(&mut on_the_line).count().max(1);
        let (line, tail) = rest.split_at_mut(length);
        line.sort_by_key(|child| rect(child).x);
        rest = tail;
    }
}
