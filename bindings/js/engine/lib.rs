//! The engine as the npm package sees it. Only the TypeScript in `../src` calls this, and it has checked
//! the types by then. Anything larger than a few numbers crosses as a list of them: see [`wire`].

mod finder;
mod frame;
mod graph;
mod grid;
mod path;
mod register;
mod request;
mod script;
mod wire;

type Request = tilepath::Request<'static, tilepath_maps::MapTile>;
