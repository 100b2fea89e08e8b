//! Pictures of cubes: nets for terminals and SVG, and solutions told stage by stage.

mod net;
mod page;
#[cfg(test)]
mod tests;
mod walkthrough;

pub use net::Net;
pub(crate) use net::on_colour;
pub use walkthrough::Walkthrough;
