//! Draws `pictures/ticks.svg` from what a queue does. `UPDATE_PICTURES=1` rewrites the file.

use std::fmt::Write;

use tilepath::{Engine, Finder, Grid, Queue, Request, Ticket, Tile};

const BUDGET: u64 = 100;
const FRAMES: u64 = 6;

/// The name, the frame in which it is submitted, the priority, and the length of the path.
const REQUESTS: [(&str, u64, i32, i32); 4] =
    [("patrol", 0, 0, 290), ("fetch", 0, 0, 50), ("flee", 2, 1, 60), ("wander", 3, 0, 80)];

/// One request's work: each piece's start and length, on a scale on which a frame is `BUDGET` long.
struct Row {
    ticket: Ticket,
    pieces: Vec<(u64, u64)>,
}

fn run() -> Vec<Row> {
    let (grid, finder) = (Grid::from_fn(300, 1, |_| Tile::OPEN).unwrap(), Finder::new());
    let (mut queue, mut rows) = (Queue::new(), Vec::<Row>::new());
    for frame in 0..FRAMES {
        for &(_, _, priority, length) in REQUESTS.iter().filter(|request| request.1 == frame) {
            let request = Request::new((0, 0), (length, 0)).priority(priority).engine(Engine::AStar);
            rows.push(Row { ticket: queue.submit(request), pieces: Vec::new() });
        }
        let mut now = frame * BUDGET;
        let end = now + queue.tick(&finder, &grid, BUDGET);
        while let Some((ticket, answer)) = queue.pop(&finder, &grid) {
            let row = rows.iter_mut().find(|row| row.ticket == ticket).unwrap();
            let rest = answer.unwrap().effort().work - row.pieces.iter().map(|piece| piece.1).sum::<u64>();
            row.pieces.push((now, rest));
            now += rest;
        }
        // What is left went to the next in line.
        let next = rows.iter_mut().filter(|row| queue.contains(row.ticket)).min_by_key(|row| row.ticket);
        next.into_iter().filter(|_| end > now).for_each(|row| row.pieces.push((now, end - now)));
    }
    assert!(queue.is_empty());
    rows
}

fn draw(rows: &[Row]) -> Result<String, std::fmt::Error> {
    const LEFT: u64 = 150;
    let (width, bottom, mut svg) = (LEFT + FRAMES * BUDGET + 10, 36 + 36 * rows.len(), String::new());
    let size = format!(r#"width="{width}" height="{}""#, bottom + 40);
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">"#
    )?;
    writeln!(svg, r#"<rect {size} fill="white"/>"#)?;
    let text = |x: u64, y: usize, text: &str| format!(r#"<text x="{x}" y="{}">{text}</text>"#, y + 5);
    let bar = |x: u64, y: usize, width: u64, height: usize, fill: &str| {
        format!(r#"<rect x="{x}" y="{}" width="{width}" height="{height}" fill="{fill}"/>"#, y - height / 2)
    };
    let dot = |x: u64, y: usize, fill: &str| {
        format!(r#"<circle cx="{x}" cy="{y}" r="5" fill="{fill}" stroke="black" stroke-width="2"/>"#)
    };

    for frame in 0..FRAMES {
        let (x, shade) = (LEFT + frame * BUDGET, ["#eeeeee", "#f8f8f8"][frame as usize % 2]);
        writeln!(svg, "{}", bar(x, bottom / 2, BUDGET, bottom, shade))?;
        writeln!(svg, "{}", text(x + 30, 16, &format!("tick {}", frame + 1)))?;
    }
    for ((row, (name, frame, priority, _)), y) in rows.iter().zip(REQUESTS).zip((52..).step_by(36)) {
        let (start, end) = (frame * BUDGET, row.pieces.last().map_or(0, |piece| piece.0 + piece.1));
        let colour = if priority > 0 { "#e69f00" } else { "#56b4e9" };
        writeln!(svg, "{}", text(8, y, &format!("{name}, priority {priority}")))?;
        writeln!(svg, "{}", bar(LEFT + start, y, end - start, 2, "#777777"))?;
        for &(from, work) in &row.pieces {
            writeln!(svg, "{}", bar(LEFT + from, y, work, 20, colour))?;
        }
        writeln!(svg, "{}{}", dot(LEFT + start, y, "white"), dot(LEFT + end, y, "black"))?;
    }
    let y = bottom + 20;
    writeln!(svg, "{}{}", dot(LEFT + 6, y, "white"), text(LEFT + 18, y, "submitted"))?;
    writeln!(svg, "{}{}", bar(LEFT + 110, y, 30, 2, "#777777"), text(LEFT + 146, y, "waiting"))?;
    writeln!(svg, "{}{}", dot(LEFT + 226, y, "black"), text(LEFT + 238, y, "answered"))?;
    let scale = format!("searching, {BUDGET} units a tick");
    writeln!(svg, "{}{}", bar(LEFT + 330, y, 30, 20, "#56b4e9"), text(LEFT + 366, y, &scale))?;
    Ok(svg + "</svg>\n")
}

#[test]
fn the_picture_shows_what_the_queue_does() {
    let (file, svg) = (concat!(env!("CARGO_MANIFEST_DIR"), "/pictures/ticks.svg"), draw(&run()).unwrap());
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        std::fs::write(file, &svg).unwrap();
    }
    let stored = std::fs::read_to_string(file).unwrap();
    assert!(stored.lines().eq(svg.lines()), "the picture is out of date: run this with UPDATE_PICTURES=1");
}
