//! The shared checks. A game joins them with one line.
