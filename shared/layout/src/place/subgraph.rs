//! Splits the bodies to be placed into subgraphs that can be laid out alone.

use super::Cell;
use crate::geometry::Axis;
use crate::scene::{Link, Scene};

/// An edge to a group pulls on at most this many of its members.
const STAND_INS: usize = 4;

/// Blocks that edges or groups hold together. All indices but `body` and `link` are local.
#[derive(Clone, Debug, Default)]
pub struct Subgraph {
    pub blocks: Vec<Block>,
    pub arcs: Vec<Arc>,
    /// Its groups, each before the one that encloses it.
    pub clusters: Vec<Cluster>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub body: usize,
    pub cluster: Option<usize>,
    /// The arcs that start or end here.
    pub arcs: Vec<usize>,
}

/// A pull between two different blocks. Once the subgraph is oriented it points right.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub from: usize,
    pub to: usize,
    pub link: usize,
    pub labelled: bool,
}

impl Arc {
    pub fn other(self, block: usize) -> usize {
        if self.from == block { self.to } else { self.from }
    }
}

#[derive(Clone, Debug)]
pub struct Cluster {
    pub body: usize,
    pub parent: Option<usize>,
    /// The blocks inside it, at any depth.
    pub members: Vec<usize>,
}

impl Cluster {
    /// The first and the last line that has a member.
    pub fn reach(&self, cells: &[Cell], axis: Axis) -> [usize; 2] {
        let lines = self.members.iter().map(|&member| cells[member][axis]);
        lines.fold([usize::MAX, 0], |[first, last], line| [first.min(line), last.max(line)])
    }
}

impl Subgraph {
    pub fn arcs_at(&self, block: usize) -> impl Iterator<Item = Arc> {
        self.blocks[block].arcs.iter().map(|&arc| self.arcs[arc])
    }

    pub fn predecessors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.arcs_at(block).filter(move |arc| arc.to == block).map(|arc| arc.from)
    }

    pub fn successors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.arcs_at(block).filter(move |arc| arc.from == block).map(|arc| arc.to)
    }

    /// Turns around the arcs that point backwards in `order`.
    pub fn orient(&mut self, order: &[usize]) {
        let mut position = vec![0; order.len()];
        for (index, &block) in order.iter().enumerate() {
            position[block] = index;
        }
        for arc in self.arcs.iter_mut().filter(|arc| position[arc.from] > position[arc.to]) {
            (arc.from, arc.to) = (arc.to, arc.from);
        }
    }

    /// A copy that has only the arcs to `keep`.
    pub fn with_arcs(&self, mut keep: impl FnMut(Arc) -> bool) -> Self {
        let blocks = self.blocks.iter().map(|block| Block { arcs: Vec::new(), ..*block }).collect();
        let mut copy = Self { blocks, arcs: Vec::new(), clusters: self.clusters.clone() };
        self.arcs.iter().filter(|&&arc| keep(arc)).for_each(|&arc| copy.add_arc(arc));
        copy
    }

    fn add_arc(&mut self, arc: Arc) {
        self.blocks[arc.from].arcs.push(self.arcs.len());
        self.blocks[arc.to].arcs.push(self.arcs.len());
        self.arcs.push(arc);
    }

    /// The blocks where an edge leaves a cluster or, if `entering`, enters it.
    fn stand_ins(&self, cluster: usize, entering: bool) -> Vec<usize> {
        let members = &self.clusters[cluster].members;
        let is_outermost = |&block: &usize| {
            let mut inward = self.arcs_at(block).filter(|arc| (arc.to == block) == entering);
            !inward.any(|arc| members.binary_search(&arc.other(block)).is_ok())
        };
        let found: Vec<_> = members.iter().copied().filter(is_outermost).take(STAND_INS).collect();
        if found.is_empty() { members.iter().copied().take(1).collect() } else { found }
    }
}

/// Splits `blocks`, with the unplaced groups around them, into subgraphs. Two blocks share one when
/// such a group holds both or a link that `binds` joins them.
pub fn split(scene: &Scene, blocks: &[usize], binds: impl Fn(&Link) -> bool) -> Vec<Subgraph> {
    let mut sets = Sets((0..scene.bodies.len()).collect());
    let mut included = vec![false; scene.bodies.len()];
    let new_groups = |body| scene.ancestors(body).take_while(|&group| !scene.bodies[group].placed);
    for &block in blocks {
        included[block] = true;
        for group in new_groups(block) {
            included[group] = true;
            sets.join(block, group);
        }
    }
    let is_inside = |link: &Link| link.ends.iter().all(|&end| included[end]);
    for link in scene.links.iter().filter(|link| is_inside(link) && binds(link)) {
        sets.join(link.ends[0], link.ends[1]);
    }

    let mut subgraphs: Vec<Subgraph> = Vec::new();
    let mut part_of_set = vec![None; scene.bodies.len()];
    // For each included body: its subgraph, and its index among that subgraph's blocks or clusters.
    let mut local = vec![(0, 0); scene.bodies.len()];
    let groups = scene.groups.iter().filter(|&&g| included[g] && !scene.bodies[g].is_block());
    for &body in blocks.iter().chain(groups) {
        let index = *part_of_set[sets.find(body)].get_or_insert_with(|| {
            subgraphs.push(Subgraph::default());
            subgraphs.len() - 1
        });
        let subgraph = &mut subgraphs[index];
        if scene.bodies[body].is_block() {
            local[body] = (index, subgraph.blocks.len());
            subgraph.blocks.push(Block { body, cluster: None, arcs: Vec::new() });
        } else {
            local[body] = (index, subgraph.clusters.len());
            subgraph.clusters.push(Cluster { body, parent: None, members: Vec::new() });
        }
    }
    for Subgraph { blocks, clusters, .. } in &mut subgraphs {
        let cluster_around = |body| new_groups(body).next().map(|group| local[group].1);
        for cluster in clusters.iter_mut() {
            cluster.parent = cluster_around(cluster.body);
        }
        for (index, block) in blocks.iter_mut().enumerate() {
            block.cluster = cluster_around(block.body);
            new_groups(block.body).for_each(|group| clusters[local[group].1].members.push(index));
        }
    }

    let mut inner: Vec<_> = scene.links.iter().enumerate().filter(|(_, l)| is_inside(l)).collect();
    // Stand-ins are chosen from the arcs between blocks, so those come first.
    inner.sort_by_key(|(_, link)| link.ends.iter().any(|&end| !scene.bodies[end].is_block()));
    for (link, &Link { ends: [source, target], label, .. }) in inner {
        let nested = scene.encloses(source, target) || scene.encloses(target, source);
        if source == target || nested || local[source].0 != local[target].0 {
            continue;
        }
        let subgraph = &mut subgraphs[local[source].0];
        let [sources, targets] = [(source, false), (target, true)].map(|(end, entering)| {
            let index = local[end].1;
            if scene.bodies[end].is_block() {
                vec![index]
            } else {
                subgraph.stand_ins(index, entering)
            }
        });
        for turn in 0..sources.len().max(targets.len()) {
            let (from, to) = (sources[turn % sources.len()], targets[turn % targets.len()]);
            subgraph.add_arc(Arc { from, to, link, labelled: label.is_some() });
        }
    }
    subgraphs
}

/// Disjoint sets, each member pointing towards its set's root.
struct Sets(Vec<usize>);

impl Sets {
    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[b] = a;
    }
}
