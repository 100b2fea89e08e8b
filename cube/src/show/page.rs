//! A walkthrough as one HTML page that needs no other file.
//!
//! The script knows nothing of cubes or notation. It is given each sticker's place in space, and
//! for each move an axis, the layers that turn and a permutation.

use itertools::Itertools;
use permgroup::text::escape;
use serde_json::{Value, json};

use super::Walkthrough;
use crate::geometry::{CUBE, Face};
use crate::model::Move;

impl Walkthrough {
    /// A self-contained page with a 3D cube that plays the stages.
    pub fn page(&self) -> String {
        format!(
            include_str!("page/page.html"),
            style = include_str!("page/page.css"),
            script = concat!(include_str!("page/draw.js"), include_str!("page/player.js")),
            hold = escape(&self.how_to_hold()),
            film = escape(&self.film().to_string()),
        )
    }

    /// The `Film` of `player.js`.
    fn film(&self) -> Value {
        let homes = self.start.perm().inverse();
        let facelets = (0..CUBE.facelets()).map(|facelet| {
            let (face, _, _) = CUBE.place(facelet);
            json!({ "middle": CUBE.point(facelet), "normal": face.normal() })
        });
        let stages = self.stages().map(|(stage, places)| {
            let colours = (0..CUBE.facelets()).map(|home| self.paint(stage, home).css());
            json!({
                "name": stage.name(),
                "reached": stage.outcome(),
                "directions": self.directions(stage, places),
                "count": self.count(stage.moves()),
                "moves": stage.moves().steps().map(|one| one.to_string()).collect_vec(),
                "colours": colours.collect_vec(),
            })
        });
        let used = self.stages().flat_map(|(stage, _)| stage.moves().steps()).unique();
        json!({
            "size": CUBE.size(),
            "facelets": facelets.collect_vec(),
            "start": (0..CUBE.facelets()).map(|facelet| homes.image(facelet)).collect_vec(),
            "colours": (0..CUBE.facelets()).map(|home| self.scheme.paint(Face::of(home)).css()).collect_vec(),
            "stages": stages.collect_vec(),
            "moves": used.map(|one| (one.to_string(), motion(one))).collect::<Value>(),
        })
    }
}

/// The `Motion` of `draw.js`.
fn motion(one: Move) -> Value {
    json!({
        "axis": one.turn.face().normal(),
        "layers": one.depth.layers().collect_vec(),
        "quarters": ([1, 2, -1][usize::from(one.turn.quarters()) - 1]),
        "images": one.perm().images().collect_vec(),
    })
}
