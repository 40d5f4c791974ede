//! The API gateway, run alone.

use charrette_runtime::Service;

fn main() -> std::process::ExitCode {
    charrette_runtime::main(Service::ApiGateway, charrette_api_gateway::serve)
}
