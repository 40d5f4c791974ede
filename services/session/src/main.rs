//! The session service, alone.

use std::process::ExitCode;

use charrette_runtime::Service;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    charrette_runtime::main(Service::Session, charrette_session::serve)
}
