//! What a model is asked when the question's own words do not lead to the answer.

use super::{
    super::{ending::Step, session::Session},
    hunt::{Footing, Hunt},
    lists::Read,
};
use crate::data::{
    Answer, Field, Kind, List,
    ask::{
        facts::Page,
        query::{self, Scene},
    },
    fields,
};

impl Session {
    /// Asks a model, once for each list, which column the question's unknown words mean.
    pub(super) async fn ask_model_for_column(
        &mut self,
        hunt: &mut Hunt,
        footing: &Footing,
        read: &Read,
        list: &List,
    ) -> Step<bool> {
        let scene = Scene { table: &read.table, subject: &read.subject, aliases: &hunt.aliases };
        let unknown: Vec<usize> = query::unknown(&hunt.question, &footing.settled, &scene)
            .into_iter()
            .filter(|&at| !hunt.question.is_name(at))
            .collect();
        let span = unknown.first().zip(unknown.last()).map(|(first, last)| *first..last + 1);
        let Some(span) =
            span.filter(|span| span.len() <= 3 && self.has_model() && !hunt.asked_about.contains(&list.shape))
        else {
            return Ok(false);
        };
        hunt.asked_about.push(list.shape.clone());
        let field = Field { name: hunt.question.written(&span).to_owned(), kind: Kind::Text };
        let Some(&Some(column)) = self.ask_for_columns(&[&field], list).await?.first() else { return Ok(false) };
        hunt.aliases.push((span, list.columns[column].key.clone()));
        Ok(true)
    }

    /// Lets a model choose the answer among the page's values and sentences.
    pub(super) async fn ask_model_for_value(&mut self, hunt: &Hunt) -> Step<Option<Answer>> {
        let page = Page { document: &self.reading.document, screen: &self.view.screen };
        let mut offers = if self.has_model() {
            page.offers(&hunt.question, self.setup.task.jev.max_options.min(120) - 1)
        } else {
            Vec::new()
        };
        if offers.is_empty() {
            return Ok(None);
        }
        let (state, questions) = page.questions(&hunt.question, &offers);
        let began = self.link.now();
        let reply = self.post(&state, &questions).await?;
        self.outcome.timing.decide_ms += self.link.now() - began;
        let source = fields::chosen(&reply["answers"]["answer"], 'v', offers.len()).map(|at| offers.swap_remove(at).1);
        Ok(source.map(|source| Answer { text: source.text.clone(), sources: vec![source] }))
    }
}
