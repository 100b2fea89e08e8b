use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::group::shaker::seeded;
use crate::group::tests::group;

const SPELLINGS: [&str; 14] = [
    "(1,2,3,4), (1,2)(3,5)",
    "(1 2 3 4)\r\n\r\n(1 2) (3 5)\r\n",
    "gap> G := Group([ ( 1, 2, 3,\n 4), ( 1, 2)\n( 3, 5) ]);;",
    "(1,2,3,4)\n(1,2)\n  (3,5)",
    "⟨(1 2 3 4); (1 2)*(3 5)⟩",
    "(0 1 2 3), (0 1)(2 4)",
    "[[2,3,4,1], [2, 1, 5, 4, 3]]",
    "[1 2 3 0]\n[1 0 4 3 2]",
    "(1234), (12)(35)",
    "# two\nr = (1,2)(1,3)(1,4) // turn\ns = (1,2)(3,5)",
    "PermutationGroup([\"(1,2,3,4)\", \"(1,2)(3,5)\"])",
    "(version: 1, generators: [\"(1,2,3,4)\", \"(1,2)(3,5)\"])",
    "// RON\nGroup(degree: 5, generators: [\"[2,3,4,1]\", \"(1,2)(3,5)\",])",
    "a: (1,2,3,4)\nb: (1,2)(3,5)",
];

#[test]
fn every_spelling_gives_the_same_generators() {
    let expected = [Perm::from_images([1, 2, 3, 0]), Perm::from_images([1, 0, 4, 3, 2])];
    for text in SPELLINGS {
        assert_eq!(group(text).generators(), expected.clone().map(Result::unwrap), "{text}");
    }
}

#[test]
fn names_have_their_textbook_orders() {
    let orders = "S1=1 S2=2 A1=1 A2=1 A3=3 A4=12 A6=360 C1=1 D1=2 D2=4 D3=6 D4=8 Q8=8 Q16=16 V4=4 \
        s_4=24 S_{4}=24 S₄=24 Sym(4)=24 SymmetricGroup(4)=24 Z6=6 Z/6Z=6 ℤ₆=6 C2xS3=12 C2^3×D5=80 \
        C2³=8 M11=7920 M12=95040 M22=443520 M23=10200960 M24=244823040 PSL(2,2)=6 PSL(2,3)=12 \
        PSL2(7)=168 pancake:1=1 pancake:5=120 cube=43252003274489856000";
    for (name, order) in orders.split_whitespace().filter_map(|case| case.split_once('=')) {
        assert_eq!(group(name).order().to_string(), order, "{name}");
    }
    assert_eq!(group("Q8").elements().filter(|perm| perm.order() == 2u8.into()).count(), 1);
}

#[test]
fn an_error_marks_its_cause() {
    let cases = [
        ("(1,7,2,7)", "7"),
        ("[2,5,1]", "5"),
        ("(1,2), (3", "("),
        ("(1,-2)", "-"),
        ("(1,99999999999999)", "99999999999999"),
        ("C2 x T3", " T3"),
        ("PSL(2,8)", "PSL(2,8)"),
        ("G := Group(a)", "a"),
    ];
    for (text, cause) in cases {
        assert_eq!(&text[text.parse::<Group>().unwrap_err().span()], cause);
    }
    assert!("(1,2), (3,4)".parse::<Perm>().is_err());
    assert!("".parse::<Group>().is_err());
}

#[test]
fn a_group_survives_ron_and_json() {
    let original = Group::on(9, group("D5").generators().to_vec());
    let from_json: Group =
        serde_json::from_str(&serde_json::to_string(&original).unwrap()).unwrap();
    for copy in [group(&ron::to_string(&original).unwrap()), from_json] {
        assert_eq!((copy.degree(), copy.generators()), (9, original.generators()));
    }
}

#[test]
fn damaged_text_gives_a_group_or_an_error_inside_it() {
    let noise: Vec<char> = "()[]⟨,;0123 \n#x^=:\"é_/\\*S".chars().collect();
    let mut rng = seeded();
    for text in SPELLINGS.iter().chain(&["C2^2 x PSL(2,5)", "Z/6Z # six"]).cycle().take(8000) {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..text.len());
            text.splice(at..at + rng.random_range(0..2), noise.choose(&mut rng).copied());
        }
        let text = String::from_iter(text);
        assert!(
            text.parse::<Group>().map_or_else(|error| text.get(error.span()).is_some(), |_| true)
        );
    }
}

#[test]
fn each_generator_keeps_the_name_that_it_was_given() {
    let letters = |text: &str| Reading::group(text, Origin::One).unwrap().letters().join(" ");
    assert_eq!(letters("b=(1,2), a=(1,2,3), c=e"), "b a c");
    assert_eq!(letters("b=(1,2), (1,2,3), b=(3,4)"), "b a c");
    assert_eq!(letters("H = (1,2), (3,4)"), "a b");
}

#[test]
fn a_fixed_point_with_a_zero_in_it_shifts_nothing() {
    assert_eq!(group("(1,2,3), (10)").order(), 3u8.into());
    assert!(r#"(generators: ["(123)"])"#.parse::<Group>().is_err());
}
