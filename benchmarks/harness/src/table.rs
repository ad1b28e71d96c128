//! Prints a case as soon as it is measured, one contender a line.

use crate::inputs::Size;
use crate::measure::Case;

pub fn print(case: &Case) {
    let reference = case.reference();
    let title = format!("{} ({} bytes)", case.name, case.bytes);
    let unit = if case.size == Size::Tiny { "ns" } else { "MB/s" };
    let versus = format!("× {}", reference.name());
    println!("\n{title:<56} {unit:>9} {versus:>10} {:>12}", "allocations");
    for score in &case.scores {
        let figure = match case.size {
            Size::Tiny => score.seconds * 1e9,
            _ => case.bytes as f64 / score.seconds / 1e6,
        };
        let ratio = case.ratio(score.contender, reference);
        let ratio = ratio.map_or(String::new(), |ratio| format!("{ratio:.2}"));
        let allocations = score.allocations.map_or(String::new(), |count| count.to_string());
        println!("  {:<54} {figure:>9.1} {ratio:>10} {allocations:>12}", score.contender.name());
    }
}
