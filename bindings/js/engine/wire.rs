//! Values as lists of numbers, which cross the boundary far quicker than objects. `src/wire.ts` is the other end.
//!
//! A list is its length and then its items, and text is a list of UTF-16 units. Going in, NaN is "not
//! given". Coming out, an option is a list of one item or none.

use std::cell::RefCell;
use std::fmt::Display;

use tilepath::{Blocker, Cell, Effort, Engine, NoPath, Path, Point, Rect, RefusedStep, SmoothPath};
use tilepath_maps::Status;

/// Where a reply lies in the module's memory: its length, and then its numbers. It lasts until the next.
pub type Reply = usize;

/// The most numbers for which the outbox keeps its memory.
const KEPT: usize = 1 << 16;

thread_local! {
    static OUTBOX: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

pub fn reply(value: impl Put) -> Reply {
    OUTBOX.with_borrow_mut(|out| {
        out.clear();
        out.shrink_to(KEPT);
        out.push(0.0);
        value.put(out);
        out[0] = (out.len() - 1) as f64;
        out.as_ptr().addr()
    })
}

/// A reply that is an [`Outcome`].
pub fn answer<A: Put>(result: Result<A, impl Into<Failure>>) -> Reply {
    reply(Outcome(result.map_err(Into::into)))
}

/// Starts with 0 for an answer, 1 for a reason why there is none, and 2 for bad input.
pub struct Outcome<A>(pub Result<A, Failure>);

pub enum Failure {
    NoPath(Box<Reason>),
    BadInput(String),
}

pub struct Reason {
    pub status: &'static str,
    pub message: String,
    pub cell: Option<Cell>,
    pub blocker: Option<Blocker>,
    pub effort: Option<Effort>,
    pub closest: Option<Path>,
}

impl Failure {
    pub fn bad(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }
}

impl From<NoPath> for Failure {
    fn from(failure: NoPath) -> Self {
        let status = match (Status::of(&failure), &failure) {
            (Some(status), _) => status.name(),
            (_, NoPath::StepBlocked { .. }) => "step_blocked",
            (_, NoPath::OffPath) => "off_path",
            _ => return Self::bad(failure),
        };
        let (message, blocker, effort) = (failure.to_string(), failure.blocker().cloned(), failure.effort());
        Self::NoPath(Box::new(Reason {
            status,
            message,
            cell: failure.cell(),
            blocker,
            effort,
            closest: failure.into_closest().ok(),
        }))
    }
}

impl From<tilepath_maps::Error> for Failure {
    fn from(error: tilepath_maps::Error) -> Self {
        Self::bad(error)
    }
}

/// What can be written into a reply.
pub trait Put {
    fn put(self, out: &mut Vec<f64>);
}

/// The items of an iterator, as a list.
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Put>> Put for List<I> {
    fn put(self, out: &mut Vec<f64>) {
        let place = out.len();
        out.push(0.0);
        out[place] = self.0.into_iter().map(|item| item.put(out)).count() as f64;
    }
}

impl<V: Put> Put for Option<V> {
    fn put(self, out: &mut Vec<f64>) {
        List(self).put(out);
    }
}

impl<A: Put> Put for Outcome<A> {
    fn put(self, out: &mut Vec<f64>) {
        match self.0 {
            Ok(answer) => (0.0, answer).put(out),
            Err(failure) => failure.put(out),
        }
    }
}

impl Put for Failure {
    fn put(self, out: &mut Vec<f64>) {
        match self {
            Self::NoPath(reason) => {
                let Reason { status, message, cell, blocker, effort, closest } = *reason;
                ((1.0, status), &*message, cell, blocker, effort, closest).put(out);
            }
            Self::BadInput(message) => (2.0, &*message).put(out),
        }
    }
}

/// Writes each type as the value that the closure gives.
macro_rules! put_as {
    ($($name:ty => |$value:pat_param| $parts:expr;)*) => {$(
        impl Put for $name {
            fn put(self, out: &mut Vec<f64>) {
                let $value = self;
                $parts.put(out);
            }
        }
    )*};
}

put_as! {
    bool => |flag| f64::from(flag);
    u32 => |number| f64::from(number);
    u64 => |count| count as f64;
    usize => |count| count as f64;
    &str => |text| List(text.encode_utf16().map(f64::from));
    Cell => |Cell { x, y, z }| (f64::from(x), f64::from(y), f64::from(z));
    Blocker => |blocker| blocker.name();
    Point => |Point { x, y, z }| (x, y, z);
    Effort => |effort| (effort.engine == Engine::Jump, effort.expanded, effort.work, effort.is_hurried);
    RefusedStep => |RefusedStep { from, to, by }| (from, to, by);
}

macro_rules! put_tuples {
    ($(($($part:ident),*)),*) => {$(
        #[allow(non_snake_case, unused_variables, reason = "the parts are named as their types")]
        impl<$($part: Put),*> Put for ($($part,)*) {
            fn put(self, out: &mut Vec<f64>) {
                let ($($part,)*) = self;
                $($part.put(out);)*
            }
        }
    )*};
}

put_tuples!((), (A, B), (A, B, C), (A, B, C, D), (A, B, C, D, E, F));

impl Put for f64 {
    fn put(self, out: &mut Vec<f64>) {
        out.push(self);
    }
}

/// A path is not a list, so it stands last in a reply.
impl Put for Path {
    fn put(self, out: &mut Vec<f64>) {
        self.pack(out);
    }
}

impl Put for SmoothPath {
    fn put(self, out: &mut Vec<f64>) {
        self.pack(out);
    }
}

/// Reads what the other end wrote.
pub struct Reader<'a>(std::slice::Iter<'a, f64>);

impl<'a> Reader<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self(numbers.iter())
    }

    pub fn number(&mut self) -> f64 {
        self.0.next().copied().unwrap_or(f64::NAN)
    }

    pub fn option(&mut self) -> Option<f64> {
        Some(self.number()).filter(|number| !number.is_nan())
    }

    pub fn flag(&mut self) -> bool {
        self.number() == 1.0
    }

    pub fn pick<V: Copy>(&mut self, choices: &[V]) -> Option<V> {
        choices.get(self.option()? as usize).copied()
    }

    pub fn list<V>(&mut self, mut item: impl FnMut(&mut Self) -> V) -> Vec<V> {
        (0..self.number() as usize).map(|_| item(self)).collect()
    }

    pub fn text(&mut self) -> String {
        String::from_utf16_lossy(&self.list(|wire| wire.number() as u16))
    }

    pub fn cell(&mut self) -> Cell {
        [(); 3].map(|()| self.number() as i32).into()
    }

    pub fn cells(&mut self) -> Vec<Cell> {
        self.list(Self::cell)
    }

    pub fn rect(&mut self) -> Rect {
        Rect::new(self.cell(), self.cell())
    }
}
