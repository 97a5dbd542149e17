use std::{
    collections::{BTreeSet, HashMap},
    hash::Hash,
};

/// Keys in the order of their ranks, so that no step has to look through a whole crowd.
pub struct Ranking<K, R> {
    order: BTreeSet<(R, K)>,
    ranks: HashMap<K, R>,
}

impl<K, R> Default for Ranking<K, R> {
    fn default() -> Self {
        Self { order: BTreeSet::new(), ranks: HashMap::new() }
    }
}

impl<K: Clone + Hash + Ord, R: Copy + Ord> Ranking<K, R> {
    /// With no rank, the key is taken out.
    pub fn set(&mut self, key: &K, rank: Option<R>) {
        if let Some((key, old)) = self.ranks.remove_entry(key) {
            self.order.remove(&(old, key));
        }
        if let Some(rank) = rank {
            self.ranks.insert(key.clone(), rank);
            self.order.insert((rank, key.clone()));
        }
    }

    pub fn rank(&self, key: &K) -> Option<R> {
        self.ranks.get(key).copied()
    }

    pub fn rerank(&mut self, change: impl Fn(R) -> R) {
        for (key, rank) in self.ranks.clone() {
            self.set(&key, Some(change(rank)));
        }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(R, K)> {
        self.order.iter()
    }

    pub fn lowest(&self) -> Option<R> {
        self.order.first().map(|&(rank, _)| rank)
    }

    /// Takes out the first key, if its rank is at most `limit`.
    pub fn pop_up_to(&mut self, limit: R) -> Option<K> {
        let (_, key) = self.order.first().filter(|(rank, _)| *rank <= limit)?.clone();
        self.set(&key, None);
        Some(key)
    }
}
