//! `tilepath._native`: the engine for the package in `../tilepath`, which gives it its public face.

mod areas;
mod convert;
mod failure;
mod finder;
mod frames;
mod graph;
mod grid;
mod lock;
mod maps;
mod once;
mod path;
mod picture;
mod request;
mod rule;
mod spot;
mod why;
mod work;

/// The compiled part of tilepath. Only `Spot` and `Tile` are public, by way of `tilepath`.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        areas::{Chokepoints, Field, Range},
        finder::{Finder, RuleId},
        frames::{Preparation, Queue, Search, Ticket},
        graph::GraphSearch,
        grid::{Grid, check_size},
        maps::{Map, play_scene, read_scenes, write_scene},
        once::find_once,
        path::{Path, SmoothPath},
        picture::draw,
        request::Request,
        rule::{Rule, Values},
        spot::{Spot, Tile},
        why::{Explanation, Trace},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
