//! The colours. They come from the Okabe-Ito and Tol schemes for colour-blind readers, and marks that
//! can meet also differ in lightness or in shape.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

const fn rgb(value: u32) -> Colour {
    Colour([(value >> 16) as u8, (value >> 8) as u8, value as u8])
}

pub const PAPER: Colour = rgb(0xffffff);
pub const INK: Colour = rgb(0x1c2430);
pub const FAINT: Colour = rgb(0x5f6977);
pub const GROUND: Colour = rgb(0xfaf8f3);
pub const WALL: Colour = rgb(0x39424f);
pub const HEAVY: Colour = rgb(0xb39b72);
pub const LIGHT: Colour = rgb(0xc4ebdc);
pub const NO_ROOM: Colour = rgb(0xdfe2e8);
pub const CLOSED: Colour = rgb(0xc3e0f7);
pub const OPEN: Colour = rgb(0xffd95e);
pub const CHOKEPOINT: Colour = rgb(0xffc978);
pub const PATH: Colour = rgb(0xd55e00);
pub const BLUE: Colour = rgb(0x0060a0);
pub const SKY: Colour = rgb(0x56b4e9);
pub const LINK: Colour = rgb(0x5b3fa8);
pub const RULES: [Colour; 4] = [rgb(0xc23b7a), rgb(0x332288), rgb(0x997700), rgb(0x117733)];

/// The colour of a cost that is this share of the highest. It darkens steadily.
pub fn cost(share: f64) -> Colour {
    const STOPS: [Colour; 5] = [rgb(0xfff6b0), rgb(0xc7e9b4), rgb(0x7fcdbb), rgb(0x52b6ca), rgb(0x5b97d3)];
    let place = share.clamp(0.0, 1.0) * 4.0;
    let stop = (place as usize).min(3);
    STOPS[stop].mix(STOPS[stop + 1], place - stop as f64)
}

impl Colour {
    pub fn mix(self, other: Self, share: f64) -> Self {
        let part = |i: usize| f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| (part(i) + 0.5) as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
