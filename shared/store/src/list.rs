//! `IN` lists of one fixed length.
//!
//! A statement for each length would crowd the others out of a connection's cache. An uncached one
//! is parsed and run in two steps, which a transaction pooler may send to different servers.

const LENGTH: usize = 50;

/// The parameters of a list, from `$first` on, with commas between.
pub fn parameters(first: usize) -> String {
    (first..first + LENGTH).map(|place| format!("${place}")).collect::<Vec<_>>().join(", ")
}

/// `values` in batches that each fill a list. The last is filled up with repeats.
pub fn batches<T>(values: &[T]) -> impl Iterator<Item = Vec<&T>> {
    values.chunks(LENGTH).map(|batch| batch.iter().cycle().take(LENGTH).collect())
}
