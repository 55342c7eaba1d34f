//! Applies a diff to the elements of a tree.

use std::collections::BTreeMap;

use super::parse::Entry;
use super::roles::Kind;
use super::{Node, line::Parts};

/// The elements after the diff, in order. A diff gives an added element's depth but not its parent, so it goes
/// after the line before it in the diff, or else after the index before its own, or else last in the window.
pub(super) fn apply<'a>(old: &'a [Node], removed: &[(u32, u32)], lines: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
    let is_removed = lookup(removed);
    let old: Vec<&Node> = old.iter().filter(|node| !is_removed(node.index)).collect();
    let positions: BTreeMap<u32, usize> = old.iter().enumerate().map(|(at, node)| (node.index, at)).collect();
    let is_menu_bar = |Parts { kind, .. }: &Parts| *kind == Kind::MenuBar;
    let menu_bar = old.iter().position(|node| node.depth == 0 && is_menu_bar(&node.parts)).unwrap_or(old.len());
    let mut kept: Vec<Entry> = old.iter().map(|node| node.entry()).collect();

    // Added elements, by the number of kept ones that must come before them.
    let mut added: BTreeMap<usize, Vec<Entry>> = BTreeMap::new();
    let mut previous: Option<(usize, u32)> = None;
    for line in lines {
        let depth = line.depth;
        if let Some(&at) = positions.get(&line.index) {
            kept[at] = line;
            previous = Some((at + 1, depth));
            continue;
        }
        let neighbour = positions.get(&line.index.wrapping_sub(1)).map(|at| at + 1).filter(|&at| at <= menu_bar);
        let place = match previous {
            Some((place, above)) if above < depth => place,
            Some((place, _)) => place.max(neighbour.unwrap_or(0)),
            None => neighbour.unwrap_or(menu_bar),
        };
        added.entry(place).or_default().push(line);
        previous = Some((place, depth));
    }

    let mut merged = Vec::with_capacity(kept.len());
    let mut waiting: Vec<Entry> = Vec::new();
    let mut shallowest = u32::MAX;
    for (at, entry) in kept.into_iter().enumerate() {
        for line in added.remove(&at).unwrap_or_default() {
            shallowest = shallowest.min(line.depth);
            waiting.push(line);
        }
        // Placed any sooner, they would take another element's children for their own.
        if entry.depth <= shallowest {
            merged.append(&mut waiting);
            shallowest = u32::MAX;
        }
        merged.push(entry);
    }
    merged.extend(waiting.into_iter().chain(added.into_values().flatten()));
    merged
}

/// Tests an index against ranges without listing them: one range may span billions.
fn lookup(ranges: &[(u32, u32)]) -> impl Fn(u32) -> bool + use<> {
    let mut ranges = ranges.to_vec();
    ranges.sort_unstable();
    let mut furthest = 0;
    for (_, to) in &mut ranges {
        furthest = furthest.max(*to);
        *to = furthest;
    }
    move |index| ranges[..ranges.partition_point(|&(from, _)| from <= index)].last().is_some_and(|&(_, to)| index <= to)
}
