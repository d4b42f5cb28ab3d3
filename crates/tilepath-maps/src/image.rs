//! Images as maps: a pixel is a cell.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use tilepath::{Grid, Terrain, Tile, limits};

use crate::{Choice, Costs, Error, Format, Map, MapTile, Reading, Walls};

const WHITE: u16 = u16::MAX;
/// One step of an 8-bit grey, in 16 bits.
const STEP: u16 = 257;

pub(crate) fn parse(bytes: &[u8], given: &Reading) -> Result<Map, Error> {
    let (width, height, greys) = greys(bytes)?;
    let (mut reading, mut notes) = (given.clone(), Vec::new());
    let is_graded = matches!(given.costs, Some(Costs::Grey(..))) || given.heights.is_some();
    if given.walls.is_empty() && (given.threshold.is_some() || !is_graded) {
        if given.threshold.is_none() {
            check_contrast(&greys)?;
            notes.push(
                "took the evident --walls dark; if walls are the light pixels, pass --walls light".into(),
            );
        }
        reading.walls.push(Walls::Dark);
    }
    if matches!(reading.costs, Some(Costs::Grey(black, white)) if black.is_wall() || white.is_wall()) {
        return Err(Error::new("--costs grey takes two finite weights; for walls too, add --threshold"));
    }
    if reading.heights.is_some_and(|white| !white.is_finite()) {
        return Err(Error::new("--heights takes a finite number"));
    }

    let threshold = u16::from(reading.threshold.unwrap_or(128)) * STEP;
    let [is_dark_wall, is_light_wall] =
        [Walls::Dark, Walls::Light].map(|walls| reading.walls.contains(&walls));
    let tile = |&grey: &u16| {
        let part = |of: f64| of * f64::from(grey) / f64::from(WHITE);
        let mut tile = MapTile::from(match reading.costs {
            _ if if grey < threshold { is_dark_wall } else { is_light_wall } => Tile::WALL,
            Some(Costs::Grey(black, white)) => {
                let (black, white) = (black.weight(), white.weight());
                // Rounding must not take a weight past either end.
                Tile::new((black + part(white - black)).clamp(black.min(white), black.max(white)))?
            }
            _ => Tile::OPEN,
        });
        tile.layers.extend(reading.heights.map(part));
        Ok(tile)
    };
    let grid = Grid::from_vec(width, height, greys.iter().map(tile).collect::<Result<_, Error>>()?)?;
    let layers = Vec::from_iter(reading.heights.map(|_| "height".to_owned()));
    Ok(Map { layers, reading, notes, choices: choices(), ..Map::new(Format::Image, grid) })
}

/// The brightness of each pixel, as it looks on white.
fn greys(bytes: &[u8]) -> Result<(usize, usize, Vec<u16>), Error> {
    let damaged = |cause: image::ImageError| Error::new(format!("the image is damaged or cut off: {cause}"));
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Error::new)?;
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    limits::check_size(width, height)?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_luma_alpha16();
    let on_white = |&[grey, alpha]: &[u16; 2]| {
        WHITE - (u32::from(WHITE - grey) * u32::from(alpha) / u32::from(WHITE)) as u16
    };
    Ok((width, height, pixels.as_chunks().0.iter().map(on_white).collect()))
}

/// Refuses to split an image that is largely mid grey, as heights and weights are.
fn check_contrast(greys: &[u16]) -> Result<(), Error> {
    let middling = greys.iter().filter(|&&grey| (64..192).contains(&(grey / STEP))).count();
    if middling * 5 <= greys.len() {
        return Ok(());
    }
    Err(Error::new(format!(
        "{}% of the image is mid grey, so it is not evident what is a wall; pass one or more of: \
         --threshold 128 (darker is a wall), --costs grey, --heights 255",
        middling * 100 / greys.len()
    ))
    .with_choices(choices()))
}

fn choices() -> Vec<Choice> {
    let heights = Choice::new("heights from grey", Reading { heights: Some(255.0), ..Reading::default() });
    let costs = "grey".parse().map(Choice::costs);
    [Walls::Dark, Walls::Light].map(Choice::walls).into_iter().chain(costs).chain([heights]).collect()
}
