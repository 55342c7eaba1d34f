//! Reads the whole document of each frame as structure, and joins the frames' into one.

use std::rc::Rc;

use jev_cu_core::{
    data::Document,
    driver::Look,
    role::Role,
    screen::{Ability, Element, Screen},
};
use serde_json::json;

use crate::{
    Browser,
    link::{Halt, WAITING_CAP},
    transport::Transport,
    view::{Path, Target},
};

impl<T: Transport> Browser<T> {
    /// Gives the screen, with its document if the look asks for that, and the time that reading them took.
    pub(crate) async fn look_and_read(&mut self, look: &Look, notes: &mut Vec<String>) -> Result<(Screen, f64), Halt> {
        let (mut screen, read_ms) = self.try_look(look, notes).await?;
        let began = self.link.now();
        if look.document {
            self.read_document(&mut screen, &look.shape).await?;
        }
        Ok((screen, read_ms + self.link.now() - began))
    }

    /// Adds the document to the screen that was just read, and an element for each list, which scrolls through it.
    async fn read_document(&mut self, screen: &mut Screen, shape: &str) -> Result<(), Halt> {
        let mut whole = Document::default();
        let numbers = self.numbers.entry(self.view.tab.clone()).or_default();
        for (at, world) in self.view.worlds.iter().enumerate() {
            let (place, mut part): (String, Document) =
                match self.link.ask(world, "structure", json!([shape]), WAITING_CAP).await {
                    // A frame that has moved on or hangs since the look is left out, as the look itself would leave it.
                    Err(Halt::Moved | Halt::Silent) if at > 0 => continue,
                    read => read?,
                };
            let path = Rc::new(Path { world: world.clone(), parent: None });
            for list in &mut part.lists {
                list.place.clone_from(&place);
                list.section += whole.sections.len();
                list.paging.next = list.paging.next.map(|id| numbers.index(&world.unique, id));
                let Some(id) = list.handle else { continue };
                let (index, label) = (numbers.index(&world.unique, id), "the list".to_owned());
                list.handle = Some(index);
                self.view
                    .targets
                    .insert(index, Target { path: path.clone(), id, label: label.clone(), multiline: false });
                screen.elements.push(Element {
                    index,
                    role: Role::List,
                    label,
                    abilities: vec![Ability::Scroll],
                    ..Element::default()
                });
            }
            part.pairs.iter_mut().for_each(|pair| pair.place.clone_from(&place));
            part.sections.iter_mut().for_each(|section| section.place.clone_from(&place));
            if at == 0 {
                whole.language = part.language;
            }
            whole.lists.append(&mut part.lists);
            whole.pairs.append(&mut part.pairs);
            whole.sections.append(&mut part.sections);
            whole.cut |= part.cut;
        }
        screen.document = Some(Box::new(whole));
        Ok(())
    }
}
