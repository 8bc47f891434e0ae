//! The mathematics of Lifelab: rules, engines, file formats and the course exercises.
//!
//! This crate knows nothing of Bevy or of any window. It is the inside of the `lifelab` crate,
//! which passes on the part that is promised to other programs: [`api`] and [`lab::board`].
//! Everything else here may change in any release, so depend on `lifelab`.
//!
//! Each module imports only those that are listed before it:
//!
//! | Module       | Holds                                                       |
//! |--------------|-------------------------------------------------------------|
//! | [`platform`] | the disk and memory, on a desktop and in a browser          |
//! | [`wire`]     | values as messages, for the workers of a browser            |
//! | [`life`]     | rules, cells, engines, identification, census and search    |
//! | [`find`]     | parents, still lifes, oscillators and collisions, to order  |
//! | [`formats`]  | bytes to patterns, and back                                 |
//! | [`files`]    | pattern files by their paths, and rule files by their names |
//! | [`library`]  | the built-in patterns                                       |
//! | [`circuit`]  | formulas as patterns of gliders, and Life in Life           |
//! | [`lab`]      | the course exercises                                        |
//! | [`paint`]    | cells to colours                                            |
//! | [`model`]    | the document on the board, and edits of it                  |
//! | [`marking`]  | a class's hand-ins, as a table of pupils by tasks           |
//! | [`export`]   | pictures, films and tables                                  |
//! | [`errands`]  | the slow work that the game can send to a worker            |
//! | [`api`]      | the public library                                          |

#[warn(missing_docs)]
pub mod api;
pub mod circuit;
pub mod errands;
pub mod export;
pub mod files;
pub mod find;
pub mod formats;
pub mod lab;
pub mod library;
pub mod life;
pub mod marking;
pub mod model;
pub mod paint;
pub mod platform;
pub mod wire;
