//! Thousands of agents that chase the player: separation, fixed agents, groups and nearest neighbours.

mod costs;
mod flow;
mod rules;
mod scene;
#[cfg(test)]
mod tests;

pub(super) use scene::SwarmScene;
