//! The model gateway: dependable structured calls to any provider.
