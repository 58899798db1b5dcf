use super::OpeningRule::{Rif, Soosorv8, Swap2, Taraguchi10, Yamaguchi};
use super::*;
use crate::rng::Rng;

fn start(rule: OpeningRule) -> Opening {
    Opening::new(rule, rule.usual_game(), Size::default()).unwrap()
}

/// Who took each action, as 1 or 2, then who holds black, and the stones.
fn summary(rule: OpeningRule, actions: &str) -> String {
    let digit = |seat| if seat == Seat::First { '1' } else { '2' };
    let (mut opening, mut seats) = (start(rule), String::new());
    for action in actions.split(' ') {
        seats.push(digit(opening.to_act()));
        opening.play(action.parse().unwrap()).unwrap();
    }
    assert_eq!(opening.step(), None);
    assert_eq!(opening.to_act(), opening.seat_of(Color::White));
    let stones = opening.position().stones().iter();
    let stones: String = stones.map(|(point, _)| point.to_string()).collect();
    format!("{seats} {} {stones}", digit(opening.seat_of(Color::Black)))
}

#[test]
fn each_step_falls_to_the_right_seat() {
    let ten = "h8 stay h9 stay h10 stay i9 other a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 a3";
    #[rustfmt::skip]
    let cases = [
        (Swap2, "a1 o15 c3 swap", "1112 2 a1o15c3"),
        (Swap2, "a1 o15 c3 stay", "1112 1 a1o15c3"),
        (Swap2, "a1 o15 c3 other d4 e5 swap", "1112221 2 a1o15c3d4e5"),
        (Rif, "h8 i9 j6 stay a1 b2 c3 c3", "11122112 1 h8i9j6a1c3"),
        (Rif, "h8 i9 j6 swap a1 b2 c3 b2", "11121221 2 h8i9j6a1b2"),
        (Yamaguchi, "h8 i9 j6 3 swap a1 b2 c3 d4 c3", "1111212221 2 h8i9j6a1c3"),
        (Soosorv8, "h8 i9 j6 stay a1 2 swap b2 c3 b2", "1112221221 2 h8i9j6a1b2"),
        (Soosorv8, "h8 i9 j6 swap a1 1 swap b2 b2", "111211212 1 h8i9j6a1b2"),
        (Taraguchi10, "h8 swap h9 swap j10 swap k11 swap l12 swap", "1212121212 2 h8h9j10k11l12"),
        (Taraguchi10, "h8 stay h9 stay j10 stay k11 stay l12 stay", "1221122112 1 h8h9j10k11l12"),
        (Taraguchi10, ten, "1221122111111111112 1 h8h9h10i9a3"),
    ];
    for (rule, actions, expected) in cases {
        assert_eq!(summary(rule, actions), expected, "{rule}: {actions}");
    }
}

#[test]
fn an_illegal_step_is_refused_with_its_cause_and_changes_nothing() {
    #[rustfmt::skip]
    let cases = [
        (Rif, "h9", "h9 is not the centre"),
        (Rif, "h8 h10", "h10 is outside the central 3x3"),
        (Rif, "h8 h9 k8", "k8 is outside the central 5x5"),
        (Rif, "h8 h8", "h8 is occupied"),
        (Swap2, "p1", "p1 is off the board"),
        (Rif, "h8 swap", "the step is to place a white stone in the central 3x3"),
        (Rif, "h8 h9 h10 other", "the step is to swap or stay"),
        (Rif, "h8 h9 h10 stay h7 g9 g9", "g9 is already offered"),
        (Rif, "h8 h9 h10 stay h7 g9 i9", "i9 is symmetric to the offer g9"),
        (Rif, "h8 i9 j10 stay g7 h9 i8", "i8 is symmetric to the offer h9"),
        (Rif, "h8 h9 h7 stay h6 g8 g7", "g7 is symmetric to the offer g8"),
        (Rif, "h8 h9 i9 stay i8 g7 j10", "j10 is symmetric to the offer g7"),
        (Yamaguchi, "h8 h9 h7 3 stay h6 g8 a1 i7", "i7 is symmetric to the offer g8"),
        (Soosorv8, "h8 i9 j8 stay i7 2 stay h9 j7", "j7 is symmetric to the offer h9"),
        (Taraguchi10, "h8 stay h9 stay i8 stay i9 other g7 j7", "j7 is symmetric to the offer g7"),
        (Rif, "h8 h9 h10 stay h7 g9 h7", "h7 is occupied"),
        (Rif, "h8 h9 h10 stay h7 g9 g8 g7", "g7 is not one of the offers"),
        (Soosorv8, "h8 h9 h10 stay h7 9", "the number must be from 1 to 8, not 9"),
        (Yamaguchi, "h8 h9 h10 0", "the number must be from 1 to 110, not 0"),
        (Taraguchi10, "h8 stay h9 stay h10 stay l8", "l8 is outside the central 7x7"),
        (Taraguchi10, "h8 stay h9 stay h10 stay k8 swap m8", "m8 is outside the central 9x9"),
        (Swap2, "a1 a2 a3 stay a4", "the opening is over"),
    ];
    for (rule, actions, cause) in cases {
        let actions: Vec<Action> = actions.split(' ').map(|a| a.parse().unwrap()).collect();
        let (&last, earlier) = actions.split_last().unwrap();
        let before = start(rule).after(earlier).unwrap();
        let mut opening = before.clone();
        assert_eq!(opening.play(last).unwrap_err().to_string(), cause);
        assert_eq!(opening, before);
    }
}

#[test]
fn only_swap2_does_without_a_centre() {
    let size = Size::new(15, 20).unwrap();
    for &rule in OpeningRule::ALL {
        let refusal = Opening::new(rule, Rule::Renju, size).err();
        assert_eq!(refusal, (rule != Swap2).then_some(Refusal::NoCenter(size)));
    }
}

/// The least of the eight images of the stones as seen from this fifth, which leaves the board out.
fn canonical(position: &Position, fifth: Point) -> Vec<([i8; 2], bool)> {
    let offset = |point: Point| [point.x as i8 - fifth.x as i8, point.y as i8 - fifth.y as i8];
    let mut stones: Vec<_> = (position.stones().iter())
        .map(|&(point, color)| (offset(point), color == Color::Black))
        .collect();
    let images = (0..8).map(|turns| {
        for ([x, y], _) in &mut stones {
            (*x, *y) = (if turns == 4 { *y } else { -*y }, *x);
        }
        stones.sort();
        stones.clone()
    });
    images.min().unwrap()
}

#[test]
fn a_game_on_record_keeps_its_symmetric_offers() {
    let actions = "h8 h9 h7 stay h6 g8 g7 g7"
        .split(' ')
        .map(|it| it.parse().unwrap());
    let mut opening = start(Rif).restored(&actions.collect::<Vec<_>>()).unwrap();
    assert_eq!((opening.step(), opening.offers().len()), (None, 2));
    opening.undo();
    assert_eq!(opening.step(), Some(Step::Keep));
    assert!(start(Rif).restored(&[Action::Swap]).is_err());
}

/// Small boards make symmetric positions common, and leave the least room for offers.
#[test]
fn any_legal_play_reaches_the_end_and_can_be_taken_back() {
    let (mut rng, mut symmetric) = (Rng::new(1), 0);
    for &rule in OpeningRule::ALL.iter().cycle().take(1000) {
        let mut opening = Opening::new(rule, Rule::Renju, Size::square(5).unwrap()).unwrap();
        let mut past = Vec::new();
        while let Some(step) = opening.step() {
            let (legal, position) = (opening.legal_actions(), opening.position());
            if let Step::Offer { .. } = step {
                let offered = opening.offers().iter();
                let offered: Vec<_> = offered.map(|&at| canonical(position, at)).collect();
                for point in position.size().points().filter(|&at| position.is_free(at)) {
                    let is_new = !offered.contains(&canonical(position, point));
                    assert_eq!(legal.contains(&Action::Stone(point)), is_new);
                    symmetric += usize::from(!is_new && !opening.offers().contains(&point));
                }
            }
            let action = legal[rng.below(legal.len())];
            assert_eq!(action.to_string().parse::<Action>().unwrap(), action);
            past.push(opening.clone());
            opening.play(action).unwrap();
        }
        assert_eq!(opening.position().to_move(), Color::White);
        while opening.undo().is_some() {
            assert_eq!(Some(&opening), past.pop().as_ref());
        }
        assert!(past.is_empty());
    }
    assert!(symmetric > 0);
}

#[test]
fn a_rule_is_read_as_people_write_it() {
    for &rule in OpeningRule::ALL {
        assert_eq!(rule.to_string().parse::<OpeningRule>().unwrap(), rule);
    }
    for text in ["Soosõrv-8", "SOOSÕRV 8", "soosorv8", "Soosorv"] {
        assert_eq!(text.parse::<OpeningRule>().unwrap(), Soosorv8);
    }
    for text in ["", "swap", "soosorv-5"] {
        assert!(text.parse::<OpeningRule>().is_err(), "{text}");
    }
}
