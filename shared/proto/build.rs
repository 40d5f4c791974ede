//! Generates messages, gRPC stubs and proto3 JSON from `proto/`, without protoc.

use std::{env, error::Error, fs, path::PathBuf};

use prost::Message;

const PROTO_ROOT: &str = "../../proto";
const SERVICES: [&str; 4] = [
    "charrette/agent/v1/service.proto",
    "charrette/canvas/v1/service.proto",
    "charrette/model/v1/service.proto",
    "charrette/session/v1/service.proto",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PROTO_ROOT}");
    let descriptors = protox::compile(SERVICES, [PROTO_ROOT])?;
    let encoded = descriptors.encode_to_vec();
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"), &encoded)?;

    let grpc = cfg!(feature = "grpc");
    tonic_prost_build::configure()
        .build_client(grpc)
        .build_server(grpc)
        .compile_well_known_types(true)
        .extern_path(".google.protobuf.Duration", "::prost_types::Duration")
        .extern_path(".google.protobuf.Timestamp", "crate::time::Timestamp")
        .codec_path("crate::codec::SmallBuffers")
        .build_transport(false)
        .compile_fds(descriptors)?;

    // The agent and the model gateway are never reached over HTTP, so they need no JSON.
    pbjson_build::Builder::new().register_descriptors(&encoded)?.emit_fields().build(&[
        ".charrette.canvas",
        ".charrette.design",
        ".charrette.diagram",
        ".charrette.session",
    ])?;
    Ok(())
}
