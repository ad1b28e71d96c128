//! Draws the two readings of a conflict: a line of symbols, with a bracket under each production.
//!
//! ```text
//! expr '+' expr • '*' expr
//!          └─── expr ────┘
//! └──────── expr ────────┘
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::reading::{Node, Reading};
use crate::lr::Names;

/// The most leaves in a drawing.
const MAX_LEAVES: usize = 40;

/// The number of leaves that are shown before the conflicting productions, where the rest is alike.
const CONTEXT: usize = 2;

/// Draws the smallest part of one input outside which both its trees are the same.
pub(super) fn ambiguous(names: Names, readings: &[Reading; 2]) -> Option<[String; 2]> {
    let span = |node: &Node| (node.leaves.start, node.leaves.end);
    let productions = readings.each_ref().map(|reading| {
        BTreeSet::from_iter(reading.nodes.iter().map(|node| (node.production, span(node))))
    });
    let differing = [0, 1].map(|side| {
        let Reading { nodes, focus, .. } = &readings[side];
        let differs = |node: &Node| !productions[1 - side].contains(&(node.production, span(node)));
        Vec::from_iter(
            (0..nodes.len()).filter(|&index| index == focus.node || differs(&nodes[index])),
        )
    });
    let candidates = [0, 1].map(|side| {
        let reading = &readings[side];
        let start = differing[side].iter().map(|&index| reading.nodes[index].leaves.start).min();
        let holds_all = |&index: &usize| {
            Some(&index) >= differing[side].last()
                && Some(reading.nodes[index].leaves.start) <= start
        };
        let around = reading.upwards(reading.focus).map(|place| place.node).filter(holds_all);
        BTreeMap::from_iter(
            around.map(|at| ((reading.nodes[at].rule, span(&reading.nodes[at])), at)),
        )
    });
    let shared =
        candidates[0].iter().filter_map(|(key, &one)| Some([one, *candidates[1].get(key)?]));
    let roots = shared.min()?;
    let drawing = |side: usize| {
        let rivals =
            BTreeSet::from_iter(readings[1 - side].nodes.iter().map(|at| (at.rule, span(at))));
        let folds = |node: &Node| {
            node.leaves.start > readings[side].dot && rivals.contains(&(node.rule, span(node)))
        };
        draw(names, &readings[side], roots[side], 0, &folds)
    };
    Some([drawing(0)?, drawing(1)?])
}

/// Draws two inputs that start alike, far enough to show where they part.
pub(super) fn parting(names: Names, readings: &[Reading; 2]) -> Option<[String; 2]> {
    let alike = readings[0].leaves.iter().zip(&readings[1].leaves).take_while(|(a, b)| a == b);
    let parting = alike.count().max(readings[0].dot + 1);
    let root = |side: usize, start: usize| {
        let reading = &readings[side];
        let end = reading.leaves.len().min(parting + 1);
        let mut around = reading.upwards(reading.focus).map(|place| place.node);
        around.find(|&at| {
            reading.nodes[at].leaves.start <= start && end <= reading.nodes[at].leaves.end
        })
    };
    let start = |side: usize| Some(readings[side].nodes[root(side, parting)?].leaves.start);
    let start = start(0)?.min(start(1)?);
    let [one, other] = readings.each_ref().map(|it| it.nodes[it.focus.node].leaves.start);
    let first = one.min(other).saturating_sub(CONTEXT);
    let drawing = |side| {
        draw(names, &readings[side], root(side, start)?, first, &|node| node.leaves.start > parting)
    };
    Some([drawing(0)?, drawing(1)?])
}

/// A word in a drawing, and the leaves that it stands for.
struct Column {
    word: String,
    leaves: Range<usize>,
    width: usize,
    /// The number of brackets under it.
    height: usize,
}

/// The columns that a bracket covers, and the name in it.
type Bracket<'a> = (Range<usize>, &'a str);

impl Column {
    fn new(word: &str, leaves: Range<usize>) -> Self {
        Self { word: word.to_owned(), leaves, width: width(word), height: 0 }
    }
}

/// Draws the node `root`, which holds the focus, from about the leaf `first` on. A node
/// that `folds` is shown as one word.
fn draw(
    names: Names,
    reading: &Reading,
    root: usize,
    first: usize,
    folds: &dyn Fn(&Node) -> bool,
) -> Option<String> {
    let Reading { dot, nodes, .. } = reading;
    let (focus, whole) = (reading.focus.node, &nodes[root].leaves);
    if whole.len() > MAX_LEAVES {
        return None;
    }
    let word = |leaf| Column::new(&names.symbol(reading.leaves[leaf]), leaf..leaf + 1);
    let mut columns: Vec<_> = whole.clone().map(word).collect();
    if first > whole.start + 1 {
        columns.splice(..first - whole.start, [Column::new("…", whole.start..first)]);
    }
    let marker = columns.partition_point(|column| column.leaves.start < *dot);
    columns.insert(marker, Column::new("•", *dot..*dot));
    let mut around_empty = Vec::new();
    if nodes[focus].leaves.is_empty() {
        columns.insert(marker, Column::new("@empty", *dot..*dot));
        around_empty.extend(reading.upwards(reading.focus).map(|place| place.node));
    }

    // Of a chain of rules over the same leaves, only what bears on the conflict is shown.
    let mut shown = Vec::new();
    for (index, node) in nodes[..=root].iter().enumerate() {
        let is_near = node.parent.is_some_and(|parent| parent.node == root)
            && (node.leaves.start..=node.leaves.end).contains(dot);
        if index == root || index == focus {
            shown.push(index);
        } else if node.leaves.is_empty() || node.leaves.start < whole.start {
            continue;
        } else if folds(node) {
            let folded = Column::new(names.owner(node.production), node.leaves.clone());
            columns.splice(columns_of(&columns, node), [folded]);
        } else if node.parts > 1 || is_near {
            shown.push(index);
        }
    }
    let brackets = shown.into_iter().map(|index| {
        let node = &nodes[index];
        let mut range = columns_of(&columns, node);
        if node.leaves.is_empty() {
            range = marker..marker + 1;
        } else if around_empty.binary_search(&index).is_ok() {
            range = range.start.min(marker)..range.end.max(marker + 1);
        }
        (range, names.owner(node.production))
    });
    let brackets = brackets.collect();
    let rows = stack(&mut columns, brackets);
    Some(render(&columns, &rows))
}

/// Puts each bracket in the first row under those inside it, and widens columns to fit its name.
fn stack<'a>(columns: &mut [Column], brackets: Vec<Bracket<'a>>) -> Vec<Vec<Bracket<'a>>> {
    let mut rows = Vec::new();
    for (range, name) in brackets {
        let covered = &mut columns[range.clone()];
        let missing = (width(name) + 2).saturating_sub(span_width(covered));
        covered[covered.len() - 1].width += missing;
        let row = covered.iter().map(|column| column.height).max().unwrap_or(0);
        covered.iter_mut().for_each(|column| column.height = row + 1);
        rows.resize(rows.len().max(row + 1), Vec::new());
        rows[row].push((range, name));
    }
    rows
}

/// The columns from a node's first leaf to its last.
fn columns_of(columns: &[Column], node: &Node) -> Range<usize> {
    let start = columns.partition_point(|column| column.leaves.end <= node.leaves.start);
    start..columns.partition_point(|column| column.leaves.start < node.leaves.end)
}

fn render(columns: &[Column], rows: &[Vec<Bracket>]) -> String {
    let words = columns.iter().map(|column| format!("{:1$}", column.word, column.width));
    let mut lines = vec![words.collect::<Vec<_>>().join(" ").trim_end().to_owned()];
    for row in rows {
        let mut line = String::new();
        for (range, name) in row {
            let indent = span_width(&columns[..range.start]) + usize::from(range.start > 0);
            let inside = span_width(&columns[range.clone()]) - 2;
            let name = if inside >= width(name) + 4 { &format!(" {name} ") } else { *name };
            line = format!("{line:indent$}└{name:─^inside$}┘");
        }
        lines.push(line);
    }
    lines.join("\n")
}

fn span_width(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.width + 1).sum::<usize>().saturating_sub(1)
}

fn width(text: &str) -> usize {
    text.chars().count()
}
