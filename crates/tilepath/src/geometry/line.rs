//! Straight lines between cell centres, on any shape.

use super::{Offset, Shape};

/// The steps of a shortest route that stays nearest to the line.
#[inline]
pub(crate) fn line(shape: Shape, offset: Offset) -> impl Iterator<Item = Offset> {
    // Hexes have no step of (1, 1), so in that quarter (0, 1) plays the diagonal.
    let is_sheared = shape.is_hex() && offset[0] * offset[1] > 0;
    let offset = if is_sheared { [offset[0] + offset[1], offset[1], 0] } else { offset };
    let mut order = [0, 1, 2];
    order.sort_by_key(|&axis| -offset[axis].abs());
    let lengths = order.map(|axis| offset[axis].abs());
    // An axis can move only when the next longer one does. It gathers its share of each such move,
    // in halves, and moves when that passes the middle of a cell.
    let mut shares = [lengths[0], lengths[1]];
    (0..lengths[0]).map(move |_| {
        let mut step = [0; 3];
        for rank in 0..3 {
            step[order[rank]] = offset[order[rank]].signum();
            let Some(share) = shares.get_mut(rank) else { break };
            *share += 2 * lengths[rank + 1];
            if *share < 2 * lengths[rank] {
                break;
            }
            *share -= 2 * lengths[rank];
        }
        if is_sheared { [step[0] - step[1], step[1], 0] } else { step }
    })
}

/// A face between two cells that a line both touches. The cells are offsets from the line's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub from: Offset,
    pub to: Offset,
    /// The share of the line that lies in `to`, which is 0 if it only touches a corner. `None` if an
    /// earlier crossing led to the same cell.
    pub share: Option<f64>,
}

/// Shows `passes` each face that the line to `offset` crosses or touches, in order, for as long as it
/// returns true. Returns whether it always did.
pub(crate) fn cross(shape: Shape, offset: Offset, mut passes: impl FnMut(Crossing) -> bool) -> bool {
    // Twice the dot product, which is a whole number on every shape.
    let dot = |a: Offset, b: Offset| {
        2 * (a[0] * b[0] + a[1] * b[1] + a[2] * b[2])
            + if shape.is_hex() { a[0] * b[1] + a[1] * b[0] } else { 0 }
    };
    let faces: Vec<Offset> =
        shape.neighbours().filter(|&step| shape.faces(step) == 1 && dot(step, offset) >= 0).collect();
    // A cell is what lies within half a step of its centre toward each face. Equal fractions of small
    // whole numbers divide to equal floats, so a line through a corner is never missed.
    let share = |cell: Offset| {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for &face in &faces {
            let (centre, speed) = (dot(face, cell), dot(face, offset));
            if speed > 0 {
                enters = enters.max((centre - 1) as f64 / speed as f64);
                leaves = leaves.min((centre + 1) as f64 / speed as f64);
            } else if centre.abs() > 1 {
                return None;
            }
        }
        (enters <= leaves).then_some(leaves - enters)
    };

    let (mut cells, mut done) = (vec![[0; 3]], 0);
    while let Some(&from) = cells.get(done) {
        done += 1;
        for face in faces.iter().filter(|&&face| dot(face, offset) > 0) {
            let to = std::array::from_fn(|axis| from[axis] + face[axis]);
            let Some(share) = share(to) else { continue };
            // No more than eight cells meet at a corner.
            let is_new = !cells.iter().rev().take(8).any(|&seen| seen == to);
            if !passes(Crossing { from, to, share: is_new.then_some(share) }) {
                return false;
            }
            cells.extend(is_new.then_some(to));
        }
    }
    true
}
