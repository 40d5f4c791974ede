//! What every gRPC server and client in the suite shares.
