//! Generates messages, gRPC stubs and proto3 JSON from `proto/`, without protoc.

use std::{env, error::Error, fs, path::PathBuf};

use prost::Message;

const PROTO_ROOT: &str = "../../proto";
/// The files that no other imports.
const FILES: [&str; 6] = [
    "charrette/agent/v1/service.proto",
    "charrette/canvas/v1/service.proto",
    "charrette/error/v1/reason.proto",
    "charrette/model/v1/service.proto",
    "charrette/session/v1/service.proto",
    "charrette/storage/v1/session.proto",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PROTO_ROOT}");
    let descriptors = protox::compile(FILES, [PROTO_ROOT])?;
    let encoded = descriptors.encode_to_vec();
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"), &encoded)?;

    let mut messages = tonic_prost_build::Config::new();
    // `json::read` finds a message's descriptor by its name.
    messages.enable_type_names();
    // Unboxed, it would more than double the event that every open stream keeps room for.
    messages.boxed(".charrette.session.v1.WatchSessionResponse.event.session");
    let grpc = cfg!(feature = "grpc");
    tonic_prost_build::configure()
        .build_client(grpc)
        .build_server(grpc)
        .compile_well_known_types(true)
        .extern_path(".google.protobuf.Duration", "::prost_types::Duration")
        .extern_path(".google.protobuf.Timestamp", "crate::time::Timestamp")
        .codec_path("crate::codec::SmallBuffers")
        .build_transport(false)
        .compile_fds_with_config(descriptors, messages)?;

    // Only the packages whose messages travel over HTTP need JSON.
    pbjson_build::Builder::new().register_descriptors(&encoded)?.emit_fields().build(&[
        ".charrette.canvas",
        ".charrette.design",
        ".charrette.diagram",
        ".charrette.session",
    ])?;
    Ok(())
}
