//! Generated parsers, as direct code and as tables, against the language's definition.

mod agreement;
mod allocation;
mod conformance;
mod indent;
mod limits;
mod model;
mod nested;
mod random;
mod subject;
mod unwinding;
