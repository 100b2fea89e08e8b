//! What a group is made of: normal subgroups, conjugacy classes, and for small groups the
//! multiplication table and all subgroups.
//!
//! Most of this is reached through methods of [`Group`](crate::Group).
//!
//! ```
//! let s4: permgroup::Group = "S4".parse()?;
//! let series: Vec<_> = s4.derived_series().iter().map(|group| group.order()).collect();
//! assert_eq!(series, [24u32, 12, 4, 1].map(Into::into));
//! assert_eq!(s4.conjugacy_classes()?.len(), 5);
//! assert_eq!(permgroup::structure::Lattice::new(&s4, &permgroup::Control::new())?.subgroups().len(), 30);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classes;
mod lattice;
mod local;
mod normal;
mod quotient;
mod table;

pub use classes::ConjugacyClass;
pub use lattice::{Lattice, Subgroup};
pub use table::Table;
pub(crate) use table::compose_rows;

#[cfg(test)]
mod tests;
