use permgroup::notation::*;
use permgroup::{Group, Perm};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::samples::group;
use crate::samples::seeded;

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
        ("C2 x T3", "T3"),
        ("PSL(2,6)", "PSL(2,6)"),
        ("<a,b | a^2, bc>", "bc"),
        ("[[2,0],[0,1]] mod 4", "[[2,0],[0,1]]"),
        ("(1,2), (3,4)\n(5,6), (7,8)", "("),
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

/// Each line is an order, and text with `¶` for a line's end.
fn assert_orders(cases: &str) {
    let wrong = cases.lines().filter_map(|case| {
        let (order, text) = case.trim().split_once(' ')?;
        let found = text.replace('¶', "\n").parse::<Group>().map(|group| group.order().to_string());
        (found.as_deref().unwrap_or("refused") != order).then(|| format!("{text}: {found:?}\n"))
    });
    let wrong = String::from_iter(wrong);
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn gap_means_what_it_does_in_gap() {
    assert_orders(
        r#"3 (3,4,1\¶2)
        3 (1\¶0\¶1,2,3)
        4 (1,2)¶  (3,4),¶  (5,6)¶  (7,8)
        4 (1,2)¶(3,4),¶(5,6)¶(7,8)
        4 (1,2)¶(3,4)
        refused ( 1, 9)( 2, 5)( 4, 8)(10,17)(11,22)(12,28)(13,27)(15,20)(16,23)(18,19)(21,30)¶(26,29)
        refused (1,2,3)¶    (3,4,5)
        8 a := (1,2,3,4);¶b := (1,3);¶G := Group(a, b);
        4 a := (1,2,3,4);; b := (1,3);; G := Group(a^2, b^a);; Size(G);
        2 a := (1,2)¶(3,4);¶Group(a);
        2 a := (1,2,3,4);; b := (1,3);; gens := [ Comm(a, b) ];
        24 gap> G := Group((1,2,3,4),¶> (1,2));;
        24 gap> G := Group((1,2,3,4),(1,2));¶Group([ (1,2,3,4), (1,2) ])¶gap> Size(G);¶24¶gap> 
        8 gap> SylowSubgroup(G, 2);¶Group([ (1,2), (3,4), (1,3)(2,4) ])
        4 G := SymmetricGroup(4);; H := Subgroup(G, [ G.1 ]);
        24 Sym( [ 1 .. 4 ] )
        24 SymmetricGroup( [ 3 .. 6 ] )
        12 Alt( [ 2, 4, 6, 7 ] )
        1 Group(())
        1 Group([], ())
        3 Group(PermList([2,3,1]))
        3 Group((1,2,3)/(1,2,3)^2)
        6 G := SymmetricGroup(4);; H := Stabilizer(G, 1);;
        refused DihedralGroup(8)
        8 DihedralGroup(IsPermGroup, 8)
        8 gap> DihedralGroup(8);¶<pc group of size 8 with 3 generators>
        refused <permutation group of size 2147483648 with 31 generators>
        12 DirectProduct(CyclicGroup(2), SymmetricGroup(3))
        48 WreathProduct(CyclicGroup(IsPermGroup, 2), SymmetricGroup(3))
        8 ElementaryAbelianGroup(8)
        720 MathieuGroup(10)
        20160 MathieuGroup(21)
        60 F := FreeGroup("a", "b");; G := F / [ F.1^2, F.2^3, (F.1*F.2)^5 ];
        6 f := FreeGroup(2);; x := f.1;; y := f.2;; rels := [x^2, y^3, Comm(x, y)];; g := f / rels;
        48 Group([ [ [ Z(3), 0*Z(3) ], [ 0*Z(3), Z(3)^0 ] ], [ [ Z(3), Z(3)^0 ], [ Z(3), 0*Z(3) ] ] ])
        6 Group([[1,1],[0,1]] * One(Integers mod 6))"#,
    );
}

#[test]
fn sage_sympy_and_magma_mean_what_they_do_there() {
    assert_orders(
        r#"6 PermutationGroup([[(1,2,3),(4,5,6)], [(1,4),(2,5),(3,6)]])
        2 PermutationGroup([[(1,2),(3,4)]])
        4 PermutationGroup([(1,2),(3,4)])
        2 PermutationGroup([((1,2),(3,4))])
        120 sage: G = PermutationGroup(['(1,2,3)(4,5)',¶....: '(3,4)'])¶sage: G.order()¶120
        120 Permutation Group with generators [(3,4), (1,2,3)(4,5)]
        2 Subgroup generated by [(1,2)] of (Symmetric group of order 4! as a permutation group)
        60 Alternating group of order 5!/2 as a permutation group
        8 Dihedral group of order 8 as a permutation group
        4 The Klein 4 group of order 4, as a permutation group
        8 sage: DihedralGroup(4)
        12 DiCyclicGroup(3)
        4 KleinFourGroup()
        8 QuaternionGroup()
        6 F.<a,b> = FreeGroup()¶G = F / [a^2, b^3, (a*b)^2]
        6 Finitely presented group < a, b | a^2, b^3, (a*b)^2 >
        24 MatrixGroup([matrix(GF(3), [[1,1],[0,1]]), matrix(GF(3), [[0,-1],[1,0]])])
        8 PermutationGroup([Permutation(0, 1, 2, 3), Permutation(0, 2)])
        8 PermutationGroup(Permutation(0, 1, 2, 3), Permutation(0, 3)(1, 2))
        2 PermutationGroup([¶    (12),¶    (12)(3 4)])
        1 Permutation(12)
        6 PermutationGroup(Permutation([[0, 1], [2, 3, 4]], size=7))
        4 from sympy.combinatorics import Permutation¶a = Permutation([1,2,3,0])¶b = ~a¶G = PermutationGroup(a**2, b)
        8 >>> DihedralGroup(4)¶PermutationGroup([¶    (0 1 2 3),¶    (0 3)(1 2)])
        6 AbelianGroup(2, 3)
        6 F, a, b = free_group("a, b")¶G = FpGroup(F, [a**2, b**3, (a*b)**2])
        60 PermutationGroup< 5 | (1,2,3), (3,4,5) >
        6 > G<a,b> := PermutationGroup< 3 | [2,3,1], \[2,1,3] : Order := 6 >;
        4 S := Sym(4); /* a square */ a := S!(1,2,3,4); H := sub< S | a, Id(S) >;
        12 ncl< Sym(4) | (1,2,3) >
        6 [ Sym(3) | (1,2,3), (1,2) ]
        8 G := DihedralGroup(GrpPerm, 4);
        3 G = SymmetricGroup(4)¶H = G.subgroup([G("(1,2,3)")])
        6 Group< a, b | a^2 = b^3 = 1, (a, b) >
        6 Permutation group G acting on a set of cardinality 7¶Order = 6 = 2 * 3¶    (1, 2)¶        (3, 4)¶    (5, 6, 7)
        24 Symmetric group G acting on a set of cardinality 4¶Order = 24 = 2^3 * 3"#,
    );
    let fixing = |text: &str| group(text).generators()[0].moved_points().collect::<Vec<_>>();
    assert_eq!(
        [fixing("Permutation(1, 2)"), fixing("PermutationGroup([\n    (5)(1 2)])")],
        [[1, 2]; 2]
    );
}

/// The meanings are those of Sage's `groups/perm_gps`, and the orders follow from them by hand.
#[test]
fn sages_names_domains_and_generators_are_sages() {
    assert_orders(
        r#"32 SemidihedralGroup(5)
        refused SemidihedralGroup(16)
        32 The semidihedral group of order 32
        32 DiCyclicGroup(8)
        8 gap> DicyclicGroup(8);
        refused DicyclicGroup(8)
        14 groups.permutation.Dihedral(7)
        504 The projective special linear group of degree 2 over Finite Field in z of size 2^3
        48 General Linear Group of degree 2 over Finite Field of size 3
        504 PSL(2, 8, 'z')
        504 PSL(2, GF(8))
        48 GL(2, Integers(3))
        refused GL(2, Integers(4))
        15 AbelianGroup(2, [3,5])
        refused sage: AbelianGroup(3)
        15 Multiplicative Abelian group isomorphic to C3 x C5
        6 SymmetricGroup((2,4,6))
        120 SymmetricGroup(range(5))
        12 AlternatingGroup(['w','x','y','z'])
        1 PermutationGroup([[3,1,2]], domain=[3,1,2])
        2 PermutationGroup([['z','x','y']], domain=['x','z','y'])
        2 PermutationGroup([(1,2)], domain=range(1,6))
        refused PermutationGroup([(1,7)], domain=[1..5])
        6 Permutation Group with generators [('up','down'), ('up','left')]
        4 Family ((5,6), (1,2))
        3 Subgroup of (Subgroup of (S4) generated by [(1,2), (1,3)]) generated by [(1,2,3)]
        2 G = PermutationGroup([(1,2,3), (3,4)])¶H = G.subgroup([G.0])
        2 G = PermutationGroup([(1,2,3), (3,4)])¶H = G.subgroup([G.gen(0)])
        3 G = PermutationGroup([(1,2,3), (3,4)])¶H = G.subgroup([G.gens()[1]])
        3 G = PermutationGroup([(1,2,3), (3,4)], canonicalize=False)¶H = G.subgroup([G.0])
        2 sage: G = SymmetricGroup(5)¶sage: H = G.subgroup([G.1])
        2 sage: G = DihedralGroup(6)¶sage: H = G.center()
        60 G = SymmetricGroup(5)¶H = G.commutator()
        24 G = SymmetricGroup(5)¶H = G.stabilizer(2)"#,
    );
    for text in ["KleinFourGroup()", "The Klein 4 group of order 4, as a permutation group"] {
        assert_eq!(group(text), group("(1,2), (3,4)"));
    }
    assert_eq!(group("PermutationGroup([(1,2)], domain=[1..5])").degree(), 5);
}

#[test]
fn magmas_constructors_and_printed_forms_are_magmas() {
    assert_orders(
        r#"6 Sym({ "p", "q", "r" })
        6 PermutationGroup< {@ 1, 2, 3 @} | (1,2), (2,3) >
        3 S := Sym(4); x := S!(1,2); y := S!(2,3); G := sub< S | (x, y) >;
        4 S := Sym(4); G := sub< S | elt< S | 2,3,4,1 >, S!1 >; print G;
        2 S := Sym(4); Q, f := quo< S | (1,2,3) >;
        12 F<a,b> := FreeGroup(2); G<x,y>, f := quo< F | a^2, b^3, (a*b)^3 >;
        8 G := DihedralGroup(4); H := sub< G | G >;
        6 ```magma¶PermutationGroup< 3 | (1,2), (2,3) >¶```
        5 MatrixGroup< 2, FiniteField(5) | [1,1,0,1] >
        2 gens := [ (1,2), (1,2,3) ];; G := Group(gens[1]);
        refused Permutation group acting on a set of cardinality 4¶Order = 24 = 2^3 * 3¶    (1, 2)
        10 Finitely presented group G on 2 generators¶Relations¶  r^5 = Id(G)¶  s^2 = Id(G)¶  (r * s)^2 = Id(G)
        6 Finitely presented group H on 2 generators¶Relations¶  H.1^2 = Id(H)¶  H.2^3 = Id(H)¶  (H.1, H.2) = Id(H)"#,
    );
}

#[test]
fn the_groups_of_a_first_course_have_their_orders() {
    assert_orders(
        r"12 Dic3
        16 SD16
        20 F20
        21 F21
        56 F56
        48 GL(2,3)
        180 GL(2,4)
        168 GL(3,2)
        120 SL(2,5)
        720 SL(2,9)
        5616 SL(3,3)
        6 GL(1,7)
        120 PGL(2,5)
        60480 PGL(3,4)
        504 PSL(2,8)
        20160 L3(4)
        987033600 PSL(4,4)
        8 U(15)
        1 U(2)
        24 C2 wr C3
        24 (C2xC2)xS3
        12 \mathbb{Z}_2 \times S_3
        3840 burnt-pancake:5
        120 lrx:5
        720 topspin:6
        24 coxeter:4
        8 <a,b | a^4, b^2, (ab)^2>
        10 ⟨r, s | r⁵ = s² = 1, srs = r⁻¹⟩
        10 $\langle x, y \mid x^{5} = y^2 = e, yx = x^{-1}y \rangle$
        24 <s1,s2,s3 | s1^2, s2^2, s3^2, (s1 s2)^3, (s2s3)^3, [s1,s3]>
        8 <i,j | i^4 = 1, i^2 = j^2, j^-1*i*j = i^-1>
        100000 <a | a^100000>
        10752 <a,b | a^2, b^3, (ab)^7, [a,b]^8>
        refused <a,b | a^2, b^3, (ab)^7>
        24 [[1,1],[0,1]], [[0,-1],[1,0]] mod 3
        48 [1 1; 0 1], [0 -1; 1 0] (mod 4)
        3 *,e,a,b¶e,e,a,b¶a,a,b,e¶b,b,e,a
        4 ;1;3;5;7¶1;1;3;5;7¶3;3;1;7;5¶5;5;7;1;3¶7;7;5;3;1
        3 1 2 0¶2 0 1¶0 1 2
        2 | | e | a |¶|---|---|---|¶| e | e | a |¶| a | a | e |
        refused 1,2,3,4,5¶2,1,4,5,3¶3,5,1,2,4¶4,3,5,1,2¶5,4,2,3,1",
    );
}

#[test]
fn elements_are_read_as_words_and_labels() {
    for (name, text, same) in [
        ("D4", "srs", "r^-1"),
        ("D4", "r²s", "a*a*b"),
        ("D4", "[r, s]", "(1,3)(2,4)"),
        ("Q8", "-k", "ji"),
        ("Z6", "4", "a^-2"),
        ("U(15)", "7 * 7", "4"),
        ("GL(2,3)", "[[2,0],[0,1]]", "a"),
        ("S4", "[(1,2), (3,4)]", "(1,2)(3,4)"),
    ] {
        let whole = Reading::group(name, Origin::One).unwrap();
        let [a, b] =
            [text, same].map(|text| whole.element(text, Origin::One).unwrap().as_group().clone());
        assert!(a.generators() == b.generators() && !a.is_trivial(), "{name}: {text}");
    }
}

#[test]
fn relators_that_say_nothing_new_do_not_count() {
    let padded = |rest: &str| format!("<r, s | r^5, r^5, {}{rest}>", "1, ".repeat(5000));
    assert_eq!(padded("s^2, (rs)^2").parse::<Group>().unwrap().order(), 10u8.into());
    assert!(padded("1").parse::<Group>().unwrap_err().to_string().contains("fewer relations"));
}
