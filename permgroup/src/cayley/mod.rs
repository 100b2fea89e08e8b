//! A group as its generators see it: how far apart elements are, and by which words.
//!
//! [`Growth`] counts the elements at each distance, [`Speller`] writes an element as a [`Word`], and
//! [`CosetGraph`] lists a small Cayley or coset graph whole.
//!
//! ```
//! use permgroup::cayley::{Growth, Speller};
//! use permgroup::{Control, Group};
//!
//! let pancakes: Group = "pancake:6".parse()?;
//! assert_eq!(Growth::new(&pancakes).run(&Control::new())?.diameter(), Some(7));
//! let word = Speller::new(&pancakes, &Control::new())?.word(&"(1,2)(3,4)".parse()?);
//! assert_eq!(word.map(|word| word.len()), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod facts;
mod graph;
mod growth;
mod ranked;
mod shallow;
mod word;
mod words;

pub use facts::Hamiltonian;
pub use graph::CosetGraph;
pub use growth::{Growth, Spheres};
pub(crate) use word::Alphabet;
pub use word::{Letter, Word};
pub use words::Speller;
pub(crate) use words::{ShortWords, short_words};

#[cfg(test)]
mod tests;
