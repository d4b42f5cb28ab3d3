use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Rule;
use crate::Error;

/// Names a rule on a finder or a request, so that it can be replaced or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(u64);

pub(crate) struct Link<'a, T> {
    pub id: RuleId,
    pub is_live: bool,
    pub rule: Arc<dyn Rule<T> + 'a>,
}

/// Rules in the order added, which is also the order of their ids.
pub(crate) struct Chain<'a, T> {
    links: Vec<Link<'a, T>>,
    /// Kept apart so that a query doesn't look through a thousand baked rules for the live ones.
    live: Vec<RuleId>,
}

impl RuleId {
    /// Unique in the process, so an id from another finder never removes the wrong rule.
    pub(crate) fn next() -> Self {
        static RULES: AtomicU64 = AtomicU64::new(0);
        Self(RULES.fetch_add(1, Ordering::Relaxed))
    }
}

impl<'a, T> Chain<'a, T> {
    pub fn new() -> Self {
        Self { links: Vec::new(), live: Vec::new() }
    }

    pub fn add(&mut self, rule: impl Rule<T> + 'a) -> &Link<'a, T> {
        self.insert(RuleId::next(), rule)
    }

    /// Puts a rule at the place in the order that `id`, which is free, stands for.
    pub fn insert(&mut self, id: RuleId, rule: impl Rule<T> + 'a) -> &Link<'a, T> {
        let is_live = rule.is_live();
        if is_live {
            self.live.insert(self.live.partition_point(|&other| other < id), id);
        }
        let place = self.place(id);
        self.links.insert(place, Link { id, is_live, rule: Arc::new(rule) });
        &self.links[place]
    }

    pub fn remove(&mut self, id: RuleId) -> Result<Link<'a, T>, Error> {
        self.get(id).ok_or(Error::UnknownRule)?;
        self.live.retain(|&other| other != id);
        Ok(self.links.remove(self.place(id)))
    }

    pub fn get(&self, id: RuleId) -> Option<&Link<'a, T>> {
        self.links.get(self.place(id)).filter(|link| link.id == id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Link<'a, T>> {
        self.links.iter()
    }

    pub fn baked(&self) -> impl Iterator<Item = &Link<'a, T>> {
        self.all().filter(|link| !link.is_live)
    }

    pub fn live(&self) -> impl Iterator<Item = &Link<'a, T>> {
        self.live.iter().map(|&id| &self.links[self.place(id)])
    }

    fn place(&self, id: RuleId) -> usize {
        self.links.partition_point(|link| link.id < id)
    }
}

impl<T> Clone for Chain<'_, T> {
    fn clone(&self) -> Self {
        let links = self.all().map(|link| Link { rule: Arc::clone(&link.rule), ..*link });
        Self { links: links.collect(), live: self.live.clone() }
    }
}

impl<T> fmt::Debug for Chain<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all().map(|link| link.rule.name())).finish()
    }
}
