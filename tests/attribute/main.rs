//! The attribute as its users meet it. Most of each test is that its parser compiles.

mod actions;
mod bounds;
mod errors;
mod expansion;
mod generics;
mod lifetimes;
mod render;
mod surroundings;
mod terms;
mod tokens;
