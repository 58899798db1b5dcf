use amoba::internal::net::architecture::{Architecture, CELL_BITS, SLIM_UNITS, Tensor};
use amoba::internal::net::older::Kind;
use amoba::internal::net_file::Shape;
use amoba::internal::{
    Board, Cell, Detail, Eval, Evaluator, POINTS_PER_LOGIT, Rng, Role, WIDTH, net_file,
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
        chances: &[0.6, 0.3, 0.1],
    })
}

/// Compares the slope along random directions with what a small step each way does to the loss.
fn check_gradient<L: Learner>(learner: &L) {
    let (factors, mut rng) = (learner.factors(), Rng::new(7));
    let zeros = vec![0.0; learner.weights()];
    let mut used = vec![false; factors.runs()];
    let sample = sample(learner, &random_board(Rule::Renju, &mut rng));
    learner.mark(&sample, &mut used);
    // Every weight is baked, so one that the sample reads but does not mark shows as a wrong slope.
    let loss = |parameters: &[f32], gradient: Option<&mut [f32]>| {
        let (mut weights, all) = (rows_of(&zeros), vec![true; factors.runs()]);
        factors.bake(&all, &zeros, parameters, flat_mut(&mut weights));
        learner.loss(flat(&weights), &sample, &mut Default::default(), gradient)
    };
    let mut parameters = factors.first_parameters(|_| true, &mut rng);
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
    check_gradient(&Network::new(2));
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
        let network = Network::new(planes);
        let (factors, quantisation) = (network.factors(), network.quantisation());
        let noise = |_| 0.1 * (rng.unit() as f32 - 0.5);
        let base: Vec<f32> = (0..network.weights()).map(noise).collect();
        let (parameters, mut weights) =
            (factors.first_parameters(|_| true, &mut rng), rows_of(&base));
        let all = vec![true; factors.runs()];
        factors.bake(&all, &base, &parameters, flat_mut(&mut weights));
        // With fewer parts in play, the rounding is less and the check closer.
        let parts = kind.layout(planes);
        for &tensor in Tensor::ALL
            .iter()
            .filter(|tensor| !parts.tensors().contains(tensor))
        {
            (Role::ALL.into_iter())
                .for_each(|role| weights[network.layout().range(tensor, role)].fill(Row::ZERO));
        }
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
        let mut evaluator = Evaluator::new(
            &Model::from_bytes(&net_file::write(network.shape(&stored), &stored)).unwrap(),
        );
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
            assert_eq!(policies.len(), 2);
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
fn a_new_net_has_the_shipped_architecture() {
    let network = Network::new(1);
    let mut weights = rows_of(
        &network
            .quantisation()
            .dequantise(&first_weights(&network, &[])),
    );
    // Whichever regional units fire, the layer after them would come to read.
    let board = random_board(Rule::Renju, &mut Rng::new(5));
    let firing = (network.activity(
        flat(&weights),
        &sample(&network, &board),
        &mut Default::default(),
    ))
    .regional;
    assert!(firing.total() > 0.0);
    let outgoing = network
        .layout()
        .range(Tensor::RegionsHidden1, Role::Freestyle);
    (weights[outgoing].iter_mut().zip(firing.0))
        .for_each(|(row, fired)| *row = Row([fired; WIDTH]));
    let stored = network.quantisation().quantise(flat(&weights));
    assert_eq!(
        network.shape(&stored),
        Shape::Network(Architecture::SHIPPED)
    );
}

/// What training starts from.
fn first_weights(network: &Network, stored: &[i16]) -> Vec<i16> {
    let (factors, quantisation) = (network.factors(), network.quantisation());
    let parameters = factors.first_parameters(network.is_fresh(stored), &mut Rng::new(5));
    let (base, all) = (quantisation.dequantise(stored), vec![true; factors.runs()]);
    let mut weights = rows_of(&base);
    factors.bake(&all, &base, &parameters, flat_mut(&mut weights));
    quantisation.quantise(flat(&weights))
}

#[test]
fn a_net_that_is_given_more_parts_starts_with_the_same_results_and_can_learn_them() {
    let (narrow, weights, boards) = patient();
    let (wide, pooled) = (Network::new(2), Kind::Pooled.layout(1));
    let trained = pooled.adopt(
        &narrow.quantisation().quantise(flat(&weights)),
        narrow.layout(),
    );
    let grown = first_weights(&wide, &wide.layout().adopt(&trained, &pooled));
    assert_eq!(
        results(&wide, &grown, &boards),
        results(&narrow, &narrow.layout().adopt(&trained, &pooled), &boards)
    );

    let weights = rows_of(&wide.quantisation().dequantise(&grown));
    let (sample, mut gradient) = (sample(&wide, &boards[0]), vec![Row::ZERO; weights.len()]);
    wide.loss(
        flat(&weights),
        &sample,
        &mut Default::default(),
        Some(flat_mut(&mut gradient)),
    );
    let blocks = |tensor| wide.layout().range(tensor, sample.roles[0]);
    let second_plane =
        blocks(Tensor::PoolHidden1).start + 2 * WIDTH..blocks(Tensor::PoolHidden1).end;
    for readers in [
        second_plane,
        blocks(Tensor::RegionsHidden1),
        blocks(Tensor::WindowQuery),
    ] {
        assert!(flat(&gradient[readers]).iter().any(|&slope| slope != 0.0));
    }
}

#[test]
fn a_net_that_is_widened_and_narrowed_again_is_as_it_was() {
    let (narrow, weights, _) = patient();
    let (stored, wide) = (
        narrow.quantisation().quantise(flat(&weights)),
        Network::new(2),
    );
    let widened = wide.layout().adopt(&stored, narrow.layout());
    assert!(narrow.layout().adopt(&widened, wide.layout()) == stored);
}

/// A network, random weights for it, and some boards under every rule.
fn patient() -> (Network, Vec<Row>, Vec<Board>) {
    let (network, mut rng) = (Network::new(1), Rng::new(9));
    let noise = |_| 0.4 * (rng.unit() as f32 - 0.5);
    let weights: Vec<f32> = (0..network.weights()).map(noise).collect();
    let rules = Rule::ALL.iter().cycle().take(4 * Rule::ALL.len());
    let boards = rules.map(|&rule| random_board(rule, &mut rng)).collect();
    (network, rows_of(&weights), boards)
}

fn results(network: &Network, stored: &[i16], boards: &[Board]) -> Vec<(Eval, Vec<i32>)> {
    let model = Model::from_bytes(&net_file::write(network.shape(stored), stored)).unwrap();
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
        let outgoing = &mut weights[network.layout().range(Tensor::RegionsHidden1, role)];
        (outgoing.iter_mut().step_by(2)).for_each(|row| *row = Row::ZERO);
    }
    let samples: Vec<_> = boards.iter().map(|board| sample(&network, board)).collect();
    let whole = network.quantisation().quantise(flat(&weights));
    let slimmed = slim(&network, &whole, &samples);
    assert_eq!(
        results(&network, &slimmed, &boards),
        results(&network, &whole, &boards)
    );
    let outgoing = network.layout().starts(Role::ALL[0])[Tensor::RegionsHidden1] * WIDTH;
    assert_eq!(
        slimmed[outgoing + SLIM_UNITS * WIDTH..][..SLIM_UNITS * WIDTH],
        [0; SLIM_UNITS * WIDTH]
    );
}

#[test]
fn revived_units_fire_and_change_no_result() {
    let (network, mut weights, boards) = patient();
    for role in Role::ALL {
        let blocks = |tensor| network.layout().range(tensor, role);
        for bias in blocks(Tensor::Tempo).chain(blocks(Tensor::Hidden2Bias)) {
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

#[test]
fn focus_weighs_large_errors_up_and_small_ones_down_whatever_their_sign() {
    use super::loss::focus_weight;
    assert_eq!(focus_weight(0.5, 0.0), 1.0);
    assert!(focus_weight(-0.5, 0.7) > 1.0 && focus_weight(0.05, 0.7) < 1.0);
}
