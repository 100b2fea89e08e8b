//! The Rubik's cube and other twisty puzzles, solved by chains of subgroups.
