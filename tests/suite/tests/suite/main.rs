//! The whole suite, tested from outside: real processes, sockets and databases.

#![cfg(test)]

mod convert;
mod doctor;
mod durability;
mod failures;
