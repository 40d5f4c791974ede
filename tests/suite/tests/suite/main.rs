//! The whole suite, tested from outside: real processes, sockets and databases.

#![cfg(test)]

mod durability;
mod failures;
