//! The session service: conversations and their durable turns.
