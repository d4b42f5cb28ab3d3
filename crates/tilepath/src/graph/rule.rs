use std::borrow::Cow;

/// A movement rule for a graph, as [`crate::Rule`] is for a grid. Implement only the methods that you need.
#[allow(unused_variables, reason = "the names document the methods")]
pub trait Rule<N>: Send + Sync {
    /// What a refusal calls this rule. By default, the name of its type.
    fn name(&self) -> &str {
        crate::rule::type_name::<Self>()
    }

    /// Whether a mover may be at this node.
    fn allows_node(&self, node: &N) -> bool {
        true
    }

    /// Whether a mover may take this step.
    fn allows_step(&self, from: &N, to: &N) -> bool {
        true
    }

    /// What entering this node costs on top of the step: zero or more.
    fn toll(&self, node: &N) -> f64 {
        0.0
    }
}

struct Closures<A, S, T> {
    name: Cow<'static, str>,
    allows_node: A,
    allows_step: S,
    toll: T,
}

impl<N, A, S, T> Rule<N> for Closures<A, S, T>
where
    A: Fn(&N) -> bool + Send + Sync,
    S: Fn(&N, &N) -> bool + Send + Sync,
    T: Fn(&N) -> f64 + Send + Sync,
{
    fn name(&self) -> &str {
        &self.name
    }

    fn allows_node(&self, node: &N) -> bool {
        (self.allows_node)(node)
    }

    fn allows_step(&self, from: &N, to: &N) -> bool {
        (self.allows_step)(from, to)
    }

    fn toll(&self, node: &N) -> f64 {
        (self.toll)(node)
    }
}

/// A rule that allows only the nodes for which `allows` is true.
pub fn node<N>(
    name: impl Into<Cow<'static, str>>,
    allows: impl Fn(&N) -> bool + Send + Sync,
) -> impl Rule<N> {
    Closures { name: name.into(), allows_node: allows, allows_step: |_: &N, _: &N| true, toll: |_: &N| 0.0 }
}

/// A rule that allows only the steps for which `allows(from, to)` is true.
pub fn step<N>(
    name: impl Into<Cow<'static, str>>,
    allows: impl Fn(&N, &N) -> bool + Send + Sync,
) -> impl Rule<N> {
    Closures { name: name.into(), allows_node: |_: &N| true, allows_step: allows, toll: |_: &N| 0.0 }
}

/// A rule that charges what `toll` says, zero or more, on entering a node.
pub fn toll<N>(name: impl Into<Cow<'static, str>>, toll: impl Fn(&N) -> f64 + Send + Sync) -> impl Rule<N> {
    Closures { name: name.into(), allows_node: |_: &N| true, allows_step: |_: &N, _: &N| true, toll }
}
