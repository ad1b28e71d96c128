//! Algorithms on numbered nodes. They take linear time and do not recurse, however long a chain is.

/// The least set of nodes that holds `head` whenever it holds all of `body`, for each
/// `(head, body)` clause (Dowling and Gallier, 1984).
pub(crate) fn least_model(node_count: usize, clauses: &[(usize, Vec<usize>)]) -> Vec<bool> {
    let mut waiting = vec![Vec::new(); node_count];
    let mut missing = Vec::with_capacity(clauses.len());
    let mut ready = Vec::new();
    for (clause, (head, body)) in clauses.iter().enumerate() {
        missing.push(body.len());
        if body.is_empty() {
            ready.push(*head);
        }
        for &node in body {
            waiting[node].push(clause);
        }
    }
    let mut holds = vec![false; node_count];
    while let Some(node) = ready.pop() {
        if std::mem::replace(&mut holds[node], true) {
            continue;
        }
        for &clause in &waiting[node] {
            missing[clause] -= 1;
            if missing[clause] == 0 {
                ready.push(clauses[clause].0);
            }
        }
    }
    holds
}

/// Which nodes have a path from one of `roots`.
pub(crate) fn reachable(edges: &[Vec<usize>], roots: Vec<usize>) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    reach(edges, roots, &mut reached);
    reached
}

/// Marks the nodes that have a path from one of `roots`, and counts those not marked before.
pub(crate) fn reach(edges: &[Vec<usize>], mut roots: Vec<usize>, reached: &mut [bool]) -> usize {
    let mut count = 0;
    while let Some(node) = roots.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            count += 1;
            roots.extend_from_slice(&edges[node]);
        }
    }
    count
}

/// The strongly connected components (Tarjan, 1972). Each is sorted, and comes after every
/// component that it has an edge to.
pub(crate) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const FINISHED: usize = usize::MAX;
    let mut low = vec![UNSEEN; edges.len()];
    let mut open = Vec::new();
    let mut components = Vec::new();
    // Each step of the path is a node, its height in `open`, and its next edge.
    let mut path = Vec::new();
    for root in 0..edges.len() {
        let mut entering = (low[root] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                low[node] = open.len();
                path.push((node, open.len(), 0));
            }
            let Some((node, height, next)) = path.last_mut() else { break };
            match edges[*node].get(*next) {
                Some(&target) if low[target] == UNSEEN => entering = Some(target),
                Some(&target) => {
                    low[*node] = low[*node].min(low[target]);
                    *next += 1;
                }
                None => {
                    if low[*node] == *height {
                        let mut component = open.split_off(*height - 1);
                        component.iter().for_each(|&member| low[member] = FINISHED);
                        component.sort_unstable();
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}

/// Whether one of the [`components`] holds a cycle.
pub(crate) fn is_cyclic(component: &[usize], edges: &[Vec<usize>]) -> bool {
    component.len() > 1 || edges[component[0]].contains(&component[0])
}
