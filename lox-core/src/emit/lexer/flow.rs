//! Arranges the places that follow one entry so that every jump is a `break` or a `continue`.
//!
//! A loop that can be entered in the middle has that part copied, which makes the graph reducible.
//! The rest is Ramsey's "Beyond Relooper" (2022): a node is written inside its dominator.

use super::plan::{Place, Plan, Step};

/// The most nodes after one entry. It also bounds how deep the code and its writer nest.
pub(super) const MAX_NODES: usize = 120;

/// Nodes in reverse postorder, so the first is the entry and only loops jump backwards.
pub(super) struct Flow {
    pub(super) nodes: Vec<Node>,
}

pub(super) struct Node {
    pub(super) place: Place,
    pub(super) step: Step,
    /// The node after each exit of the step, unless that hands over.
    pub(super) targets: Vec<Option<usize>>,
    pub(super) is_loop: bool,
    /// Whether several jumps come forward to it, so that it needs a label.
    pub(super) is_join: bool,
    /// The joins that it immediately dominates, in order.
    pub(super) joins: Vec<usize>,
}

impl Flow {
    /// `None` if there would be too many nodes.
    pub(super) fn new(plan: &Plan, entry: Place) -> Option<Self> {
        let (places, successors) = explore(plan, entry)?;
        let loops = (0..places.len()).map(|header| loop_body(&successors, header)).collect();
        let mut copier =
            Copier { successors: &successors, loops, copies: Vec::new(), order: Vec::new() };
        copier.visit(0, &[])?;
        let Copier { copies, mut order, .. } = copier;
        order.reverse();
        let mut numbers = vec![0; order.len()];
        order.iter().enumerate().for_each(|(number, &copy)| numbers[copy] = number);
        let node = |&copy: &usize| {
            let Instance { place, targets, .. } = &copies[copy];
            Node {
                place: places[*place],
                step: plan.step(places[*place]),
                targets: targets.iter().map(|target| target.map(|copy| numbers[copy])).collect(),
                is_loop: false,
                is_join: false,
                joins: Vec::new(),
            }
        };
        let mut flow = Self { nodes: order.iter().map(node).collect() };
        flow.find_structure();
        Some(flow)
    }

    fn find_structure(&mut self) {
        let mut dominators: Vec<Option<usize>> = vec![None; self.nodes.len()];
        for source in 0..self.nodes.len() {
            if let Some(dominator) = dominators[source].filter(|_| self.nodes[source].is_join) {
                self.nodes[dominator].joins.push(source);
            }
            for target in self.nodes[source].targets.clone().into_iter().flatten() {
                if target <= source {
                    self.nodes[target].is_loop = true;
                    continue;
                }
                self.nodes[target].is_join = dominators[target].is_some();
                let (mut a, mut b) = (source, dominators[target].unwrap_or(source));
                while a != b {
                    (a, b) = (a.min(b), dominators[a.max(b)].unwrap_or(0));
                }
                dominators[target] = Some(a);
            }
        }
    }
}

/// For each place, the place after each of its exits, unless that hands over.
type Successors = Vec<Vec<Option<usize>>>;

/// The places after `entry`, breadth first, so that each comes after those that dominate it.
fn explore(plan: &Plan, entry: Place) -> Option<(Vec<Place>, Successors)> {
    let mut places = vec![entry];
    let mut successors = Vec::new();
    while let Some(&place) = places.get(successors.len()) {
        let mut targets = Vec::new();
        for exit in plan.step(place).exits {
            if exit.target != Place::HandOver && !places.contains(&exit.target) {
                places.push(exit.target);
            }
            targets.push(places.iter().position(|&place| place == exit.target));
        }
        successors.push(targets);
        if places.len() > MAX_NODES {
            return None;
        }
    }
    Some((places, successors))
}

/// The places on cycles through `header` that pass no earlier place.
fn loop_body(successors: &Successors, header: usize) -> Vec<bool> {
    let mut reached = vec![false; successors.len()];
    let mut sources = vec![Vec::new(); successors.len()];
    let mut pending = vec![header];
    while let Some(place) = pending.pop() {
        for &target in successors[place].iter().flatten().filter(|&&target| target >= header) {
            sources[target].push(place);
            if !std::mem::replace(&mut reached[target], true) && target != header {
                pending.push(target);
            }
        }
    }
    let mut body = vec![false; successors.len()];
    let mut pending = std::mem::take(&mut sources[header]);
    while let Some(place) = pending.pop() {
        body[place] = true;
        pending.append(&mut sources[place]);
    }
    body
}

/// A place, within the loops that were entered by their headers.
struct Instance {
    place: usize,
    headers: Vec<usize>,
    targets: Vec<Option<usize>>,
}

struct Copier<'a> {
    successors: &'a Successors,
    loops: Vec<Vec<bool>>,
    copies: Vec<Instance>,
    /// Postorder.
    order: Vec<usize>,
}

impl Copier<'_> {
    fn visit(&mut self, place: usize, outer: &[usize]) -> Option<usize> {
        let mut headers = outer.to_vec();
        headers.retain(|&header| header != place && self.loops[header][place]);
        let is_same = |copy: &Instance| copy.place == place && copy.headers == headers;
        if let Some(copy) = self.copies.iter().position(is_same) {
            return Some(copy);
        }
        let copy = self.copies.len();
        if copy == MAX_NODES {
            return None;
        }
        self.copies.push(Instance { place, headers: headers.clone(), targets: Vec::new() });
        headers.push(place);
        for &successor in &self.successors[place] {
            let target = match successor {
                Some(successor) => Some(self.visit(successor, &headers)?),
                None => None,
            };
            self.copies[copy].targets.push(target);
        }
        self.order.push(copy);
        Some(copy)
    }
}
