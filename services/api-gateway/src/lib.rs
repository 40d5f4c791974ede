//! The API gateway: HTTP/JSON and SSE over the gRPC services, and the web app.
