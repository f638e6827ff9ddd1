//! Saving and restoring, the world against a naive model, and what it allocates.

mod damage;
mod sample;
mod snapshots;
