//! The ids of the library's entries that the code treats specially.

/// Defines a constant for each id, and a list of them for the test that they all exist.
macro_rules! ids {
    ($list:ident: $($name:ident = $id:literal,)+) => {
        $(pub const $name: &str = $id;)+
        #[cfg(test)]
        pub const $list: &[&str] = &[$($name),+];
    };
}

ids! { PART_TYPES:
    BUS = "bus",
    CACHE = "cache",
    CLIENT = "client",
    DATABASE = "database",
    EXTERNAL = "external",
    GATEWAY = "gateway",
    JOB = "job",
    QUEUE = "queue",
    REPLICA = "replica",
    SERVICE = "service",
    STREAM = "stream",
    WORKER = "worker",
}

ids! { CAPABILITIES:
    CACHING = "caching",
    EVENT_DRIVEN = "event-driven",
    READ_REPLICAS = "read-replicas",
}

ids! { ARCHETYPES:
    MICROSERVICES = "microservices",
}

ids! { QUESTIONS:
    CLIENTS = "clients",
    EXTRAS = "extras",
    PRODUCT = "product",
    SCALE = "scale",
}
