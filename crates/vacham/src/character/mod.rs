//! Controllers, fair hits and the fixed step.
