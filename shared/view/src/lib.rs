//! Smaller rooms that show one part or one level of a large one.
