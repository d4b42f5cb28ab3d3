//! Maps from the Tiled editor, in XML or JSON.

mod data;
mod objects;
mod schema;
mod tilesets;
mod xml;

use std::collections::btree_map::Entry;

use kurbo::{Affine, Point, Size, Vec2};
use serde::de::DeserializeOwned;
use tilepath::{Cell, Hex, Rect, limits};

use crate::files::Files;
use crate::level::{Kind, Layer, Level, Properties, check_tiles};
use crate::text::{self, excerpt};
use crate::{Error, Format, Frame, Map, Reading};
use objects::Projection;
use tilesets::{NUMBER, Templates, Tilesets};

pub(crate) fn parse(text: &str, reading: &Reading, files: &mut Files<'_>) -> Result<Map, Error> {
    let mut map = parse_either(text, "map", xml::map)?;
    limits::check_size(map.width.max(1), map.height.max(1))?;
    let mut leaves = Vec::new();
    flatten(std::mem::take(&mut map.layers), &Leaf::default(), &map, &mut leaves);
    let (frame, projection) = geometry(&map, extent(&map, &leaves)?)?;
    limits::check_size(frame.bounds().width(), frame.bounds().height())?;

    let tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), "", files)?;
    let cell =
        (map.orientation == "orthogonal").then(|| Size::new(map.tilewidth.into(), map.tileheight.into()));
    let mut loader = Loader { tilesets: &tilesets, templates: Templates::default(), files, projection, cell };
    let layer = |leaf: &Leaf| {
        loader.layer(leaf).map_err(|error| {
            let line = || leaf.layer.start.map(|start| text[..start].matches('\n').count() + 1);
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
    is_hidden: bool,
    offset: Vec2,
    properties: Properties,
}

fn flatten(layers: Vec<schema::Layer>, group: &Leaf, map: &schema::Map, leaves: &mut Vec<Leaf>) {
    for mut layer in layers {
        let members = std::mem::take(&mut layer.layers);
        if let data @ Some(_) = layer.data.take() {
            let (width, height) = (layer.width.unwrap_or(map.width), layer.height.unwrap_or(map.height));
            layer.chunks.push(schema::Chunk { x: 0, y: 0, width, height, data });
        }
        let leaf = Leaf {
            path: group.path.iter().chain([&layer.name]).cloned().collect(),
            is_hidden: group.is_hidden || layer.visible == Some(false),
            offset: group.offset + Vec2::new(layer.offsetx, layer.offsety),
            properties: group.properties.clone().into_iter().chain(layer.properties.clone()).collect(),
            layer,
        };
        if members.is_empty() { leaves.push(leaf) } else { flatten(members, &leaf, map, leaves) }
    }
}

fn area(x: i32, y: i32, width: usize, height: usize) -> Result<Rect, Error> {
    limits::check_size(width, height)?;
    if x.unsigned_abs().max(y.unsigned_abs()) > limits::MAX_ORIGIN {
        return Err(tilepath::Error::OriginTooFar(Cell::new(x, y)).into());
    }
    Ok(Rect::new((x, y), (x + width as i32 - 1, y + height as i32 - 1)))
}

/// The tiles that the layers span. Every size is checked here, before anything is unpacked.
fn extent(map: &schema::Map, leaves: &[Leaf]) -> Result<Rect, Error> {
    let (mut all, mut tiles) = (None, 0);
    for chunk in leaves.iter().flat_map(|leaf| &leaf.layer.chunks) {
        let area = area(chunk.x, chunk.y, chunk.width, chunk.height)?;
        all = Some(area.hull(all.unwrap_or(area)));
        tiles += chunk.width * chunk.height;
        check_tiles(tiles)?;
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

struct Loader<'a, 'f> {
    tilesets: &'a Tilesets,
    templates: Templates,
    files: &'a mut Files<'f>,
    projection: Projection,
    /// A cell's size, on an orthogonal map.
    cell: Option<Size>,
}

impl Loader<'_, '_> {
    fn layer(&mut self, leaf: &Leaf) -> Result<Layer, Error> {
        let mut layer = Layer { path: leaf.path.clone(), is_hidden: leaf.is_hidden, ..Layer::default() };
        for chunk in &leaf.layer.chunks {
            let area = area(chunk.x, chunk.y, chunk.width, chunk.height)?;
            let text = chunk.data.as_deref().unwrap_or_default();
            let mut tiles = data::decode(&leaf.layer, text, chunk.width, chunk.height)?;
            for (at, gid) in area.cells().zip(&mut tiles) {
                self.tile(&mut layer, at, *gid).map_err(|error| error.within(format!("at {at}: ")))?;
                *gid &= NUMBER;
            }
            layer.patches.push((area, tiles));
        }
        let to_pixels = self.projection.to_pixels.then_translate(leaf.offset);
        let projection = Projection { to_pixels, ..self.projection };
        for own in &leaf.layer.objects {
            let template =
                own.template.as_ref().map(|name| self.templates.get(name, self.files)).transpose()?;
            let object = match template.as_deref() {
                Some((template, tilesets)) if own.gid.is_none() => {
                    // The tile's number is the template's own, and means another tile on the map.
                    objects::place(&objects::inherit(own, template), tilesets, projection).map(
                        |mut object| {
                            object.kind.value = None;
                            object
                        },
                    )
                }
                Some((template, _)) => {
                    objects::place(&objects::inherit(own, template), self.tilesets, projection)
                }
                None => objects::place(own, self.tilesets, projection),
            };
            layer.objects.push(object.map_err(|error| error.within(format!("object {}: ", own.id)))?);
        }
        for kind in layer.kinds.values_mut().chain(layer.objects.iter_mut().map(|object| &mut object.kind)) {
            kind.properties =
                leaf.properties.clone().into_iter().chain(std::mem::take(&mut kind.properties)).collect();
        }
        Ok(layer)
    }

    /// Notes one use of a tile.
    fn tile(&self, layer: &mut Layer, at: Cell, gid: u32) -> Result<(), Error> {
        if gid & NUMBER == 0 {
            return Ok(());
        }
        let stamp = self.tilesets.stamp(gid)?;
        // The shapes of a tree or a house lie in other cells than the one that it is placed on.
        let outgrown = self.cell.filter(|&cell| stamp.has_shapes() && cell.max(stamp.size()) != cell);
        if let Some(cell) = outgrown {
            let corner = Point::new(f64::from(at.x) * cell.width, f64::from(at.y + 1) * cell.height);
            layer.objects.push(objects::large_tile(&stamp, corner));
        }
        match layer.kinds.entry(gid & NUMBER) {
            Entry::Occupied(known) => known.into_mut().count += 1,
            Entry::Vacant(new) => {
                _ = new.insert(Kind { has_shapes: stamp.has_shapes() && outgrown.is_none(), ..stamp.kind() })
            }
        }
        Ok(())
    }
}
