//! The level check on screen.

use vacham::{Aabb, Vec2};
use vacham_levels::check::{Item, Outcome, Report, Status};

use super::survey::{Ghost, Survey};
use crate::output::printable;
use crate::play::paint::{self, Align, Color, Style, theme};
use crate::play::scene::Canvas;
use crate::play::ui;

/// Shades where the hero can get to, and marks what it cannot.
pub(super) fn draw_report(canvas: &Canvas, report: &Report) {
    let (pixel, visible) = (canvas.view.pixel(), canvas.view.visible());
    let missed = || report.items.iter().filter(|item| item.status != Status::Reached && item.bounds.overlaps(visible));
    canvas.view.draw(|| {
        for &area in report.area.iter().filter(|area| area.overlaps(visible)) {
            paint::rect(area, theme::ACCENT.with_alpha(0.17));
        }
        for surface in &report.missed_surfaces {
            polyline(surface.line.iter().copied(), 5.0 * pixel, theme::DANGER);
        }
        for line in report.traps.iter().flat_map(|trap| &trap.lines) {
            polyline(line.iter().copied(), 5.0 * pixel, theme::GOLD);
        }
        for item in missed() {
            paint::frame(item.bounds.grown([4.0 * pixel; 2]), 2.0 * pixel, theme::DANGER);
        }
    });
    // Labels that would cover each other are left out.
    let mut labelled: Vec<Aabb> = Vec::new();
    let notes = missed().map(|item| (item.bounds, shortfall(item), theme::DANGER));
    let traps = report.traps.iter().map(|trap| (trap.bounds, "no way on".to_owned(), theme::GOLD));
    let spawn = report.buried_spawn.map(|spawn| (spawn, "the spawn is inside a solid".to_owned(), theme::DANGER));
    for (bounds, note, color) in notes.chain(traps).chain(spawn) {
        let top = Vec2::new(bounds.center().x, bounds.min.y - 4.0 * pixel);
        let room = Aabb::from_center(top, Vec2::new(80.0, 24.0) * pixel);
        if !labelled.iter().any(|other| other.overlaps(room)) {
            labelled.push(room);
            ui::tooltip(canvas, top, &note, color);
        }
    }
}

fn shortfall(item: &Item) -> String {
    if item.status == Status::Unknown { "not known".to_owned() } else { format!("{:.1} short", item.short_by) }
}

fn polyline(points: impl Iterator<Item = Vec2> + Clone, width: f32, color: Color) {
    points.clone().zip(points.skip(1)).for_each(|(from, to)| paint::line(from, to, width, color));
}

pub(super) fn draw_trail(canvas: &Canvas, ghost: &Ghost) {
    let pixel = canvas.view.pixel();
    canvas.view.draw(|| {
        polyline(ghost.path.iter().map(Aabb::center), 2.0 * pixel, theme::ICE.with_alpha(0.7));
        paint::frame(ghost.item.bounds.grown([4.0 * pixel; 2]), 2.0 * pixel, theme::ICE);
    });
}

pub(super) fn draw_card(canvas: &Canvas, survey: &Survey, ghost: Option<&Ghost>) {
    let (title, color, detail) = match (&survey.report, ghost) {
        (_, Some(ghost)) => describe_replay(ghost),
        (Some(report), None) if !survey.is_searching() => describe_report(report),
        _ => {
            let so_far = survey.progress.map(|progress| format!("{} of {} reached", progress.reached, progress.items));
            ("Checking".to_owned(), theme::TEXT, so_far.unwrap_or_default())
        }
    };
    let width = canvas.text.width(&title, Style::STRONG).max(canvas.text.width(&detail, Style::MUTED));
    let inside = ui::card(canvas, Align::Center, Vec2::new(width + 36.0, 60.0));
    let row = |y| Vec2::new(inside.center().x, inside.min.y + y);
    canvas.text.draw(&title, row(11.0), Style::STRONG.color(color).align(Align::Center));
    canvas.text.draw(&detail, row(33.0), Style::MUTED.align(Align::Center));
}

fn describe_report(report: &Report) -> (String, Color, String) {
    let reached = report.items.iter().filter(|item| item.status == Status::Reached).count();
    let (verdict, color) = match report.outcome() {
        Outcome::Passed => ("Passed", theme::ACCENT),
        Outcome::Failed => ("Failed", theme::DANGER),
        Outcome::CutShort => ("Cut short", theme::GOLD),
    };
    let detail = format!("resolution {:.1}, no enemies, lifts held still", report.resolution);
    (format!("{verdict}: {reached} of {} pickups and goals reached", report.items.len()), color, detail)
}

fn describe_replay(ghost: &Ghost) -> (String, Color, String) {
    let (name, ticks) = (printable(&ghost.item.name), ghost.item.replay.ticks());
    let detail = format!("tick {} of {ticks}", ghost.tick.min(ticks));
    if ghost.item.status == Status::Reached {
        (format!("Replay: the way to {name}"), theme::ICE, detail)
    } else {
        (format!("Replay: the best try at {name}, {}", shortfall(&ghost.item)), theme::DANGER, detail)
    }
}
