//! Stand-in model providers that speak the real providers' HTTP.
