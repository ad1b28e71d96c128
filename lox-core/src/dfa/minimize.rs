//! Merges the states that behave alike, by Moore's refinement.
//!
//! The dead state stays apart from other dead ends, since reaching those widens an error.

use std::collections::BTreeMap;

use super::{DEAD, Graph};

/// The most transitions to look at. Only long chains need more, and they are left as they are.
const MAX_WORK: usize = 20_000_000;
/// What a state costs in each round besides its transitions.
const STATE_WORK: usize = 50;

pub(super) fn minimize(graph: Graph) -> Graph {
    let mut by_role = BTreeMap::new();
    for state in DEAD + 1..graph.roles.len() {
        by_role.entry(graph.roles[state]).or_insert_with(Vec::new).push(state);
    }
    // A block is named by its first state. Only blocks of several states can still split.
    let mut block_of = vec![DEAD; graph.roles.len()];
    let mut blocks: Vec<Vec<usize>> = by_role.into_values().collect();
    blocks.iter().for_each(|block| name(block, &mut block_of));
    let mut work = 0;
    loop {
        blocks.retain(|block| block.len() > 1);
        let count = blocks.len();
        for block in std::mem::take(&mut blocks) {
            work += block.len() * (graph.width + STATE_WORK);
            for piece in split(&graph, &block, &block_of) {
                name(&piece, &mut block_of);
                blocks.push(piece);
            }
        }
        if blocks.len() == count {
            return merge(&graph, &block_of);
        }
        if work > MAX_WORK {
            return graph;
        }
    }
}

fn name(block: &[usize], block_of: &mut [usize]) {
    block.iter().for_each(|&state| block_of[state] = block[0]);
}

/// Groups states by the blocks that they lead to.
fn split(graph: &Graph, block: &[usize], block_of: &[usize]) -> Vec<Vec<usize>> {
    // Byte strings compare at full speed even in an unoptimised build.
    let mut pieces: BTreeMap<Vec<u8>, Vec<usize>> = BTreeMap::new();
    for &state in block {
        let row = graph.row(state);
        let mut signature = vec![0; 2 * row.len()];
        let (bytes, mut class) = (signature.as_mut_slice(), 0);
        while class < row.len() {
            [bytes[2 * class], bytes[2 * class + 1], ..] = block_of[row[class]].to_le_bytes();
            class += 1;
        }
        pieces.entry(signature).or_default().push(state);
    }
    pieces.into_values().collect()
}

fn merge(graph: &Graph, block_of: &[usize]) -> Graph {
    let mut numbers = Vec::new();
    let mut roles = Vec::new();
    let mut next = Vec::new();
    for (state, &block) in block_of.iter().enumerate() {
        if block == state {
            numbers.push(roles.len());
            roles.push(graph.roles[state]);
            next.extend_from_slice(graph.row(state));
        } else {
            numbers.push(numbers[block]);
        }
    }
    let (numbers, cells, mut cell) = (numbers.as_slice(), next.as_mut_slice(), 0);
    while cell < cells.len() {
        cells[cell] = numbers[cells[cell]];
        cell += 1;
    }
    Graph { width: graph.width, roles, next, starts: graph.starts.map(|&start| numbers[start]) }
}
