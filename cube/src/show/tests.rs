use itertools::Itertools;

use super::*;
use crate::Stage;
use crate::colour::Scheme;
use crate::geometry::{Face, Shape};

fn stage(name: &str, moves: &str) -> Stage {
    Stage::new(name.to_owned(), moves.parse().unwrap())
}

#[test]
fn a_walkthrough_follows_the_cube_in_the_hand() {
    let walk = Walkthrough::new(&"M2 F".parse().unwrap(), &Scheme::WESTERN)
        .stage(stage("Cross", "F'").with_outcome("Only the top cross is lit.").lit([1, 3, 4, 5, 7]))
        .stage(stage("Rest", ""))
        .stage(stage("Slice", "M2 y").with_outcome("The cube is solved."));
    crate::snapshots::snapshot("walkthrough", &walk.to_string());
}

#[test]
fn names_stay_text_in_the_page() {
    let name = "</script><img src=\"x\">";
    let walk = Walkthrough::new(&"R".parse().unwrap(), &Scheme::WESTERN);
    let page = walk.stage(stage(name, "R'").with_outcome(name)).page();
    assert!(page.contains("&lt;img") && !page.contains("<img"));
}

#[test]
fn a_net_has_any_size() {
    let paints = Face::ALL.iter().flat_map(|&face| vec![Scheme::WESTERN.paint(face).clone(); 4]);
    let net = Net::painted(Shape::new(2), paints);
    let rows = net.to_string().lines().map(|row| row.replace(' ', "")).join("/");
    assert_eq!(rows, "WW/WW/OOGGRRBB/OOGGRRBB/YY/YY");
    assert_eq!(net.svg().matches("<rect").count(), 24);
}

#[test]
fn a_scheme_needs_six_different_colours() {
    let error = |text: &str| text.parse::<Scheme>().unwrap_err().to_string();
    assert_eq!(error("wrgyow"), "two faces are white");
    assert_eq!(error("red,blue"), "a cube has 6 colours, not 2");
    assert_eq!(error("#12,red"), "`#12` is not a colour");
    assert_eq!("WRGBOY".parse(), Ok(Scheme::JAPANESE));
}

/// The sentences are held to where the turns really take the stickers.
#[test]
fn words_say_where_the_front_or_the_top_goes() {
    let shape = Shape::new(3);
    for (face, quarters) in itertools::iproduct!(Face::ALL, [1, -1]) {
        let watched = if face.axis() == Face::F.axis() { Face::U } else { Face::F };
        let to = Face::of(shape.turn(face, 1..=3).pow(quarters.into()).image(watched.centre()));
        let way = ["goes up", "to the right", "", "goes down", "to the left"][to.index()];
        let said =
            words::describe(crate::notation::Layers { face, first: 1, last: 1 }, quarters, 3);
        assert!(said.ends_with(&format!("{way}.")), "{face} by {quarters}: {said}");
    }
}

#[test]
fn a_lesson_has_the_moves_of_its_solution() {
    let parts = ["R U2", "y U' F", "F' D"].map(|moves| moves.parse().unwrap());
    assert_eq!(crate::Moves::merged_in_parts(&parts).iter().join("|"), "R U|y|D");
}
