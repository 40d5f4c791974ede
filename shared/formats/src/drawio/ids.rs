//! Ids that draw.io cannot hold.
//!
//! Some releases look a cell up in a JavaScript array, where `push` finds a function.

use std::borrow::Cow;

const PREFIX: &str = "charrette-";
/// The properties of `Array.prototype` and `Object.prototype`.
const RESERVED: &str = "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ \
    __proto__ at concat constructor copyWithin entries every fill filter find findIndex findLast \
    findLastIndex flat flatMap forEach hasOwnProperty includes indexOf isPrototypeOf join keys \
    lastIndexOf length map pop propertyIsEnumerable push reduce reduceRight reverse shift slice \
    some sort splice toLocaleString toReversed toSorted toSpliced toString unshift valueOf values \
    with";

/// An id that looks escaped already counts too, so that escaping can be undone.
fn needs_prefix(id: &str) -> bool {
    let bare = id.trim_start_matches(PREFIX);
    RESERVED.split(' ').any(|name| name == bare)
}

pub fn escape(id: &str) -> Cow<'_, str> {
    if needs_prefix(id) { format!("{PREFIX}{id}").into() } else { id.into() }
}

pub fn unescape(id: &str) -> &str {
    id.strip_prefix(PREFIX).filter(|rest| needs_prefix(rest)).unwrap_or(id)
}
