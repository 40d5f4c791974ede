//! The canvas service on its own.

use std::process::ExitCode;

use charrette_runtime::Service;

fn main() -> ExitCode {
    charrette_runtime::main(Service::Canvas, charrette_canvas::serve)
}
