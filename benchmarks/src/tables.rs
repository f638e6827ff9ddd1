//! The results beside their targets, as Markdown.

use crate::bench::{Bench, Finding, Race, Target};

/// The 99th-percentile frame, in medians.
const HITCH_TARGET: Target = Target::AtMost(3.0);

pub fn print(bench: &Bench) {
    if !bench.races.is_empty() {
        println!(
            "\n| workload | vacham, ms | fastest peer, ms | times faster | target | times Rapier | p99 / median |"
        );
        println!("| --- | ---: | --- | ---: | --- | ---: | ---: |");
        bench.races.iter().for_each(print_race);
    }
    if !bench.findings.is_empty() {
        println!("\n| workload | measure | value | target |\n| --- | --- | ---: | --- |");
        for Finding { workload, what, value, target } in &bench.findings {
            let target = target.map_or(String::new(), |target| format!("{target}{}", verdict(*value, target)));
            println!("| {workload} | {what} | {} | {target} |", figure(*value));
        }
    }
}

fn print_race(race: &Race) {
    let Race { workload, ours, peers, .. } = race;
    let (lead, target, hitch) = (race.lead_over(&peers[0]), Target::AtLeast(race.target), ours.p99_ms / ours.median_ms);
    let cells = [
        workload.to_string(),
        figure(ours.median_ms),
        format!("{} {}", peers[0].name, figure(peers[0].median_ms)),
        figure(lead),
        format!("{target}{}", verdict(lead, target)),
        race.rapier().map_or(String::new(), |rapier| figure(race.lead_over(rapier))),
        format!("{}{}", figure(hitch), verdict(hitch, HITCH_TARGET)),
    ];
    println!("| {} |", cells.join(" | "));
}

fn verdict(value: f64, target: Target) -> &'static str {
    let is_met = match target {
        Target::AtLeast(least) => value >= least,
        Target::AtMost(most) => value <= most,
    };
    if is_met { "" } else { " MISSED" }
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&step| value < step).count();
    format!("{value:.decimals$}")
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::AtLeast(least) => write!(f, "≥ {least}"),
            Self::AtMost(most) => write!(f, "≤ {most}"),
        }
    }
}
