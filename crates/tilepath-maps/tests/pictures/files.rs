use std::fs;

use tilepath::{Finder, Grid, Request};
use tilepath_maps::picture::Picture;

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let (grid, finder) = (Grid::from_rows([".."]).unwrap(), Finder::new());
    let request = Request::new((0, 0), (1, 0));
    let (picture, folder) = (Picture::new(&grid, &finder, &request), tempfile::tempdir().unwrap());
    let file = |name| folder.path().join(name);
    fs::write(file("old.SVG"), "old").and(fs::create_dir(file("folder.png"))).unwrap();

    picture.save(file("old.SVG")).and(picture.save(file("new.Png"))).unwrap();
    assert_eq!(fs::read_to_string(file("old.SVG")).unwrap(), picture.to_svg());
    assert_eq!(fs::read(file("new.Png")).unwrap(), picture.to_png().unwrap());

    for name in ["a.jpg", "png", "folder.png", "gone/a.svg"] {
        assert_eq!(picture.save(file(name)).unwrap_err().file, Some(file(name)));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
