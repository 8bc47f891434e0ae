//! Changing the size of a pattern's root, which always keeps its centre.

use super::{
    cache::{Cache, Filler, Limits, Root},
    store::{EMPTY, Id, Nodes, Quadrants},
};

impl Root {
    /// The same pattern in the middle of a larger root, of `level`. `None` if there is no room.
    pub async fn padded(self, level: u8, cache: &mut Cache, limits: Limits<'_>) -> Option<Self> {
        let [first, second] = self.layers.map(|layer| cache.store.nodes().quadrants(layer));
        let times = level - self.level;
        let add = |filler: &mut Filler| {
            let layers = [pad(first, times, filler)?, pad(second, times, filler)?];
            Some(Self { layers, level })
        };
        cache.fill(limits.store_budget(&cache.store), limits.monitor, add).await
    }

    /// The same pattern in the smallest root, down to `least_level`. `None` if there is no room.
    pub async fn trimmed(
        self,
        least_level: u8,
        cache: &mut Cache,
        limits: Limits<'_>,
    ) -> Option<Self> {
        let nodes = cache.store.nodes();
        let mut level = self.level;
        let mut layers = self.layers.map(|layer| nodes.quadrants(layer));
        while level > least_level
            && let [Some(first), Some(second)] = layers.map(|layer| lone_centre(layer, nodes))
        {
            layers = [first, second];
            level -= 1;
        }
        let add = |filler: &mut Filler| {
            Some(Self { layers: [filler.branch(layers[0])?, filler.branch(layers[1])?], level })
        };
        cache.fill(limits.store_budget(&cache.store), limits.monitor, add).await
    }
}

/// Doubles the side of a square some `times`, by adding empty space all round it.
fn pad(square: Quadrants, times: u8, filler: &mut Filler) -> Option<Id> {
    if square == [EMPTY; 4] {
        return Some(EMPTY);
    }
    let mut quadrants = square;
    for _ in 0..times {
        let [nw, ne, sw, se] = quadrants;
        quadrants = [
            filler.branch([EMPTY, EMPTY, EMPTY, nw])?,
            filler.branch([EMPTY, EMPTY, ne, EMPTY])?,
            filler.branch([EMPTY, sw, EMPTY, EMPTY])?,
            filler.branch([se, EMPTY, EMPTY, EMPTY])?,
        ];
    }
    filler.branch(quadrants)
}

/// The centre of a square, if nothing lives outside it.
fn lone_centre(square: Quadrants, nodes: Nodes) -> Option<Quadrants> {
    match square.map(|id| nodes.quadrants(id)) {
        [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ] => Some([nw, ne, sw, se]),
        _ => None,
    }
}
