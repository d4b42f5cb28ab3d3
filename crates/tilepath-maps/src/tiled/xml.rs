//! Reads TMX, TSX and TX files into the [schema](super::schema).

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::schema::{Chunk, Layer, Map, Object, Point, Shapes, Template, Tile, Tileset};
use crate::Error;
use crate::level::{Properties, member_name};
use crate::text::excerpt;

type Element<'a> = Node<'a, 'a>;

/// Parses a file whose root should be `<name>`.
pub fn parse<V>(text: &str, name: &str, read: fn(Element<'_>) -> Result<V, Error>) -> Result<V, Error> {
    super::markup::check(text)?;
    // Old versions of Tiled write a doctype.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Error::at(text.lines().count(), format!("the file is cut off before </{name}>"))
        }
        error => Error::at(error.pos().row as usize, format!("this is not valid XML: {error}")),
    })?;
    let root = document.root_element();
    if !root.has_tag_name(name) {
        return Err(fault(
            root,
            format!("expected a Tiled <{name}>, but found <{}>", root.tag_name().name()),
        ));
    }
    read(root)
}

fn fault(node: Element<'_>, cause: String) -> Error {
    Error::at(node.document().text_pos_at(node.range().start).row as usize, cause)
}

fn get<V: FromStr>(node: Element<'_>, name: &str) -> Result<Option<V>, Error> {
    let parse = |text: &str| {
        let cause = || format!("the {name} of <{}> can't be {:?}", node.tag_name().name(), excerpt(text));
        text.parse().map_err(|_| fault(node, cause()))
    };
    node.attribute(name).map(parse).transpose()
}

fn need<V: FromStr>(node: Element<'_>, name: &str) -> Result<V, Error> {
    get(node, name)?.ok_or_else(|| fault(node, format!("<{}> has no {name}", node.tag_name().name())))
}

fn or_default<V: FromStr + Default>(node: Element<'_>, name: &str) -> Result<V, Error> {
    Ok(get(node, name)?.unwrap_or_default())
}

fn children<'a>(node: Element<'a>, name: &'static str) -> impl Iterator<Item = Element<'a>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn child<'a>(node: Element<'a>, name: &'static str) -> Option<Element<'a>> {
    children(node, name).next()
}

pub fn map(node: Element<'_>) -> Result<Map, Error> {
    Ok(Map {
        orientation: need(node, "orientation")?,
        width: need(node, "width")?,
        height: need(node, "height")?,
        tilewidth: need(node, "tilewidth")?,
        tileheight: need(node, "tileheight")?,
        hexsidelength: get(node, "hexsidelength")?,
        staggeraxis: get(node, "staggeraxis")?,
        staggerindex: get(node, "staggerindex")?,
        skewx: get(node, "skewx")?,
        skewy: get(node, "skewy")?,
        tilesets: children(node, "tileset").map(tileset).collect::<Result<_, _>>()?,
        layers: layers(node)?,
    })
}

fn layers(node: Element<'_>) -> Result<Vec<Layer>, Error> {
    let is_layer = |node: &Element<'_>| matches!(node.tag_name().name(), "layer" | "objectgroup" | "group");
    node.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Element<'_>) -> Result<Layer, Error> {
    let mut layer = Layer {
        name: or_default(node, "name")?,
        class: or_default(node, "class")?,
        visible: Some(node.attribute("visible") != Some("0")),
        offsetx: or_default(node, "offsetx")?,
        offsety: or_default(node, "offsety")?,
        properties: properties(node),
        width: get(node, "width")?,
        height: get(node, "height")?,
        objects: objects(node)?,
        layers: layers(node)?,
        start: Some(node.range().start),
        ..Layer::default()
    };
    if let Some(data) = child(node, "data") {
        layer.encoding = or_default(data, "encoding")?;
        layer.compression = or_default(data, "compression")?;
        layer.chunks = children(data, "chunk").map(chunk).collect::<Result<_, _>>()?;
        // An empty layer of an infinite map has neither chunks nor tiles.
        let is_infinite = node.document().root_element().attribute("infinite") == Some("1");
        layer.data =
            Some(tiles(data)).filter(|tiles| layer.chunks.is_empty() && !(is_infinite && tiles.is_empty()));
    }
    Ok(layer)
}

fn chunk(node: Element<'_>) -> Result<Chunk, Error> {
    let (width, height) = (need(node, "width")?, need(node, "height")?);
    Ok(Chunk { x: need(node, "x")?, y: need(node, "y")?, width, height, data: Some(tiles(node)) })
}

/// The encoded tiles; CSV, if each is an element.
fn tiles(node: Element<'_>) -> String {
    let gids: Vec<_> = children(node, "tile").map(|tile| tile.attribute("gid").unwrap_or("0")).collect();
    if gids.is_empty() { node.text().unwrap_or_default().trim().to_owned() } else { gids.join(",") }
}

fn properties(node: Element<'_>) -> Properties {
    let mut all = Properties::new();
    for property in children(node, "properties").flat_map(|all| children(all, "property")) {
        let Some(name) = property.attribute("name") else { continue };
        let value = property.attribute("value").or(property.text().map(str::trim)).unwrap_or_default();
        all.insert(name.to_owned(), value.to_owned());
        all.extend(
            properties(property).into_iter().map(|(member, value)| (member_name(name, &member), value)),
        );
    }
    all
}

fn objects(node: Element<'_>) -> Result<Vec<Object>, Error> {
    children(node, "object").map(object).collect()
}

fn object(node: Element<'_>) -> Result<Object, Error> {
    Ok(Object {
        id: or_default(node, "id")?,
        name: get(node, "name")?,
        kind: get(node, "type")?,
        class: get(node, "class")?,
        x: or_default(node, "x")?,
        y: or_default(node, "y")?,
        width: get(node, "width")?,
        height: get(node, "height")?,
        rotation: get(node, "rotation")?,
        gid: get(node, "gid")?,
        template: get(node, "template")?,
        ellipse: child(node, "ellipse").is_some(),
        capsule: child(node, "capsule").is_some(),
        text: child(node, "text").map(|text| text.text().into()),
        polygon: child(node, "polygon").map(points).transpose()?,
        polyline: child(node, "polyline").map(points).transpose()?,
        properties: properties(node),
    })
}

fn points(node: Element<'_>) -> Result<Vec<Point>, Error> {
    let point = |pair: &str| {
        let point =
            pair.split_once(',').and_then(|(x, y)| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? }));
        point.ok_or_else(|| fault(node, format!("expected a point, but found {:?}", excerpt(pair))))
    };
    need::<String>(node, "points")?.split_whitespace().map(point).collect()
}

pub fn template(node: Element<'_>) -> Result<Template, Error> {
    let only = child(node, "object").ok_or_else(|| fault(node, "the template has no <object>".into()))?;
    Ok(Template { tileset: child(node, "tileset").map(tileset).transpose()?, object: object(only)? })
}

pub fn tileset(node: Element<'_>) -> Result<Tileset, Error> {
    let offset = |node| Ok::<_, Error>(Point { x: or_default(node, "x")?, y: or_default(node, "y")? });
    Ok(Tileset {
        firstgid: or_default(node, "firstgid")?,
        source: get(node, "source")?,
        tilecount: get(node, "tilecount")?,
        tilewidth: or_default(node, "tilewidth")?,
        tileheight: or_default(node, "tileheight")?,
        tileoffset: child(node, "tileoffset").map(offset).transpose()?.unwrap_or_default(),
        objectalignment: or_default(node, "objectalignment")?,
        tilerendersize: or_default(node, "tilerendersize")?,
        tiles: children(node, "tile")
            .map(|node| tile(node).map(|tile| (tile.id, tile)))
            .collect::<Result<_, _>>()?,
        ..Tileset::default()
    })
}

fn tile(node: Element<'_>) -> Result<Tile, Error> {
    let image = |side| child(node, "image").map_or(Ok(None), |image| get(image, side));
    Ok(Tile {
        id: need(node, "id")?,
        kind: get(node, "type")?,
        class: get(node, "class")?,
        imagewidth: image("width")?,
        imageheight: image("height")?,
        width: get(node, "width")?,
        height: get(node, "height")?,
        properties: properties(node),
        objectgroup: child(node, "objectgroup").map(objects).transpose()?.map(|objects| Shapes { objects }),
    })
}
