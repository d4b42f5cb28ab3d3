//! Runs the manual's Rust examples as tests.

#[doc = include_str!("../README.md")]
pub mod readme {}

#[doc = include_str!("paths.md")]
pub mod paths {}

#[doc = include_str!("rules.md")]
pub mod rules {}
