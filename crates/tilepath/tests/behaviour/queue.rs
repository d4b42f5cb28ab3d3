//! The order in which a queue serves its requests, and how it delivers their answers.

use std::sync::{Arc, Mutex};

use tilepath::{
    Blocker, Engine, Field, Finder, Grid, NoPath, Path, Queue, Range, Request, Search, Ticket, Tile,
};

use crate::{ENGINES, open, rows, ruins};

/// What callbacks have been called, in order.
type Log = Arc<Mutex<Vec<i32>>>;

fn submit_logged(queue: &mut Queue, log: &Log, name: i32, request: Request<'static>) -> Ticket {
    let log = Arc::clone(log);
    queue.submit_then(request, move |_, _| log.lock().unwrap().push(name))
}

fn long() -> Request<'static> {
    Request::new((0, 0), (99, 99)).engine(Engine::AStar)
}

fn short() -> Request<'static> {
    Request::new((0, 0), (3, 0))
}

/// Ticks until no work is left, and returns the work done.
fn drain(queue: &mut Queue, finder: &Finder, grid: &Grid, budget: u64) -> u64 {
    (0..1_000_000).map(|_| queue.tick(finder, grid, budget)).take_while(|&work| work > 0).sum()
}

#[test]
fn the_highest_priority_goes_first_and_the_earliest_among_equals() {
    let (grid, finder) = (ruins(100), Finder::new());
    let priorities = [0, i32::MIN, 5, 0, i32::MAX, 5];
    for budget in [1, 1_000_000] {
        let (mut queue, log) = (Queue::new(), Log::default());
        for (name, priority) in (0..).zip(priorities) {
            submit_logged(&mut queue, &log, name, if name < 3 { long() } else { short() }.priority(priority));
        }
        drain(&mut queue, &finder, &grid, budget);
        assert_eq!(*log.lock().unwrap(), [4, 2, 5, 0, 3, 1]);
    }
    let mut queue = Queue::new();
    let tickets = priorities.map(|priority| queue.submit(short().priority(priority)));
    drain(&mut queue, &finder, &grid, 1000);
    let popped: Vec<Ticket> = std::iter::from_fn(|| queue.pop(&finder, &grid)).map(|pair| pair.0).collect();
    assert_eq!(popped, [4, 2, 5, 0, 3, 1].map(|place| tickets[place]));
}

#[test]
fn an_urgent_request_breaks_in_and_the_long_one_loses_no_work() {
    let (grid, finder, mut queue) = (ruins(100), Finder::new(), Queue::new());
    let slow = queue.submit(long());
    let mut work = queue.tick(&finder, &grid, 500);
    let urgent = queue.submit(short().priority(1));
    work += queue.tick(&finder, &grid, 200);
    let quick = queue.poll(&finder, &grid, urgent).unwrap().unwrap();
    assert_eq!(queue.poll(&finder, &grid, slow), None);

    work += drain(&mut queue, &finder, &grid, 200);
    let alone = finder.solve(&grid, &long()).unwrap();
    assert_eq!(work, alone.effort().work + quick.effort().work);
    assert_eq!(queue.poll(&finder, &grid, slow), Some(Ok(alone)));
}

#[test]
fn searches_that_each_break_in_on_the_last_all_get_their_paths() {
    let (grid, finder, mut queue) = (ruins(100), Finder::new(), Queue::new());
    let mut tickets = Vec::new();
    for priority in 0..10 {
        tickets.push(queue.submit(long().priority(priority)));
        queue.tick(&finder, &grid, 100);
    }
    drain(&mut queue, &finder, &grid, 100);
    for ticket in tickets {
        assert_eq!(queue.poll(&finder, &grid, ticket), Some(finder.solve(&grid, &long())));
    }
}

#[test]
fn each_answer_found_or_not_is_delivered_once() {
    let (grid, finder) = (rows(["...#."]), Finder::new());
    let (mut queue, log) = (Queue::new(), Log::default());
    let request = |x| Request::new((0, 0), (x, 0));
    let called = [0, 2, 3, 4, 9].map(|x| submit_logged(&mut queue, &log, x, request(x)));
    let polled = [0, 2, 3, 4, 9].map(|x| (x, queue.submit(request(x))));
    assert_eq!(queue.len(), 10);
    drain(&mut queue, &finder, &grid, 1);
    assert_eq!(*log.lock().unwrap(), [0, 2, 3, 4, 9]);
    for (x, ticket) in polled {
        assert!(queue.contains(ticket));
        assert_eq!(queue.poll(&finder, &grid, ticket), Some(finder.solve(&grid, &request(x))));
    }
    for ticket in called.into_iter().chain(polled.map(|pair| pair.1)) {
        assert_eq!(queue.poll(&finder, &grid, ticket), None);
        assert!(!queue.contains(ticket) && !queue.cancel(ticket));
    }
    assert!(queue.is_empty());
}

#[test]
fn a_request_can_be_cancelled_waiting_begun_or_answered() {
    let (grid, finder) = (ruins(100), Finder::new());
    let (mut queue, log) = (Queue::new(), Log::default());
    let answered = queue.submit(short());
    let [begun, waiting, _] = [0, 1, 2].map(|name| submit_logged(&mut queue, &log, name, long()));
    queue.tick(&finder, &grid, 500);
    for ticket in [answered, begun, waiting] {
        assert!(queue.cancel(ticket) && !queue.cancel(ticket));
    }
    assert_eq!(drain(&mut queue, &finder, &grid, 500), finder.solve(&grid, &long()).unwrap().effort().work);
    assert_eq!(*log.lock().unwrap(), [2]);
    assert!(queue.is_empty());
}

#[test]
fn a_callback_can_cancel_a_search_that_has_begun() {
    let (grid, finder) = (ruins(100), Finder::new());
    let (mut queue, log) = (Queue::new(), Log::default());
    let doomed = submit_logged(&mut queue, &log, 0, long());
    submit_logged(&mut queue, &log, 1, long());
    queue.tick(&finder, &grid, 100);
    queue.submit_then(short().priority(1), move |_, queue| assert!(queue.cancel(doomed)));
    drain(&mut queue, &finder, &grid, 1000);
    assert_eq!(*log.lock().unwrap(), [1]);
}

#[test]
fn a_ticket_means_nothing_to_another_queue() {
    let (grid, finder) = (open(4, 1), Finder::new());
    let [mut ours, mut theirs] = [Queue::new(), Queue::new()];
    let (_, foreign) = (ours.submit(short()), theirs.submit(short()));
    ours.tick(&finder, &grid, 100);
    assert!(ours.poll(&finder, &grid, foreign).is_none() && !ours.cancel(foreign));
    assert_eq!(ours.len(), 1);
}

#[test]
fn follow_ups_run_in_the_same_tick_and_an_endless_chain_stops_at_the_budget() {
    fn again(queue: &mut Queue, log: Log) {
        queue.submit_then(Request::new((0, 0), (0, 0)), move |_, queue| {
            log.lock().unwrap().push(0);
            again(queue, log);
        });
    }
    let (mut queue, log) = (Queue::new(), Log::default());
    again(&mut queue, Arc::clone(&log));
    assert_eq!(queue.tick(&Finder::new(), &open(2, 2), 50), 50);
    assert_eq!((log.lock().unwrap().len(), queue.len()), (50, 1));
}

#[test]
fn a_tick_overshoots_by_one_expansion_at_most() {
    for (grid, engine) in [ruins(100), open(100, 100)].iter().flat_map(|grid| ENGINES.map(|e| (grid, e))) {
        let (finder, request) = (Finder::new(), || long().engine(engine));
        // An expansion of A* is one unit. A jump scans at most the ways from one cell to the edges.
        let expansion = if engine == Engine::AStar { 1 } else { 8 * 100 };
        for budget in [1, 7, 300] {
            let mut queue = Queue::new();
            (0..5).for_each(|_| _ = queue.submit_then(request(), |_, _| {}));
            while !queue.is_empty() {
                let work = queue.tick(&finder, grid, budget);
                assert!(work <= budget + expansion, "{engine:?} did {work} for {budget}");
                assert!(work >= budget || queue.is_empty(), "{engine:?} did {work} for {budget}");
            }
        }
    }
}

#[test]
fn a_tick_by_time_stops_when_the_clock_says_or_the_work_is_done() {
    let (grid, finder, mut queue) = (ruins(100), Finder::new(), Queue::new());
    let ticket = queue.submit(long());
    assert_eq!(queue.tick(&finder, &grid, 0) + queue.tick_while(&finder, &grid, || false), 0);
    let mut clock = 0..3;
    let some = queue.tick_while(&finder, &grid, || clock.next().is_some());
    assert!((3..1000).contains(&some), "{some}");
    let rest = queue.tick_while(&finder, &grid, || true);
    assert_eq!(queue.poll(&finder, &grid, ticket).unwrap().unwrap().effort().work, some + rest);
}

/// Finds a path along the top of a map, makes an edit, and only then polls.
fn poll_after(grid: &mut Grid, cell: (i32, i32), tile: Tile) -> (u64, Result<Path, NoPath>) {
    let (finder, mut queue) = (Finder::new(), Queue::new());
    let ticket = queue.submit(Request::new((0, 0), (4, 0)));
    drain(&mut queue, &finder, grid, 1000);
    grid.set(cell, tile).unwrap();
    if let Some(answer) = queue.poll(&finder, grid, ticket) {
        return (0, answer);
    }
    (drain(&mut queue, &finder, grid, 1000), queue.poll(&finder, grid, ticket).unwrap())
}

#[test]
fn an_answer_polled_after_an_edit_is_true_of_the_map_as_it_stands() {
    let cost =
        |(_, answer): (u64, Result<Path, NoPath>)| answer.map(|path| (path.cost(), path.is_cheapest()));
    assert_eq!(cost(poll_after(&mut rows([".....", ".###.", "....."]), (2, 0), Tile::WALL)), Ok((8.0, true)));
    assert_eq!(cost(poll_after(&mut rows(["..#..", ".###.", "....."]), (2, 0), Tile::OPEN)), Ok((4.0, true)));
    assert_eq!(cost(poll_after(&mut rows(["..#.."]), (2, 0), Tile::OPEN)), Ok((4.0, true)));
    assert_eq!(cost(poll_after(&mut rows(["....#"]), (4, 0), Tile::OPEN)), Ok((4.0, true)));
    assert_eq!(cost(poll_after(&mut rows(["....."]), (2, 0), Tile::new(3.0).unwrap())), Ok((6.0, true)));
    let blocked = NoPath::GoalBlocked { cell: (4, 0).into(), by: Blocker::Wall };
    assert_eq!(cost(poll_after(&mut rows(["....."]), (4, 0), Tile::WALL)), Err(blocked));

    let (work, answer) = poll_after(&mut open(100, 100), (90, 90), Tile::WALL);
    assert_eq!((work, answer.unwrap().is_cheapest()), (0, true));
}

#[test]
fn an_edit_between_every_tick_and_poll_does_not_hold_an_answer_back() {
    let (mut grid, finder, mut queue) = (open(20, 3), Finder::new(), Queue::new());
    let ticket = queue.submit(Request::new((0, 1), (19, 1)));
    let path = (2..8).find_map(|x| {
        queue.tick(&finder, &grid, 10_000);
        grid.set((x, 0), Tile::WALL).unwrap();
        queue.poll(&finder, &grid, ticket)
    });
    assert_eq!(path.unwrap().unwrap().cost(), 19.0);
}

#[test]
fn a_queue_can_be_kept_in_a_game_and_ticked_on_another_thread() {
    fn keep<V: Send + Sync + 'static>(value: V) -> V {
        value
    }
    keep(None::<(Search<'static>, Search<'static, Tile, Range>, Field<'static>, Path, NoPath, Ticket)>);
    let (grid, finder, mut queue) = keep((ruins(100), Finder::new(), Queue::new()));
    let (ticket, expected) = (queue.submit(long()), finder.solve(&grid, &long()));
    queue.tick(&finder, &grid, 100);
    let worker = std::thread::spawn(move || {
        drain(&mut queue, &finder, &grid, 100);
        queue.poll(&finder, &grid, ticket)
    });
    assert_eq!(worker.join().unwrap(), Some(expected));
}

#[test]
fn a_failure_polled_after_a_far_edit_is_delivered_at_once() {
    let mut grid = open(100, 100);
    [(1, 0), (1, 1), (0, 1)].into_iter().for_each(|cell| _ = grid.set(cell, Tile::WALL));
    let (work, answer) = poll_after(&mut grid, (90, 90), Tile::WALL);
    assert_eq!((work, answer.unwrap_err().effort().unwrap().is_hurried), (0, false));
}
