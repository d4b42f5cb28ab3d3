//! Pictures as a reader sees them: their words, and the colours of their pixels.

mod content;
mod files;
mod manual;
mod sizes;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::{Document, Node};
use tilepath_maps::picture::Picture;

const PATH: [u8; 3] = [0xd5, 0x5e, 0x00];
const WALL: [u8; 3] = [0x39, 0x42, 0x4f];
const GROUND: [u8; 3] = [0xfa, 0xf8, 0xf3];

/// Each line of text, with the place of its middle.
fn texts<T>(picture: &Picture<'_, T>) -> Vec<(String, [f64; 2])> {
    let svg = picture.to_svg();
    let document = Document::parse(&svg).unwrap();
    let number = |node: Node<'_, '_>, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let place = |text: Node<'_, '_>| {
        let moves = text.ancestors().filter_map(|node| node.attribute("transform"));
        let moves = moves.map(|by| by.trim_matches(|c: char| !c.is_ascii_digit()).split_once(' ').unwrap());
        let own = [number(text, "x"), number(text, "y") - 0.36 * number(text, "font-size")];
        moves.fold(own, |[x, y], (dx, dy)| [x + dx.parse::<f64>().unwrap(), y + dy.parse::<f64>().unwrap()])
    };
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|text| (text.text().unwrap().to_owned(), place(text))).collect()
}

fn words<T>(picture: &Picture<'_, T>) -> Vec<String> {
    texts(picture).into_iter().map(|(text, _)| text).collect()
}

/// The legend's labels, sorted. They are the texts that begin with a small letter.
fn legend<T>(picture: &Picture<'_, T>) -> Vec<String> {
    let mut labels = words(picture);
    labels.retain(|text| text.starts_with(char::is_lowercase) && !text.starts_with("z = "));
    labels.sort();
    labels
}

/// The pixels of a picture, found from the badge of its start.
struct Pixels {
    image: Pixmap,
    start: [f64; 2],
}

impl Pixels {
    fn of<T>(picture: &Picture<'_, T>) -> Self {
        let start = texts(picture).into_iter().find(|(text, _)| text == "S").unwrap().1;
        Self { image: Pixmap::decode_png(&picture.to_png().unwrap()).unwrap(), start }
    }

    fn at(&self, right: f64, down: f64) -> [u8; 3] {
        let pixel = self.image.pixel((self.start[0] + right) as u32, (self.start[1] + down) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }
}
