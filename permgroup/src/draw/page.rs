//! One HTML page, needing no other file, on which to explore a small group.
//!
//! All mathematics is done here. The script only shows numbered elements and subgroups.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Drawing, Labels, colour};
use crate::structure::{Lattice, Table};
use crate::text::escape;
use crate::{Control, Error};

/// The most subgroups that a page's lattice shows.
const MOST_SUBGROUPS: usize = 600;

impl Drawing<'_> {
    /// A page with the picture, to click on and walk through. A Cayley graph can be coloured by
    /// coset, class or distance, and has its multiplication table and subgroup lattice beside it.
    ///
    /// # Errors
    /// Past [`Drawing::MAX_ON_PAGE`] or 40 generators.
    pub fn html(&self) -> Result<String, Error> {
        let picture = self.picture(Self::MAX_ON_PAGE)?;
        Ok(format!(
            include_str!("page/page.html"),
            style = include_str!("page/page.css"),
            script = concat!(include_str!("page/panels.js"), include_str!("page/explore.js")),
            title = escape(&self.title),
            picture = picture,
            facts = escape(&self.facts()?.to_string()),
        ))
    }

    /// The `Facts` of `panels.js`.
    fn facts(&self) -> Result<Value, Error> {
        let elements = self.graph.nodes().iter().enumerate().map(|(node, perm)| {
            json!({
                "cycles": self.label(node, Labels::Cycles),
                "word": self.label(node, Labels::Words),
                "order": perm.order().to_string(),
                "distance": self.graph.distance(node),
            })
        });
        let generators = self.graph.actions().iter().enumerate().map(|(at, action)| {
            let steps = action.images().collect_vec();
            json!({ "letter": self.letters[at], "colour": colour(at), "steps": steps })
        });
        let structure = self.graph.is_cayley().then(|| self.structure()).transpose()?;
        Ok(json!({
            "elements": elements.collect_vec(),
            "generators": generators.collect_vec(),
            "structure": structure,
        }))
    }

    /// A table numbers the elements as a Cayley graph does.
    fn structure(&self) -> Result<Value, Error> {
        let table = Table::new(self.graph.group())?;
        let all = 0..table.elements().len();
        let products = all.clone().map(|a| all.clone().map(|b| table.product(a, b)).collect_vec());
        let classes = all.clone().map(|a| all.clone().map(|by| table.conjugate(a, by)).min());
        let lattice =
            Lattice::within(self.graph.group(), table.clone(), MOST_SUBGROUPS, &Control::new())
                .ok();
        let subgroups = lattice.iter().flat_map(Lattice::subgroups).map(|subgroup| {
            json!({
                "elements": subgroup.elements().collect_vec(),
                "generators": subgroup.generators(),
                "normal": subgroup.is_normal(),
                "above": subgroup.maximal_in(),
            })
        });
        Ok(json!({
            "products": products.collect_vec(),
            "classes": classes.collect_vec(),
            "subgroups": subgroups.collect_vec(),
        }))
    }
}
