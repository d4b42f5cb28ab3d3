//! Paths as plain numbers, for bindings that hand them out as data and take them back later.
//!
//! The numbers begin with the cost, the count of waypoints, and each one's x, y and z. The rest is private.

use super::{Path, SmoothPath};
use crate::geometry::{Packed, Route};
use crate::{Effort, Engine};

impl Path {
    #[doc(hidden)]
    pub fn pack(&self, numbers: &mut Vec<f64>) {
        let Effort { engine, expanded, work, is_hurried } = self.effort;
        numbers.push(self.cost);
        self.route.pack(numbers);
        numbers.extend(
            [self.is_cheapest, self.allows_blocked_start, is_hurried, engine == Engine::Jump].map(f64::from),
        );
        numbers.extend([expanded as f64, work as f64, self.goal_index.map_or(-1.0, |place| place as f64)]);
        Packed::put_cells(&self.chairs, numbers);
    }

    #[doc(hidden)]
    pub fn unpack(numbers: &[f64]) -> Option<Self> {
        let packed = &mut Packed(numbers);
        let ([cost], route) = (packed.take()?, Route::unpack(packed)?);
        let [is_cheapest, allows_blocked_start, is_hurried, has_jumped] =
            packed.take()?.map(|flag| flag != 0.0);
        let [expanded, work, goal_index] = packed.take()?;
        let engine = if has_jumped { Engine::Jump } else { Engine::AStar };
        Some(Self {
            route,
            cost,
            is_cheapest,
            effort: Effort { engine, expanded: expanded as u64, work: work as u64, is_hurried },
            goal_index: (goal_index >= 0.0).then_some(goal_index as usize),
            allows_blocked_start,
            chairs: packed.take_cells()?.into(),
        })
    }
}

impl SmoothPath {
    #[doc(hidden)]
    pub fn pack(&self, numbers: &mut Vec<f64>) {
        numbers.push(self.cost);
        self.route.pack(numbers);
    }

    #[doc(hidden)]
    pub fn unpack(numbers: &[f64]) -> Option<Self> {
        let packed = &mut Packed(numbers);
        let ([cost], route) = (packed.take()?, Route::unpack(packed)?);
        Some(Self { route, cost })
    }
}
