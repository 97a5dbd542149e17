use std::{borrow::Borrow, collections::HashMap, hash::Hash};

/// Members in groups, counted as they come and go.
pub struct GroupCounts<K, G = String> {
    groups: HashMap<K, G>,
    sizes: HashMap<G, usize>,
}

impl<K, G> Default for GroupCounts<K, G> {
    fn default() -> Self {
        Self { groups: HashMap::new(), sizes: HashMap::new() }
    }
}

impl<K: Clone + Eq + Hash, G: Clone + Eq + Hash> GroupCounts<K, G> {
    /// With no group, the member is taken out.
    pub fn set(&mut self, member: &K, group: Option<G>) {
        if let Some(old) = self.groups.remove(member)
            && let Some(size @ 2..) = self.sizes.remove(&old)
        {
            self.sizes.insert(old, size - 1);
        }
        if let Some(group) = group {
            self.groups.insert(member.clone(), group.clone());
            *self.sizes.entry(group).or_default() += 1;
        }
    }

    pub fn size<Q: Eq + Hash + ?Sized>(&self, group: &Q) -> usize
    where
        G: Borrow<Q>,
    {
        self.sizes.get(group).copied().unwrap_or(0)
    }

    /// How many groups have a member.
    pub fn groups(&self) -> usize {
        self.sizes.len()
    }
}
