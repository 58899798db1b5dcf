use amoba::internal::net::layout::{CELL_BITS, Kind, Layout, SLIM_UNITS};
use amoba::internal::{
    Board, Cell, Detail, Eval, Evaluator, POINTS_PER_LOGIT, Rng, Role, WIDTH, net_file, tempo,
};
use amoba::{Model, Point, Position, Rule, Size};

use super::linear::Linear;
use super::network::Network;
use super::revive::{firing_shares, revive};
use super::row::{Row, flat, flat_mut, rows_of};
use super::slim::slim;
use super::{Learner, TrainingPosition};

fn random_board(rule: Rule, rng: &mut Rng) -> Board {
    let mut points: Vec<Point> = Size::square(9).unwrap().points().collect();
    rng.shuffle(&mut points);
    points.truncate(8 + rng.below(20));
    Board::new(&Position::from_moves(rule, Size::default(), points).unwrap())
}

fn sample<L: Learner>(learner: &L, board: &Board) -> L::Sample {
    let moves: Vec<Cell> = board.candidates().iter().collect();
    let (value, moves) = (0.8, &moves[..]);
    learner.sample(&TrainingPosition {
        board,
        value,
        moves,
    })
}

/// Compares the slope along random directions with what a small step each way does to the loss.
fn check_gradient<L: Learner>(learner: &L) {
    let (factors, mut rng) = (learner.factors(), Rng::new(7));
    let zeros = vec![0.0; learner.shape().weights()];
    let mut used = vec![false; factors.runs()];
    let sample = sample(learner, &random_board(Rule::Renju, &mut rng));
    learner.mark(&sample, &mut used);
    // Every weight is baked, so one that the sample reads but does not mark shows as a wrong slope.
    let loss = |parameters: &[f32], gradient: Option<&mut [f32]>| {
        let (mut weights, all) = (rows_of(&zeros), vec![true; factors.runs()]);
        factors.bake(&all, &zeros, parameters, flat_mut(&mut weights));
        learner.loss(flat(&weights), &sample, &mut Default::default(), gradient)
    };
    let mut parameters = factors.first_parameters(0, &mut rng);
    (parameters.iter_mut()).for_each(|parameter| *parameter += 0.02 * (rng.unit() as f32 - 0.5));
    let (mut gradient, mut slopes) = (rows_of(&zeros), vec![0.0; parameters.len()]);
    loss(&parameters, Some(flat_mut(&mut gradient)));
    for (factor, slopes) in factors.all.iter().zip(slopes.chunks_mut(factors.width)) {
        factors.gather(factor, &used, flat(&gradient), slopes);
    }

    // One family at a time, so that a large slope cannot hide a wrong small one.
    let mut names: Vec<_> = factors
        .all
        .iter()
        .map(|factor| factor.family.name)
        .collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        let is_kin = |&i: &usize| factors.all[i / factors.width].family.name == name;
        let places: Vec<usize> = (0..parameters.len()).filter(is_kin).collect();
        let sizes: Vec<f32> = places.iter().map(|_| rng.unit() as f32).collect();
        let direction = || {
            places
                .iter()
                .zip(&sizes)
                .map(|(&i, size)| (i, size * slopes[i].signum()))
        };
        let predicted: f32 = direction().map(|(i, by)| by * slopes[i]).sum();
        let step = (3e-4 / predicted).min(1e-2);
        let loss_at = |step: f32| {
            let mut moved = parameters.clone();
            direction().for_each(|(i, by)| moved[i] += step * by);
            loss(&moved, None).total() as f32
        };
        let measured = (loss_at(step) - loss_at(-step)) / (2.0 * step);
        assert!(
            (measured / predicted - 1.0).abs() < 0.02,
            "{name}: {measured} against {predicted}"
        );
    }
}

#[test]
fn the_linear_gradient_matches_finite_differences() {
    check_gradient(&Linear);
}

#[test]
fn the_network_gradient_matches_finite_differences() {
    let (planes, kind) = (2, Kind::Windowed);
    check_gradient(&Network::new(Layout { planes, kind }));
}

#[test]
fn the_engine_computes_what_the_trainer_does_up_to_rounding() {
    let mut rng = Rng::new(3);
    use Kind::*;
    for (planes, kind) in [
        (1, Pooled),
        (1, Spatial),
        (2, Spatial),
        (1, Windowed),
        (2, Windowed),
    ] {
        let network = Network::new(Layout { planes, kind });
        let (factors, quantisation) = (network.factors(), network.quantisation());
        let noise = |_| 0.1 * (rng.unit() as f32 - 0.5);
        let base: Vec<f32> = (0..network.shape().weights()).map(noise).collect();
        let (parameters, mut weights) = (factors.first_parameters(0, &mut rng), rows_of(&base));
        let all = vec![true; factors.runs()];
        factors.bake(&all, &base, &parameters, flat_mut(&mut weights));
        // A cell lies in up to twenty windows, where its rounding would add up and hide a fault.
        if kind == Windowed {
            let steps = (1 << CELL_BITS) as f32;
            (weights.iter_mut()).for_each(|row| *row = row.map(|w| (w * steps).round() / steps));
        }
        let stored = quantisation.quantise(flat(&weights));
        assert_eq!(
            quantisation.quantise(&quantisation.dequantise(&stored)),
            stored
        );
        let mut evaluator =
            Evaluator::new(&Model::from_bytes(&net_file::write(network.shape(), &stored)).unwrap());
        for &rule in Rule::ALL {
            let (board, mut moves) = (random_board(rule, &mut rng), Vec::new());
            let (sample, mut outputs) = (sample(&network, &board), Default::default());
            let [expected, doubt] = network.forward(flat(&weights), &sample, &mut outputs);
            let policies = network.policies(&sample, &outputs);
            evaluator.start(&board);
            let eval = evaluator.value(&board);
            let doubt = (doubt * Eval::DOUBT_PER_DOUBLING as f32)
                .clamp(Eval::LEAST_DOUBT as f32, Eval::MOST_DOUBT as f32);
            assert!(
                (eval.doubt as f32 - doubt).abs() < 0.6,
                "{eval:?} against {doubt}"
            );
            let value = eval.points as f32 / POINTS_PER_LOGIT as f32;
            assert!(
                (value - expected).abs() < 0.02,
                "{value} against {expected}"
            );
            assert_eq!(policies.len(), 1 + usize::from(kind == Windowed));
            for (logits, detail) in policies.into_iter().zip([Detail::Full, Detail::Quick]) {
                evaluator.policy(&board, &board.candidates(), detail, &mut moves);
                // Queries are rounded down, so the error grows with the cells that a logit reads.
                let tolerance = planes as f32 * if kind == Pooled { 0.06 } else { 0.3 };
                for (rated, logit) in moves.iter().zip(logits) {
                    assert!(
                        (rated.logit as f32 / 256.0 - logit).abs() < tolerance,
                        "{rated:?} against {logit}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_net_that_is_given_more_parts_starts_with_the_same_results() {
    let (mut rng, mut results) = (Rng::new(5), Vec::new());
    let (board, mut stored) = (random_board(Rule::Renju, &mut rng), Vec::new());
    for kind in [Kind::Pooled, Kind::Spatial, Kind::Windowed] {
        let network = Network::new(Layout { planes: 1, kind });
        let (factors, quantisation) = (network.factors(), network.quantisation());
        let parameters = factors.first_parameters(stored.len(), &mut rng);
        let (base, all) = (quantisation.dequantise(&stored), vec![true; factors.runs()]);
        let (mut weights, mut moves) = (rows_of(&base), Vec::new());
        factors.bake(&all, &base, &parameters, flat_mut(&mut weights));
        stored = quantisation.quantise(flat(&weights));
        let model = Model::from_bytes(&net_file::write(network.shape(), &stored)).unwrap();
        let mut evaluator = Evaluator::new(&model);
        evaluator.start(&board);
        evaluator.policy(&board, &board.candidates(), Detail::Full, &mut moves);
        results.push((evaluator.value(&board), moves));
    }
    assert_eq!(results[0], results[1]);
    assert_eq!(results[0], results[2]);
}

/// A network, random weights for it, and some boards under every rule.
fn patient() -> (Network, Vec<Row>, Vec<Board>) {
    let (planes, kind, mut rng) = (1, Kind::Windowed, Rng::new(9));
    let network = Network::new(Layout { planes, kind });
    let noise = |_| 0.4 * (rng.unit() as f32 - 0.5);
    let weights: Vec<f32> = (0..network.shape().weights()).map(noise).collect();
    let rules = Rule::ALL.iter().cycle().take(4 * Rule::ALL.len());
    let boards = rules.map(|&rule| random_board(rule, &mut rng)).collect();
    (network, rows_of(&weights), boards)
}

fn results(network: &Network, stored: &[i16], boards: &[Board]) -> Vec<(Eval, Vec<i32>)> {
    let model = Model::from_bytes(&net_file::write(network.shape(), stored)).unwrap();
    let mut evaluator = Evaluator::new(&model);
    let result = |board| {
        let mut moves = Vec::new();
        evaluator.start(board);
        evaluator.policy(board, &board.candidates(), Detail::Full, &mut moves);
        let logits = moves.iter().map(|rated| rated.logit).collect();
        (evaluator.value(board), logits)
    };
    boards.iter().map(result).collect()
}

#[test]
fn a_slim_net_keeps_the_units_that_matter() {
    let (network, mut weights, boards) = patient();
    // Every other unit is read by nothing.
    for role in Role::ALL {
        let outgoing = &mut weights[network.layout().heads(role).regions_hidden1..][..WIDTH];
        (outgoing.iter_mut().step_by(2)).for_each(|row| *row = Row::ZERO);
    }
    let samples: Vec<_> = boards.iter().map(|board| sample(&network, board)).collect();
    let whole = network.quantisation().quantise(flat(&weights));
    let slimmed = slim(&network, &whole, &samples);
    assert_eq!(
        results(&network, &slimmed, &boards),
        results(&network, &whole, &boards)
    );
    let outgoing = network.layout().heads(Role::ALL[0]).regions_hidden1 * WIDTH;
    assert_eq!(
        slimmed[outgoing + SLIM_UNITS * WIDTH..][..SLIM_UNITS * WIDTH],
        [0; SLIM_UNITS * WIDTH]
    );
}

#[test]
fn revived_units_fire_and_change_no_result() {
    let (network, mut weights, boards) = patient();
    for heads in Role::ALL.map(|role| network.layout().heads(role)) {
        for bias in (heads.tempo..heads.tempo + tempo::COUNT).chain([heads.hidden2_bias]) {
            weights[bias].0[..4].fill(-30.0);
        }
    }
    let samples: Vec<_> = boards.iter().map(|board| sample(&network, board)).collect();
    let dead_units = |stored: &[i16]| {
        let weights = rows_of(&network.quantisation().dequantise(stored));
        (firing_shares(&network, flat(&weights), &samples))
            .map(|shares| shares.0.iter().filter(|&&share| share == 0.0).count())
    };
    let before = network.quantisation().quantise(flat(&weights));
    let after = revive(&network, &before, &samples);
    for (before, after) in dead_units(&before).into_iter().zip(dead_units(&after)) {
        assert!(before >= 4 && after < before / 2, "{before} to {after}");
    }
    assert_eq!(
        results(&network, &after, &boards),
        results(&network, &before, &boards)
    );
}
