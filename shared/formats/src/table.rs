//! The formats: one row for each that is read, and one for each that is written.

use crate::{
    adr, deployment, drawio, excalidraw,
    format::{Read, Reader, Write, Writer, formats},
    json, liveblocks, mermaid, picture, reactflow, spec,
};

formats! {
    /// A format that can be read.
    pub enum ImportFormat: Reader {
        /// A flowchart, an architecture or a C4 diagram, alone or inside Markdown.
        Mermaid => Reader {
            name: "mermaid",
            title: "Mermaid",
            looks_like: "a Mermaid flowchart (which starts with `flowchart LR`)",
            sniff: mermaid::sniff,
            read: Read::EachFile(mermaid::read),
        },
        Compose => Reader {
            name: "compose",
            title: "Docker Compose",
            looks_like: "a Compose file with `services`",
            sniff: deployment::sniff_compose,
            read: Read::AllFiles(deployment::compose),
        },
        /// Manifests, or what Helm or Kustomize renders.
        Kubernetes => Reader {
            name: "kubernetes",
            title: "Kubernetes",
            looks_like: "Kubernetes manifests",
            sniff: deployment::sniff_kubernetes,
            read: Read::AllFiles(deployment::kubernetes),
        },
        Terraform => Reader {
            name: "terraform",
            title: "Terraform",
            looks_like: "Terraform",
            sniff: deployment::sniff_terraform,
            read: Read::AllFiles(deployment::terraform),
        },
        /// OpenTelemetry traces in OTLP JSON.
        Otlp => Reader {
            name: "otlp",
            title: "OpenTelemetry traces",
            looks_like: "traces in OTLP JSON",
            sniff: deployment::sniff_traces,
            read: Read::AllFiles(deployment::traces),
        },
        Drawio => Reader {
            name: "drawio",
            title: "draw.io",
            looks_like: "a draw.io file",
            sniff: drawio::sniff,
            read: Read::OnePage(drawio::read),
        },
        ReactFlow => Reader {
            name: "reactflow",
            title: "React Flow",
            looks_like: "React Flow",
            sniff: reactflow::sniff,
            read: Read::EachFile(|text, _| reactflow::read(text)),
        },
        /// A room in proto3 JSON.
        Json => Reader {
            name: "json",
            title: "Charrette JSON",
            looks_like: "room JSON with `nodes`",
            sniff: json::sniff,
            read: Read::EachFile(|text, _| json::read(text)),
        },
        /// The storage document of a room that holds a React Flow diagram.
        Liveblocks => Reader {
            name: "liveblocks",
            title: "Liveblocks",
            looks_like: "a Liveblocks storage document",
            sniff: liveblocks::sniff,
            read: Read::EachFile(liveblocks::read),
        },
    }
}

formats! {
    /// A format that can be written.
    #[derive(Default)]
    pub enum ExportFormat: Writer {
        /// A room in proto3 JSON.
        #[default]
        Json => Writer {
            name: "json",
            extension: "json",
            content_type: "application/json",
            needs_layout: true,
            write: Write::Room(|room| Ok(json::write(room)?.into())),
        },
        Svg => Writer {
            name: "svg",
            extension: "svg",
            content_type: "image/svg+xml",
            needs_layout: true,
            write: Write::Picture(|room, options| Ok(picture::svg(room, options))),
        },
        Png => Writer {
            name: "png",
            extension: "png",
            content_type: "image/png",
            needs_layout: true,
            write: Write::Picture(picture::png),
        },
        Mermaid => Writer {
            name: "mermaid",
            extension: "mmd",
            content_type: "text/plain; charset=utf-8",
            needs_layout: false,
            write: Write::Room(|room| Ok(mermaid::write(room).into())),
        },
        Drawio => Writer {
            name: "drawio",
            extension: "drawio",
            content_type: "application/vnd.jgraph.mxfile",
            needs_layout: true,
            write: Write::Room(|room| Ok(drawio::write(room).into())),
        },
        ReactFlow => Writer {
            name: "reactflow",
            extension: "reactflow.json",
            content_type: "application/json",
            needs_layout: true,
            write: Write::Room(|room| Ok(reactflow::write(room)?.into())),
        },
        /// A design spec.
        Markdown => Writer {
            name: "markdown",
            extension: "md",
            content_type: "text/markdown; charset=utf-8",
            needs_layout: false,
            write: Write::Spec(spec::write),
        },
        /// One flow as a Mermaid sequence diagram.
        Sequence => Writer {
            name: "sequence",
            extension: "sequence.mmd",
            content_type: "text/plain; charset=utf-8",
            needs_layout: false,
            write: Write::Flow(mermaid::sequence::write),
        },
        /// The decisions as Markdown Architectural Decision Records.
        Adr => Writer {
            name: "adr",
            extension: "adr.md",
            content_type: "text/markdown; charset=utf-8",
            needs_layout: false,
            write: Write::Documents { joined: adr::log, apart: adr::files },
        },
        Excalidraw => Writer {
            name: "excalidraw",
            extension: "excalidraw",
            content_type: "application/vnd.excalidraw+json",
            needs_layout: true,
            write: Write::Room(|room| Ok(excalidraw::write(room)?.into())),
        },
        /// The typed storage document that fills an empty room.
        Liveblocks => Writer {
            name: "liveblocks",
            extension: "liveblocks.json",
            content_type: "application/json",
            needs_layout: true,
            write: Write::Room(|room| Ok(liveblocks::write(room)?.into())),
        },
    }
}
