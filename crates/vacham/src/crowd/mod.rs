//! Nearest neighbours and separation for large numbers of circles.
