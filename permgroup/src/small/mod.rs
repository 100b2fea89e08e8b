//! Which group it is: isomorphisms, automorphisms, names, and a catalogue up to order 100.
//!
//! ```
//! use permgroup::{Control, Group, small};
//!
//! let rotations: Group = "(1,2,3,4)(5,6,7,8), (2,4,5)(3,8,6)".parse()?;
//! let identity = small::identify(&rotations, &Control::new())?;
//! assert_eq!((identity.id, identity.name.as_deref()), (Some([24, 12]), Some("S4")));
//! assert_eq!(small::list(8).map(|groups| groups.len()), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalogue;
mod colours;
mod isomorphism;
mod names;
mod semidirect;

use serde::Serialize;

use self::catalogue::Catalogue;
pub use self::catalogue::LARGEST_ORDER;
pub use self::isomorphism::{Automorphisms, Comparison};
pub(crate) use self::names::subgroup_names;
pub(crate) use self::semidirect::semidirect_product;
use crate::structure::Lattice;
use crate::{Control, Error, Group};

/// What a group is, up to isomorphism.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Identity {
    /// Its order and its number in the Small Groups library of Besche, Eick and O'Brien, if it is in
    /// the catalogue.
    pub id: Option<[usize; 2]>,
    /// A name that reads back as the same group, if its structure gives one.
    pub name: Option<String>,
    /// How it is built, where that differs from the name. Other groups may be built alike.
    /// `N:H` is a split extension of N by H, and `N.H` one that may not be.
    pub structure: Option<String>,
    /// How many elements it has.
    pub order: String,
}

/// Finds a group in the catalogue, or else names it by its structure.
///
/// # Errors
/// [`Error::Stopped`].
pub fn identify(group: &Group, control: &Control) -> Result<Identity, Error> {
    let catalogue = Catalogue::built_in();
    if let Some(entry) = catalogue.find(group) {
        return Ok(entry.identity());
    }
    let name = names::name(group, catalogue, control);
    control.proceed()?;
    Ok(Identity { id: None, name, structure: None, order: group.order().to_string() })
}

/// All groups of this order, by number. `None` past [`LARGEST_ORDER`].
pub fn list(order: usize) -> Option<Vec<Identity>> {
    let entries = Catalogue::built_in().of_order(order);
    (!entries.is_empty()).then(|| entries.iter().map(|entry| entry.identity()).collect())
}

/// The group that has this order and number, on few points and with few generators.
pub fn small_group(order: usize, number: usize) -> Option<Group> {
    Some(Catalogue::built_in().of_order(order).get(number.checked_sub(1)?)?.group())
}

impl Group {
    /// The subgroups that are isomorphic to `kind`: one of each conjugacy class, with the size of
    /// its class. Normal ones come first.
    ///
    /// # Errors
    /// As [`Lattice::new`].
    pub(crate) fn subgroups_like(
        &self,
        kind: &Group,
        control: &Control,
    ) -> Result<Vec<(Group, usize)>, Error> {
        let mut found = Vec::new();
        if self.order() % kind.order() != 0u8.into() {
            return Ok(found);
        }
        let lattice = Lattice::new(self, control)?;
        for class in lattice.classes().filter(|class| kind.order() == class[0].order().into()) {
            let subgroup = lattice.table().subgroup(class[0].generators());
            // Generators that match those of `kind` draw the picture that its name promises.
            if let Comparison::Isomorphic(images) = kind.compare(&subgroup, control)? {
                found.push((Group::on(self.degree(), images), class.len()));
            }
        }
        found.sort_by_cached_key(|&(_, conjugates)| conjugates > 1);
        Ok(found)
    }
}
