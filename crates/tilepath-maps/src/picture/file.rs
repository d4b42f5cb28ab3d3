//! Turns a picture into a file.

use std::path::Path;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::Error;

/// The kinds of file that a picture can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    Png,
    /// Shapes and text. The cells of a large map are an embedded image.
    Svg,
}

impl Format {
    /// The format that a file's extension names, in any case.
    pub fn of(file: impl AsRef<Path>) -> Result<Self, Error> {
        match file.as_ref().extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            _ => Err(Error::new("a picture's name must end in .png or .svg").in_file(file.as_ref())),
        }
    }
}

/// DejaVu Sans, regular (key 0) and bold (key 1), whatever fonts the machine has.
struct BuiltInFonts;

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() > 500).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key.0 == 0 { dejavu::sans::regular() } else { dejavu::sans::bold() }, 0))
    }
}

pub(super) fn rasterise(svg: &str) -> Result<Vec<u8>, Error> {
    let resolvers = Resolvers { font: &BuiltInFonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(Error::new)?;
    let size = tree.size().to_int_size();
    let mut pixels =
        Pixmap::new(size.width(), size.height()).ok_or_else(|| Error::new("the picture is too large"))?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(Error::new)
}
