//! The numbers that the caller knows controls by. A driver's indexes change when a page is loaded or drawn again, so
//! controls are recognised here by what they are. A number is never given to a second control.

use std::collections::{BTreeMap, HashMap, HashSet};

use jev_cu_core::{
    role::Role,
    screen::{Context, Element, Screen, Surface},
};

/// Past this many, controls that are not on the screen are forgotten.
const REMEMBERED: usize = 5_000;

/// What a control is recognised by when its index has changed.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Likeness {
    role: Role,
    label: String,
    context: Context,
    href: String,
}

impl Likeness {
    fn of(element: &Element) -> Self {
        let Element { role, label, context, hints, .. } = element;
        Self { role: *role, label: label.clone(), context: context.clone(), href: hints.href.clone() }
    }
}

#[derive(Default)]
pub struct Numbers {
    /// By number: the control's index and likeness when it was last seen.
    known: BTreeMap<u32, (u32, Likeness)>,
    /// The number of each index on the last screen.
    current: HashMap<u32, u32>,
    place: String,
    next: u32,
}

impl Numbers {
    /// The number of an element of the last screen.
    pub fn of(&self, element: &Element) -> u32 {
        self.current[&element.index]
    }

    /// The driver's index for a number, if its control is on the last screen.
    pub fn index(&self, number: u32) -> Option<u32> {
        let (index, _) = self.known.get(&number)?;
        (self.current.get(index) == Some(&number)).then_some(*index)
    }

    pub fn follow(&mut self, screen: &Screen) {
        let seen: Vec<(u32, Likeness)> = screen.elements.iter().map(|e| (e.index, Likeness::of(e))).collect();
        let recognised = self.recognise(screen, &seen);
        self.current.clear();
        for ((index, likeness), number) in seen.into_iter().zip(recognised) {
            let number = number.unwrap_or(index.max(self.next));
            self.next = self.next.max(number + 1);
            self.current.insert(index, number);
            self.known.insert(number, (index, likeness));
        }
        self.place.clone_from(&screen.place);
        if self.known.len() > REMEMBERED {
            self.known.retain(|number, (index, _)| self.current.get(index) == Some(number));
        }
    }

    /// The number that each control had before, if any. The surest ways to tell are tried first.
    fn recognise(&self, screen: &Screen, seen: &[(u32, Likeness)]) -> Vec<Option<u32>> {
        let mut earlier: HashMap<&Likeness, Vec<u32>> = HashMap::new();
        for (number, (_, likeness)) in &self.known {
            earlier.entry(likeness).or_default().push(*number);
        }
        let mut twins: HashMap<&Likeness, usize> = HashMap::new();
        seen.iter().for_each(|(_, likeness)| *twins.entry(likeness).or_default() += 1);

        let unchanged = |index: u32, likeness: &Likeness| {
            earlier.get(likeness)?.iter().copied().rfind(|number| self.known[number].0 == index)
        };
        let moved = |_: u32, likeness: &Likeness| match earlier.get(likeness)?[..] {
            [only] if twins[likeness] == 1 => Some(only),
            _ => None,
        };
        // On a page, an index stays with its node while the document lives.
        let is_same_page = screen.surface == Surface::Page && screen.place == self.place;
        let renamed = |index: u32, likeness: &Likeness| {
            self.current.get(&index).copied().filter(|n| is_same_page && self.known[n].1.role == likeness.role)
        };

        let (mut numbers, mut taken) = (vec![None; seen.len()], HashSet::new());
        for way in [&unchanged as &dyn Fn(u32, &Likeness) -> Option<u32>, &moved, &renamed] {
            for ((index, likeness), number) in seen.iter().zip(&mut numbers).filter(|(_, number)| number.is_none()) {
                *number = way(*index, likeness).filter(|number| taken.insert(*number));
            }
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(numbers: &mut Numbers, place: &str, labels: &[&str]) -> Vec<u32> {
        let button = |(label, index): (&&str, u32)| Element { index, label: (*label).into(), ..Element::default() };
        let elements = labels.iter().zip(1..).map(button).collect();
        let screen = Screen { place: place.into(), elements, ..Screen::default() };
        numbers.follow(&screen);
        screen.elements.iter().map(|element| numbers.of(element)).collect()
    }

    #[test]
    fn a_control_keeps_its_number_on_other_pages_and_when_it_comes_back() {
        let numbers = &mut Numbers::default();
        assert_eq!(follow(numbers, "a", &["Home", "Edit", "Help"]), [1, 2, 3]);
        assert_eq!(follow(numbers, "b", &["Home", "Name", "Save", "Help"]), [1, 4, 5, 3]);
        assert_eq!((numbers.index(3), numbers.index(2)), (Some(4), None));
        assert_eq!(follow(numbers, "a", &["Home", "Edit", "Help"]), [1, 2, 3]);
    }

    #[test]
    fn twins_that_moved_get_new_numbers() {
        let numbers = &mut Numbers::default();
        follow(numbers, "a", &["Remove", "Remove"]);
        assert_eq!(follow(numbers, "b", &["Back", "Undo", "Remove"]), [3, 4, 5]);
    }

    #[test]
    fn no_number_is_on_a_screen_twice_or_passes_to_another_control_on_another_page() {
        let (mut random, numbers) = (fastrand::Rng::with_seed(7), &mut Numbers::default());
        let mut meanings = HashMap::new();
        for page in 0..300 {
            let labels: Vec<&str> =
                (0..random.usize(..8)).map(|_| ["a", "b", "c", "d", "e"][random.usize(..5)]).collect();
            let given = follow(numbers, &page.to_string(), &labels);
            assert_eq!(given.iter().collect::<HashSet<_>>().len(), labels.len());
            for (number, label) in given.into_iter().zip(labels) {
                assert_eq!(*meanings.entry(number).or_insert(label), label);
            }
        }
    }
}
