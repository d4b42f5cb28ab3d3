//! What a command found, for the terminal and for a picture alike.

use tilepath::{Cell, Chokepoints, Explanation, Field, Path, Range, SmoothPath, Trace};
use tilepath_maps::picture::Picture;
use tilepath_maps::{Map, MapTile};

use crate::options::Request;

#[derive(Default)]
pub struct Sketch<'a> {
    pub path: Option<&'a Path>,
    pub smooth: Option<&'a SmoothPath>,
    pub trace: Option<&'a Trace>,
    pub explanation: Option<&'a Explanation>,
    pub range: Option<&'a Range>,
    pub field: Option<&'a Field<'a, MapTile>>,
    pub chokepoints: Option<&'a Chokepoints>,
    pub built: &'a [Cell],
    pub cut_off: &'a [Cell],
}

impl<'a> Sketch<'a> {
    pub fn picture(&self, map: &'a Map, request: &'a Request) -> Picture<'a, MapTile> {
        Picture::new(&map.grid, &map.finder, request)
            .path(self.path)
            .smooth(self.smooth)
            .trace(self.trace)
            .explanation(self.explanation)
            .range(self.range)
            .field(self.field)
            .chokepoints(self.chokepoints)
            .building(self.built, self.cut_off)
    }
}
