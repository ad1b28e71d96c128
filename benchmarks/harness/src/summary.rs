//! Holds the measured cases to the project's targets. A target with no case is left out.
//!
//! A mean is geometric, and is taken within each workload (a language and a task) first, so that
//! a folder of many JSON files does not outvote the other languages.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use contest::Contender::{
    self, Chumsky, LalrpopAscent, LalrpopTable, Lox, LoxModes, LoxRecovering, Pest, SerdeJson,
    Winnow,
};
use contest::{Language, Task};

use crate::Result;
use crate::inputs::Size;
use crate::measure::Case;

const OURS: [Contender; 3] = [Lox, LoxRecovering, LoxModes];
const LIBRARIES: [Contender; 6] = [LalrpopTable, LalrpopAscent, Winnow, Chumsky, Pest, SerdeJson];

pub fn print(cases: &[Case], baseline: Option<&Baseline>) {
    let parses = |case: &Case| matches!(case.task, Task::Fold | Task::Tree);
    let direct = |case: &Case| parses(case) && case.language != Language::Sql;
    let lexes = |case: &Case| case.task == Task::Lex;
    let program = |case: &Case| {
        let language = matches!(case.language, Language::Lua | Language::Script | Language::Sql);
        language && lexes(case) && case.size != Size::Tiny
    };
    let against_reference = |wanted: &dyn Fn(&Case) -> bool| {
        figures(cases, &OURS, |case, ours| {
            case.ratio(ours, case.reference()).filter(|_| wanted(case))
        })
    };

    println!("\n{:<52} {:>8} {:>7}", "measure", "target", "found");
    let parse = against_reference(&direct);
    row("parse against LALRPOP + logos, mean", 3.0, mean(&parse));
    row("parse against LALRPOP + logos, worst", 2.0, worst(&parse));
    let fastest = figures(cases, &OURS, |case, ours| {
        let ratios = LIBRARIES.iter().filter_map(|&library| case.ratio(ours, library));
        ratios.reduce(f64::min).filter(|_| parses(case))
    });
    row("parse against the fastest library, worst", 1.0, worst(&fastest));
    let recovering = figures(cases, &[LoxRecovering], |case, ours| case.ratio(ours, Lox));
    row("parse with @error against without, worst", 1.0 / 1.1, worst(&recovering));
    let tokens = against_reference(&lexes);
    row("tokens against logos, mean", 1.5, mean(&tokens));
    row("tokens against logos, program text, worst", 2.0, worst(&against_reference(&program)));
    row("tokens against logos, worst", 1.0, worst(&tokens));
    let prelexed = against_reference(&|case| case.task == Task::Prelexed);
    row("parse_tokens against LALRPOP, mean", 1.3, mean(&prelexed));
    row("parse_tokens against LALRPOP, worst", 1.3, worst(&prelexed));
    let engine = against_reference(&|case| parses(case) && !direct(case));
    row("the table engine against LALRPOP + logos, worst", 1.3, worst(&engine));
    if let Some(baseline) = baseline {
        let kept = figures(cases, &OURS, |case, ours| {
            Some(case.ratio(ours, case.reference())? / baseline.0.get(&label(case, ours))?)
        });
        row("ratios against the saved ones, mean", 0.85, mean(&kept));
        row("ratios against the saved ones, worst", 0.85, worst(&kept));
    }
    let scaling = figures(cases, &OURS, |case, ours| speed_kept(cases, case, ours));
    row("speed on 100 MB against 1 MB, worst", 1.0 / 1.2, worst(&scaling));
    print_allocations(cases);
}

/// The ratios of another build, by label.
pub struct Baseline(BTreeMap<String, f64>);

impl Baseline {
    pub fn text(cases: &[Case]) -> String {
        let ratios = figures(cases, &OURS, |case, ours| case.ratio(ours, case.reference()));
        ratios.iter().map(|figure| format!("{}\t{}\n", figure.label, figure.value)).collect()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let fault = || format!("{} is not a file written by --save", path.display());
        let ratio = |line: &str| {
            let (label, ratio) = line.split_once('\t')?;
            Some((label.to_owned(), ratio.parse().ok()?))
        };
        let text = fs::read_to_string(path).map_err(|_| fault())?;
        Ok(Baseline(text.lines().map(ratio).collect::<Option<_>>().ok_or_else(fault)?))
    }
}

struct Figure {
    label: String,
    workload: (Language, Task),
    value: f64,
}

/// A value, and the case that it comes from if it is not a mean.
type Finding<'f> = Option<(f64, &'f str)>;

fn figures(
    cases: &[Case],
    contenders: &[Contender],
    value: impl Fn(&Case, Contender) -> Option<f64>,
) -> Vec<Figure> {
    let pairs = cases.iter().flat_map(|case| contenders.iter().map(move |&ours| (case, ours)));
    let figure = |(case, ours)| {
        let value = value(case, ours)?;
        Some(Figure { label: label(case, ours), workload: (case.language, case.task), value })
    };
    pairs.filter_map(figure).collect()
}

fn label(case: &Case, contender: Contender) -> String {
    format!("{} ({})", case.name, contender.name())
}

fn mean(figures: &[Figure]) -> Finding<'_> {
    let mut workloads = BTreeMap::<_, Vec<f64>>::new();
    for figure in figures {
        workloads.entry(figure.workload).or_default().push(figure.value);
    }
    let means: Vec<_> = workloads.values().filter_map(|values| geometric_mean(values)).collect();
    Some((geometric_mean(&means)?, ""))
}

pub fn geometric_mean(values: &[f64]) -> Option<f64> {
    let logarithms: f64 = values.iter().map(|value| value.ln()).sum();
    (!values.is_empty()).then(|| (logarithms / values.len() as f64).exp())
}

fn worst(figures: &[Figure]) -> Finding<'_> {
    let figure = figures.iter().min_by(|a, b| a.value.total_cmp(&b.value))?;
    Some((figure.value, &figure.label))
}

/// The speed on a huge input, over that on the input which it repeats.
fn speed_kept(cases: &[Case], huge: &Case, contender: Contender) -> Option<f64> {
    let speed = |case: &Case| Some(case.bytes as f64 / case.score(contender)?.seconds);
    let name = huge.name.strip_suffix(crate::inputs::HUGE_SUFFIX)?;
    Some(speed(huge)? / speed(cases.iter().find(|case| case.name == name)?)?)
}

/// Folding actions allocate nothing, so whatever is counted there is lox's.
fn print_allocations(cases: &[Case]) {
    let counts = figures(cases, &OURS, |case, ours| {
        let count = case.score(ours)?.allocations?;
        matches!(case.task, Task::Lex | Task::Fold).then_some(count as f64)
    });
    if let Some(most) = counts.iter().max_by(|a, b| a.value.total_cmp(&b.value)) {
        let (met, place) = if most.value == 0.0 { (true, "") } else { (false, &*most.label) };
        line("heap allocations of ours in one run, most", "0", &most.value.to_string(), met, place);
    }
}

fn row(measure: &str, target: f64, finding: Finding) {
    if let Some((value, place)) = finding {
        line(measure, &format!("≥ {target:.2}"), &format!("{value:.2}"), value >= target, place);
    }
}

fn line(measure: &str, target: &str, found: &str, met: bool, place: &str) {
    let verdict = if met { "met" } else { "MISSED" };
    println!("{measure:<52} {target:>8} {found:>7}  {verdict:<6}  {place}");
}
