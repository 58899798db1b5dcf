use super::file::{self, Shape};
use super::net::architecture::Architecture;
use super::net::older::Kind;
use super::*;
use crate::game::reference::position;
use crate::game::{Color, Point, Position, Rule, Size};
use crate::rng::{Rng, mix};

fn random_weights(count: usize, spread: usize, rng: &mut Rng) -> Vec<i16> {
    let weight = |_| (rng.below(2 * spread) as i32 - spread as i32) as i16;
    (0..count).map(weight).collect()
}

fn random_model(shape: Shape, spread: usize, rng: &mut Rng) -> Model {
    let weights = random_weights(shape.weights(), spread, rng);
    Model::from_bytes(&file::write(shape, &weights)).unwrap()
}

fn older_file(kind: Kind, planes: usize, spread: usize, rng: &mut Rng) -> Vec<u8> {
    let weights = random_weights(kind.layout(planes).blocks() * WIDTH, spread, rng);
    file::write_older(kind, planes, &weights)
}

fn network(planes: usize) -> Shape {
    Shape::Network(Architecture {
        planes,
        regional_units: WIDTH,
        has_quick_policy: true,
    })
}

/// The built-in net, and random ones: a wide one, one that overflows, and a linear one.
fn models(rng: &mut Rng) -> [Model; 4] {
    [
        Model::default(),
        random_model(network(2), 600, rng),
        random_model(network(1), 1 << 15, rng),
        random_model(Shape::Linear, 600, rng),
    ]
}

fn judge(evaluator: &mut Evaluator, board: &Board) -> (Eval, Vec<Rated>) {
    let mut moves = Vec::new();
    evaluator.policy(board, &board.empty_cells(), Detail::Full, &mut moves);
    (evaluator.value(board), moves)
}

fn judge_afresh(model: &Model, board: &Board) -> (Eval, Vec<Rated>) {
    let mut evaluator = Evaluator::new(&model.with_simd(Simd::Portable));
    evaluator.start(board);
    judge(&mut evaluator, board)
}

#[test]
fn every_path_follows_moves_and_takebacks_to_the_fresh_portable_result() {
    let mut rng = Rng::new(1);
    for (model, rule) in models(&mut rng)
        .iter()
        .flat_map(|m| Rule::ALL.iter().map(move |&r| (m, r)))
    {
        let mut side = || 7 + rng.below(16) as u8;
        let mut position = Position::new(rule, Size::new(side(), side()).unwrap());
        position.place_dead(Point::new(3, 2)).unwrap();
        position.play(Point::new(4, 4)).unwrap();
        let mut board = Board::new(&position);
        let mut evaluators: Vec<_> = Simd::available()
            .map(|simd| Evaluator::new(&model.with_simd(simd)))
            .collect();
        evaluators
            .iter_mut()
            .for_each(|evaluator| evaluator.start(&board));
        for _ in 0..300 {
            let cells: Vec<Cell> = board.candidates().iter().collect();
            if board.ply() > 1 && (cells.is_empty() || rng.below(5) < 2) {
                board.undo();
                evaluators
                    .iter_mut()
                    .for_each(|evaluator| evaluator.retreat(board.ply()));
            } else {
                board.make(cells[rng.below(cells.len())]);
            }
            if rng.below(3) == 0 {
                let expected = judge_afresh(model, &board);
                for evaluator in &mut evaluators {
                    assert_eq!(judge(evaluator, &board), expected, "{model:?}, {rule}");
                }
            }
        }
    }
}

#[test]
fn only_a_net_that_has_learned_a_quick_policy_has_one_of_its_own() {
    let (board, mut rng) = (
        Board::new(&position(Rule::Freestyle, "h8h7i9k7i8")),
        Rng::new(2),
    );
    let [pooled, spatial, windowed] =
        Kind::ALL.map(|kind| Model::from_bytes(&older_file(kind, 1, 600, &mut rng)).unwrap());
    for (model, expected) in [
        (Model::default(), true),
        (windowed, true),
        (spatial, false),
        (pooled, false),
        (random_model(Shape::Linear, 600, &mut rng), false),
    ] {
        let mut evaluator = Evaluator::new(&model);
        evaluator.start(&board);
        let [quick, full] = [Detail::Quick, Detail::Full].map(|detail| {
            let mut moves = Vec::new();
            let top = evaluator.policy(&board, &board.candidates(), detail, &mut moves);
            assert_eq!(moves.iter().map(|rated| rated.logit).max(), Some(top));
            moves
        });
        assert_eq!(quick != full, expected, "{model:?}");
    }
}

#[test]
fn a_position_and_its_mirror_images_have_one_value() {
    let mirrors: [fn(Point) -> Point; 3] = [
        |point| point,
        |Point { x, y }| Point::new(14 - x, y),
        |Point { x, y }| Point::new(y, x),
    ];
    for position in crate::bench::positions().unwrap() {
        let values = mirrors.map(|mirror| {
            let moves = position.stones().iter().map(|&(point, _)| mirror(point));
            let image = Position::from_moves(position.rule(), Size::default(), moves).unwrap();
            judge_afresh(&Model::default(), &Board::new(&image)).0
        });
        assert_eq!(values, [values[0]; 3]);
    }
}

/// Users keep their nets, so what each weight of a file means must never change.
#[test]
fn stored_weights_keep_their_meaning() {
    let fingerprint = |model: Model| {
        let mut sum = 0;
        for &rule in Rule::ALL {
            let mut board = Board::new(&position(rule, "h8h7i9k7i8f9g7f6i10i11g10f10a1"));
            for _ in Color::BOTH {
                let (eval, moves) = judge_afresh(&model, &board);
                let numbers = moves.iter().map(|rated| rated.logit);
                sum = (numbers.chain([eval.points, eval.doubt]))
                    .fold(sum, |sum, number| mix(sum ^ number as u64));
                board.make(Cell::at(Point::new(14 - board.ply() as u8, 3)));
            }
        }
        sum
    };
    let older =
        |kind, planes| Model::from_bytes(&older_file(kind, planes, 200, &mut Rng::new(1))).unwrap();
    assert_eq!(
        [
            random_model(Shape::Linear, 200, &mut Rng::new(1)),
            older(Kind::Pooled, 1),
            older(Kind::Pooled, 2),
            older(Kind::Spatial, 1),
            older(Kind::Windowed, 1),
            random_model(network(2), 200, &mut Rng::new(1)),
        ]
        .map(fingerprint),
        [
            12324416337449895210,
            15474454409655880079,
            9391054728617383221,
            16233143193310971500,
            9262684471619350122,
            14943149328081397334
        ]
    );
}

/// An older engine must refuse a newer kind by its version, and still read those that it knows.
#[test]
fn each_kind_keeps_its_version_its_number_and_its_size() {
    let older = |kind| older_file(kind, 1, 1, &mut Rng::new(1));
    let zeros = |shape: Shape| file::write(shape, &vec![0; shape.weights()]);
    let stored = [
        zeros(Shape::Linear),
        older(Kind::Pooled),
        older(Kind::Spatial),
        older(Kind::Windowed),
        zeros(network(1)),
    ]
    .map(|bytes| {
        let (shape, weights) = Model::from_bytes(&bytes).unwrap().weights();
        let again = Model::from_bytes(&file::write(shape, weights)).unwrap();
        assert!(again.weights() == (shape, weights));
        (bytes[8], bytes[10], bytes.len())
    });
    assert_eq!(Architecture::structure(), 3_202_519_139);
    assert_eq!(
        stored,
        [
            (1, 0, 98_624),
            (1, 1, 2_604_672),
            (2, 2, 2_656_832),
            (3, 3, 2_722_112),
            (4, 4, 2_722_112)
        ]
    );
}

#[test]
fn the_shipped_nets_are_whole() {
    let network = Shape::Network(Architecture::SHIPPED);
    for (name, shape) in [("amoba.net", network), ("linear.net", Shape::Linear)] {
        let model = Model::load(format!("{}/nets/{name}", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(model.unwrap().shape, shape);
    }
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_the_cause() {
    let (shape, weights) = Model::default().weights();
    let sound = file::write(shape, weights);
    let with = |place: usize, byte: u8| {
        let mut bytes = sound.clone();
        bytes[place] ^= byte;
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "not an Amoba net"),
        (b"h8i9".to_vec(), "not an Amoba net"),
        (sound[..20].to_vec(), "cut off"),
        (sound[..sound.len() - 64].to_vec(), "dimensions call for"),
        (with(8, 8), "this engine reads up to 4"),
        (with(10, 8), "unknown kind"),
        (with(12, 1), "32 or 64 channels"),
        (with(14, 1), "33 wide"),
        (with(32, 1), "other tensors"),
        (with(36, 1), "17 units"),
        (with(100_000, 1), "checksum"),
    ] {
        let error = Model::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error:?} lacks {cause:?}");
    }
}
