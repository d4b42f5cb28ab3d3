//! Straight lines between cell centres, on any shape.

use super::{Offset, Shape};

/// A shortest route that stays nearest to the line. It has three kinds of step at most: along the
/// longest axis, along the two longest, and along all. Gives those, and the kind of each step in turn.
#[inline]
pub(crate) fn line(shape: Shape, offset: Offset) -> ([Offset; 3], impl Iterator<Item = usize> + Clone) {
    // Hexes have no step of (1, 1), so in that quarter (0, 1) plays the diagonal.
    let is_sheared = shape.is_hex() && offset[0] * offset[1] > 0;
    let offset = if is_sheared { [offset[0] + offset[1], offset[1], 0] } else { offset };
    let [x, y, z] = offset.map(i64::abs);
    let (most, least) = (x.max(y).max(z), x.min(y).min(z));
    let lengths = [most, x + y + z - most - least, least];
    let steps = lengths.map(|length| {
        let [x, y, z] = offset.map(|part| if part.abs() >= length { part.signum() } else { 0 });
        [if is_sheared { x - y } else { x }, y, z]
    });
    // An axis can move only when the next longer one does. It gathers its share of each such move,
    // in halves, and moves when that passes the middle of a cell.
    let mut shares = [lengths[0], lengths[1]];
    let mut moves = move |rank: usize| {
        shares[rank] += 2 * lengths[rank + 1];
        let is_due = shares[rank] >= 2 * lengths[rank];
        shares[rank] -= if is_due { 2 * lengths[rank] } else { 0 };
        usize::from(is_due)
    };
    (
        steps,
        (0..most).map(move |_| {
            if least == 0 {
                moves(0)
            } else if moves(0) == 1 {
                1 + moves(1)
            } else {
                0
            }
        }),
    )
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
