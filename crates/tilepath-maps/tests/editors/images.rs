use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::{check, parse};

const GREYS: &str = "P2\n# a comment\n4 1\n255\n0 85 170 255\n";

#[test]
fn greys_are_walls_weights_or_heights() {
    for (options, wanted) in [
        ("", "!50% of the image is mid grey"),
        ("walls dark", "##.."),
        ("walls light", "..##"),
        ("threshold 85", "#..."),
        ("threshold 86", "##.."),
        ("costs grey", "1074."),
        ("costs grey:1,4; threshold 1", "#234"),
        ("heights 3", "...."),
        ("legend 0=wall", "!doesn't apply"),
    ] {
        check(GREYS, options, wanted);
    }
    let map = parse(GREYS, "heights 3").unwrap();
    assert_eq!(map.grid.tiles().iter().map(|tile| tile.layer(0)).collect::<Vec<_>>(), [0.0, 1.0, 2.0, 3.0]);
}

#[test]
fn dark_is_a_wall_in_every_kind_of_image() {
    let (mut png, pixels) = (Vec::new(), [[0, 0, 90, 255], [255, 255, 0, 255], [0, 0, 0, 0]].concat());
    PngEncoder::new(&mut png).write_image(&pixels, 3, 1, ExtendedColorType::Rgba8).unwrap();
    for image in [
        &png[..],
        b"P5 3 1 255\n\x00\xff\xff",
        b"P2 3 1 1\n0 1 1",
        b"\xef\xbb\xbfP2\r\n3 1\r\n999\r\n9 999 999\r\n",
    ] {
        check(image, "", "#..");
    }
    check(&png[..png.len() / 2], "", "!damaged or cut off");
    check("P5 99999 99999 255\n", "", "!past the limit");
}
