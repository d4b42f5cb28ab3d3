//! Maps from the Tiled editor, in XML or JSON.

mod data;
mod layers;
mod markup;
mod objects;
mod schema;
mod tilesets;
mod xml;

use kurbo::{Affine, Size, Vec2};
use serde::de::DeserializeOwned;
use tilepath::{Cell, Hex, Rect, limits};

use crate::files::Files;
use crate::level::{Level, Properties, Unpacked, property_bytes};
use crate::text::{self, excerpt};
use crate::{Error, Format, Frame, Map, Reading};
use layers::Loader;
use objects::Projection;
use tilesets::{Templates, Tilesets};

pub(crate) fn parse(text: &str, reading: &Reading, files: &mut Files<'_>) -> Result<Map, Error> {
    let mut map = parse_either(text, "map", xml::map)?;
    limits::check_size(map.width.max(1), map.height.max(1))?;
    let mut unpacked = Unpacked::default();
    let leaves = flatten(std::mem::take(&mut map.layers), &Leaf::default(), &map, &mut unpacked)?;
    let (frame, projection) = geometry(&map, extent(&map, &leaves, &mut unpacked)?)?;
    limits::check_size(frame.bounds().width(), frame.bounds().height())?;

    let tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), "", files)?;
    let cell =
        (map.orientation == "orthogonal").then(|| Size::new(map.tilewidth.into(), map.tileheight.into()));
    let mut loader =
        Loader { tilesets: &tilesets, templates: Templates::default(), files, unpacked, projection, cell };
    let layer = |leaf: &Leaf| {
        loader.layer(leaf).map_err(|error| {
            let line = || leaf.layer.start.map(|start| text::line_at(text, start));
            let line = if error.file.is_some() { error.line } else { line() };
            Error { line, ..error.within(format!("in the layer {:?}, ", leaf.path.join("/"))) }
        })
    };
    let layers = leaves.iter().map(layer).collect::<Result<_, _>>()?;
    let tiles = tilesets.0.iter().flat_map(|set| set.tiles.values());
    let spare_properties = tiles.flat_map(|tile| tile.properties.keys().cloned()).collect();
    Level { format: Format::Tiled, frame, layers, spare_properties }.into_map(reading)
}

/// A map of either kind may name tilesets and templates of either.
fn parse_either<V: DeserializeOwned>(
    text: &str,
    root: &str,
    from_xml: fn(roxmltree::Node<'_, '_>) -> Result<V, Error>,
) -> Result<V, Error> {
    if text.trim_start().starts_with('{') { text::json(text) } else { xml::parse(text, root, from_xml) }
}

/// A layer, with what the groups around it add.
#[derive(Default)]
struct Leaf {
    layer: schema::Layer,
    path: Vec<String>,
    classes: Vec<String>,
    is_hidden: bool,
    offset: Vec2,
    properties: Properties,
}

fn flatten(
    layers: Vec<schema::Layer>,
    group: &Leaf,
    map: &schema::Map,
    unpacked: &mut Unpacked,
) -> Result<Vec<Leaf>, Error> {
    let mut leaves = Vec::new();
    for mut layer in layers {
        let members = std::mem::take(&mut layer.layers);
        if let data @ Some(_) = layer.data.take() {
            let (width, height) = (layer.width.unwrap_or(map.width), layer.height.unwrap_or(map.height));
            layer.chunks.push(schema::Chunk { x: 0, y: 0, width, height, data });
        }
        let leaf = Leaf {
            path: group.path.iter().chain([&layer.name]).cloned().collect(),
            classes: group
                .classes
                .iter()
                .chain([&layer.class])
                .filter(|class| !class.is_empty())
                .cloned()
                .collect(),
            is_hidden: group.is_hidden || layer.visible == Some(false),
            offset: group.offset + Vec2::new(layer.offsetx, layer.offsety),
            properties: group.properties.clone().into_iter().chain(layer.properties.clone()).collect(),
            layer,
        };
        unpacked.layer(
            property_bytes(&leaf.properties)
                + leaf.path.iter().chain(&leaf.classes).map(String::len).sum::<usize>(),
        )?;
        if members.is_empty() {
            leaves.push(leaf)
        } else {
            leaves.extend(flatten(members, &leaf, map, unpacked)?)
        }
    }
    Ok(leaves)
}

fn area(x: i32, y: i32, width: usize, height: usize) -> Result<Rect, Error> {
    limits::check_size(width, height)?;
    if x.unsigned_abs().max(y.unsigned_abs()) > limits::MAX_ORIGIN {
        return Err(tilepath::Error::OriginTooFar(Cell::new(x, y)).into());
    }
    Ok(Rect::new((x, y), (x + width as i32 - 1, y + height as i32 - 1)))
}

/// The tiles that the layers span. Every size is checked here, before anything is unpacked.
fn extent(map: &schema::Map, leaves: &[Leaf], unpacked: &mut Unpacked) -> Result<Rect, Error> {
    let mut all = None;
    for chunk in leaves.iter().flat_map(|leaf| &leaf.layer.chunks) {
        let area = area(chunk.x, chunk.y, chunk.width, chunk.height)?;
        all = Some(area.hull(all.unwrap_or(area)));
        unpacked.tiles(chunk.width * chunk.height)?;
    }
    all.map_or_else(|| area(0, 0, map.width, map.height), Ok)
}

fn geometry(map: &schema::Map, tiles: Rect) -> Result<(Frame, Projection), Error> {
    let size @ [width, height] = [map.tilewidth, map.tileheight].map(f64::from);
    let [skew_x, skew_y] = [map.skewx, map.skewy].map(|skew| f64::from(skew.unwrap_or(0)));
    let layout =
        || match (map.staggeraxis.as_deref().unwrap_or("y"), map.staggerindex.as_deref().unwrap_or("odd")) {
            ("y", "odd") => Ok(Hex::OddR),
            ("y", "even") => Ok(Hex::EvenR),
            ("x", "odd") => Ok(Hex::OddQ),
            ("x", "even") => Ok(Hex::EvenQ),
            _ => Err(Error::new("the staggeraxis is x or y, and the staggerindex odd or even")),
        };
    // `unit` is a cell's size in the coordinates that objects are saved in.
    let squares = |matrix, unit: [f64; 2]| {
        let to_pixels = Affine::new(matrix);
        let [a, b, c, d, left, top] = matrix;
        (
            Frame::squares(to_pixels, tiles),
            Affine::new([a / unit[0], b / unit[0], c / unit[1], d / unit[1], left, top]),
        )
    };
    let (frame, to_pixels) = match map.orientation.as_str() {
        "orthogonal" => squares([width, 0.0, 0.0, height, 0.0, 0.0], size),
        "oblique" => squares([width, skew_y, skew_x, height, 0.0, 0.0], size),
        "isometric" => {
            let (x, y) = (width / 2.0, height / 2.0);
            squares([x, y, -x, y, (map.height as f64 * x).floor(), 0.0], [height; 2])
        }
        "staggered" => (Frame::staggered(layout()?, size, tiles), Affine::IDENTITY),
        "hexagonal" => {
            (Frame::hexes(layout()?, size, map.hexsidelength.unwrap_or(0).into(), tiles), Affine::IDENTITY)
        }
        other => return Err(Error::new(format!("unknown orientation {:?}", excerpt(other)))),
    };
    if frame.cell_at(frame.centre((1, 1))) != (1, 1) {
        return Err(Error::new(format!("tiles of {width}×{height} pixels cover no area on this map")));
    }
    Ok((frame, Projection { to_pixels, is_isometric: map.orientation == "isometric" }))
}
