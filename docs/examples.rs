//! Runs the manual's Rust examples as tests.

#[doc = include_str!("../README.md")]
pub mod readme {}

#[doc = include_str!("tutorial.md")]
pub mod tutorial {}

#[doc = include_str!("paths.md")]
pub mod paths {}

#[doc = include_str!("rules.md")]
pub mod rules {}

#[doc = include_str!("frames.md")]
pub mod frames {}

#[doc = include_str!("questions.md")]
pub mod questions {}

#[doc = include_str!("worlds.md")]
pub mod worlds {}

#[doc = include_str!("recipes.md")]
pub mod recipes {}

#[doc = include_str!("why.md")]
pub mod why {}

#[doc = include_str!("prepare.md")]
pub mod prepare {}

#[doc = include_str!("editors.md")]
pub mod editors {}
