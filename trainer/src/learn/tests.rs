use amoba::internal::net::layout::Layout;
use amoba::internal::{Board, Cell, Eval, Evaluator, POINTS_PER_LOGIT, Rng, net_file};
use amoba::{Model, Point, Position, Rule, Size};

use super::linear::Linear;
use super::network::Network;
use super::{Learner, Lesson};

fn random_board(rule: Rule, rng: &mut Rng) -> Board {
    let mut points: Vec<Point> = Size::square(9).unwrap().points().collect();
    rng.shuffle(&mut points);
    points.truncate(8 + rng.below(20));
    Board::new(&Position::from_moves(rule, Size::default(), points).unwrap())
}

fn sample<L: Learner>(learner: &L, board: &Board) -> L::Sample {
    let moves: Vec<Cell> = board.candidates().iter().collect();
    let (value, moves) = (0.8, &moves[..]);
    learner.sample(&Lesson {
        board,
        value,
        moves,
    })
}

/// Compares the slope along random directions with what a small step each way does to the loss.
fn check_gradient<L: Learner>(learner: &L) {
    let (factors, mut rng) = (learner.factors(), Rng::new(7));
    let bake = |parameters: &[f32]| {
        let mut weights = vec![0.0; learner.shape().weights()];
        factors.bake(parameters, &mut weights);
        weights
    };
    let mut parameters = factors.random_parameters(&mut rng);
    (parameters.iter_mut()).for_each(|parameter| *parameter += 0.004 * (rng.unit() as f32 - 0.5));
    let (weights, sample) = (
        bake(&parameters),
        sample(learner, &random_board(Rule::Renju, &mut rng)),
    );
    let (mut gradient, mut slopes) = (vec![0.0; weights.len()], vec![0.0; parameters.len()]);
    learner.loss(&weights, &sample, Some(&mut gradient));
    factors.gather(&gradient, &mut slopes);

    // One family at a time, so that a large slope cannot hide a wrong small one.
    let mut names: Vec<_> = factors.families().map(|(_, family)| family.name).collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        let spans = factors.families().filter(|(_, family)| family.name == name);
        let places: Vec<usize> = spans.flat_map(|(span, _)| span).collect();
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
            learner.loss(&bake(&moved), &sample, None).total() as f32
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
    check_gradient(&Network(Layout { planes: 2 }));
}

#[test]
fn the_engine_computes_what_the_trainer_does_up_to_rounding() {
    let mut rng = Rng::new(3);
    for planes in [1, 2] {
        let (network, mut weights) = (Network(Layout { planes }), Vec::new());
        let factors = network.factors();
        weights.resize_with(network.shape().weights(), || {
            0.1 * (rng.unit() as f32 - 0.5)
        });
        factors.bake(&factors.random_parameters(&mut rng), &mut weights);
        let stored = network.quantise(&weights);
        assert_eq!(network.quantise(&network.dequantise(&stored)), stored);
        let mut evaluator =
            Evaluator::new(&Model::from_bytes(&net_file::write(network.shape(), &stored)).unwrap());
        for &rule in Rule::ALL {
            let (board, mut moves) = (random_board(rule, &mut rng), Vec::new());
            let pass = network.forward(&weights, &sample(&network, &board));
            evaluator.start(&board);
            let eval = evaluator.value(&board);
            let doubt = (pass.doubt * Eval::DOUBT_PER_DOUBLING as f32)
                .clamp(Eval::LEAST_DOUBT as f32, Eval::MOST_DOUBT as f32);
            assert!(
                (eval.doubt as f32 - doubt).abs() < 0.6,
                "{eval:?} against {doubt}"
            );
            let value = eval.points as f32 / POINTS_PER_LOGIT as f32;
            assert!(
                (value - pass.value).abs() < 0.02,
                "{value} against {}",
                pass.value
            );
            evaluator.policy(&board, &board.candidates(), &mut moves);
            for (rated, logit) in moves.iter().zip(pass.logits) {
                assert!(
                    (rated.logit as f32 / 256.0 - logit).abs() < 0.1,
                    "{rated:?} against {logit}"
                );
            }
        }
    }
}
