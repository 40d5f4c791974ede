//! The canvas service on its own.

use std::process::ExitCode;

use charrette_runtime::Service;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    charrette_runtime::main(Service::Canvas, charrette_canvas::serve)
}
