//! A programming judge that gives the same verdict in the browser and natively.

fn main() {}
