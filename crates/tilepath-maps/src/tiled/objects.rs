//! Where Tiled's objects lie among the map's pixels.

use kurbo::{Affine, Ellipse, Point, Rect, Size};

use super::schema;
use super::tilesets::{Stamp, Tilesets};
use crate::Error;
use crate::level::{Kind, Object, Outline};

/// Larger numbers are no position on any map, and would keep curves from ever being flattened.
const MAX_PIXEL: f64 = 1e12;

/// How the objects of one layer are drawn.
#[derive(Clone, Copy)]
pub struct Projection {
    /// From the coordinates that objects are saved in to pixels.
    pub to_pixels: Affine,
    pub is_isometric: bool,
}

/// An object's shape, from its own position and before it is rotated.
pub fn outline(object: &schema::Object) -> Outline {
    let chain = |points: &[schema::Point], is_closed| Outline {
        points: points.iter().map(|point| Point::new(point.x, point.y)).collect(),
        is_closed,
    };
    let [width, height] = [object.width, object.height].map(|side| side.unwrap_or(0.0));
    let area = Rect::new(0.0, 0.0, width, height).abs();
    let is_plain = ![width, height].iter().all(|side| (1e-3..MAX_PIXEL).contains(&side.abs()));
    match (&object.polygon, &object.polyline) {
        (Some(points), _) => chain(points, true),
        (_, Some(points)) => chain(points, false),
        _ if area.size() == Size::ZERO => Outline { points: vec![Point::ZERO], is_closed: false },
        _ if object.ellipse && !is_plain => Outline::of(Ellipse::from_rect(area)),
        _ if object.capsule && !is_plain => Outline::of(area.to_rounded_rect(area.size().min_side() / 2.0)),
        _ => Outline::of(area),
    }
}

pub fn placement(object: &schema::Object) -> Affine {
    Affine::translate((object.x, object.y)) * rotation(object)
}

fn rotation(object: &schema::Object) -> Affine {
    Affine::rotate(object.rotation.unwrap_or(0.0).to_radians())
}

/// The object, with what it leaves out taken from its template.
pub fn inherit(own: &schema::Object, template: &schema::Object) -> schema::Object {
    let (own, template) = (own.clone(), template.clone());
    schema::Object {
        name: own.name.or(template.name),
        kind: own.kind.or(own.class).or(template.kind),
        class: template.class,
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        gid: own.gid.or(template.gid),
        ellipse: own.ellipse || template.ellipse,
        capsule: own.capsule || template.capsule,
        text: own.text.or(template.text),
        polygon: own.polygon.or(template.polygon),
        polyline: own.polyline.or(template.polyline),
        properties: template.properties.into_iter().chain(own.properties).collect(),
        ..own
    }
}

pub fn place(object: &schema::Object, tilesets: &Tilesets, projection: Projection) -> Result<Object, Error> {
    let stamp = object.gid.map(|gid| tilesets.stamp(gid)).transpose()?;
    let position = projection.to_pixels * Point::new(object.x, object.y);
    // Tiled rotates an object as it is drawn, after any projection.
    let placement = Affine::translate(position.to_vec2()) * rotation(object);
    let (whole, mut outlines) = match &stamp {
        // An upright image on an isometric map stands on the cell at its foot.
        Some(_) if projection.is_isometric => {
            (Outline { points: vec![position - (0.0, 0.5)], is_closed: false }, Vec::new())
        }
        Some(stamp) => {
            let image = placement * image(object, stamp);
            let shapes = stamp.outlines().map(|shape| shape.moved(image)).collect();
            (Outline::of(Rect::new(0.0, 0.0, 1.0, 1.0)).moved(image), shapes)
        }
        None => (
            outline(object).moved(placement * projection.to_pixels.with_translation((0.0, 0.0).into())),
            Vec::new(),
        ),
    };
    if !whole.points.iter().all(|point| point.x.abs() < MAX_PIXEL && point.y.abs() < MAX_PIXEL) {
        return Err(Error::new("its position or size is out of range"));
    }
    let anchor = if whole.is_closed { Some(whole.bounds().center()) } else { whole.points.first().copied() };
    if outlines.is_empty() && object.text.is_none() {
        outlines.push(whole);
    }

    let mut kind = stamp.map_or(Kind { count: 1, ..Kind::default() }, |stamp| stamp.kind());
    let class = [&object.kind, &object.class].into_iter().flatten().find(|class| !class.is_empty());
    kind.class = class.cloned().unwrap_or(kind.class);
    kind.properties.extend(object.properties.clone());
    Ok(Object {
        name: object.name.clone().unwrap_or_default(),
        id: object.id.to_string(),
        kind,
        anchor,
        outlines,
    })
}

/// Takes the unit square to a tile object's image, from the object's position.
fn image(object: &schema::Object, stamp: &Stamp<'_>) -> Affine {
    let (size, alignment) = (stamp.size(), stamp.set.objectalignment.as_str());
    let given = |side: Option<f64>| side.filter(|&side| side != 0.0);
    let (width, height) =
        (given(object.width).unwrap_or(size.width), given(object.height).unwrap_or(size.height));
    let x = match alignment {
        "top" | "center" | "bottom" => 0.5,
        "topright" | "right" | "bottomright" => 1.0,
        _ => 0.0,
    };
    let y = match alignment {
        "topleft" | "top" | "topright" => 0.0,
        "left" | "center" | "right" => 0.5,
        _ => 1.0,
    };
    let offset = stamp.set.tileoffset;
    let shift = (offset.x / size.width.max(1.0) - x, offset.y / size.height.max(1.0) - y);
    Affine::scale_non_uniform(width, height) * Affine::translate(shift)
}

/// A tile that is larger than a cell, as an object made of its collision shapes. `corner` is the bottom
/// left of its cell.
pub fn large_tile(stamp: &Stamp<'_>, corner: Point) -> Object {
    let (Size { width, height }, offset) = (stamp.size(), stamp.set.tileoffset);
    let (width, height) = if stamp.is_transposed() { (height, width) } else { (width, height) };
    let image = Affine::new([width, 0.0, 0.0, height, corner.x + offset.x, corner.y + offset.y - height]);
    let outlines = stamp.outlines().map(|shape| shape.moved(image)).collect();
    Object { name: String::new(), id: String::new(), kind: stamp.kind(), anchor: None, outlines }
}
