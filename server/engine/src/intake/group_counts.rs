use std::{collections::HashMap, hash::Hash};

/// Members in named groups, counted as they come and go.
pub struct GroupCounts<K> {
    groups: HashMap<K, String>,
    sizes: HashMap<String, usize>,
}

impl<K> Default for GroupCounts<K> {
    fn default() -> Self {
        Self { groups: HashMap::new(), sizes: HashMap::new() }
    }
}

impl<K: Clone + Eq + Hash> GroupCounts<K> {
    /// With no group, the member is taken out.
    pub fn set(&mut self, member: &K, group: Option<&str>) {
        if let Some(old) = self.groups.remove(member)
            && let Some(size @ 2..) = self.sizes.remove(&old)
        {
            self.sizes.insert(old, size - 1);
        }
        if let Some(group) = group {
            self.groups.insert(member.clone(), group.into());
            *self.sizes.entry(group.into()).or_default() += 1;
        }
    }

    pub fn size(&self, group: &str) -> usize {
        self.sizes.get(group).copied().unwrap_or(0)
    }

    /// How many groups have a member.
    pub fn groups(&self) -> usize {
        self.sizes.len()
    }
}
