//! The model gateway as a process of its own.

use std::process::ExitCode;

use charrette_runtime::Service;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    charrette_runtime::main(Service::ModelGateway, charrette_model_gateway::serve)
}
