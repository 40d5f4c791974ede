//! The API gateway, run alone.

use charrette_runtime::Service;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    charrette_runtime::main(Service::ApiGateway, charrette_api_gateway::serve)
}
