use vacham_levels::check::{ItemKind, Outcome, Status};

use super::super::survey::{Ghost, Survey, course};
use super::*;

#[test]
fn the_built_in_level_passes_the_check_in_both_modes() {
    for mode in MODES {
        let game = built_in(mode).game;
        let report = course(&game).unwrap().check().unwrap();
        assert_eq!((report.outcome(), report.items.len()), (Outcome::Passed, game.prizes.len()), "{mode:?}");
        assert!(report.traps.is_empty() && report.buried_spawn.is_none(), "{mode:?}: {:?}", report.traps);
        assert!(report.items.iter().all(|item| item.hazards.is_empty()), "{mode:?}");

        let ghost = Ghost::new(&report, 0).unwrap().unwrap();
        assert!(ghost.item.kind == ItemKind::Goal && ghost.path.last().unwrap().overlaps(ghost.item.bounds));
        assert!(Ghost::new(&report, report.items.len()).unwrap().is_none());
    }
}

#[test]
fn the_check_follows_an_edit_and_replays_the_best_try_first() {
    let (mut game, mut survey) = (built_in(Mode::Challenge).game, Survey::default());
    survey.follow(&game).unwrap();
    // The only step up to the shield.
    editing::drag(&mut game, [700.0, 305.0], [700.0, 5.0]);
    survey.follow(&game).unwrap();
    while survey.is_searching() {
        std::thread::sleep(std::time::Duration::from_millis(10));
        survey.poll().unwrap();
    }
    let report = survey.report.unwrap();
    assert!(report.items.iter().any(|item| item.name == "shield" && item.status == Status::Missed));
    let ghost = Ghost::new(&report, 0).unwrap().unwrap();
    assert_eq!((ghost.item.status, ghost.path.last()), (Status::Missed, Some(&ghost.item.closest)));
}
