//! Whole-suite tests over real sockets, processes and databases.
