//! Rust types, gRPC stubs and JSON forms generated from the contracts in `proto/`.
//!
//! JSON is proto3 JSON with defaults written out. Reading it refuses unknown fields, unless it is
//! read with `json::read`.

#[cfg(feature = "grpc")]
mod codec;
#[cfg(feature = "reflect")]
pub mod count;
mod error_code;
#[cfg(feature = "reflect")]
pub mod json;
pub mod stored_format;
pub mod time;

pub use error::v1::Reason;
pub use error_code::ErrorCode;

/// The encoded `FileDescriptorSet` of every contract, with comments, for reflection and OpenAPI.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// Every message, enum and service of the contracts. Decoded on first use.
#[cfg(feature = "reflect")]
pub fn descriptors() -> &'static prost_reflect::DescriptorPool {
    use std::sync::LazyLock;

    use prost_reflect::DescriptorPool;

    #[expect(clippy::expect_used, reason = "the build script compiled these descriptors")]
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the descriptors are valid"));
    &POOL
}

macro_rules! package {
    ($name:ident: $($file:literal),+) => {
        #[doc = concat!("The `charrette.", stringify!($name), "` package.")]
        pub mod $name {
            /// Version 1.
            #[expect(clippy::allow_attributes, reason = "which lints fire differs by package")]
            #[allow(clippy::all, clippy::uninlined_format_args, reason = "generated code")]
            pub mod v1 {
                $(include!(concat!(env!("OUT_DIR"), "/charrette.", stringify!($name), $file));)+
            }
        }
    };
}

package!(agent: ".v1.rs");
package!(canvas: ".v1.rs", ".v1.serde.rs");
package!(design: ".v1.rs", ".v1.serde.rs");
package!(diagram: ".v1.rs", ".v1.serde.rs");
package!(error: ".v1.rs");
package!(model: ".v1.rs");
package!(session: ".v1.rs", ".v1.serde.rs");
package!(storage: ".v1.rs");
