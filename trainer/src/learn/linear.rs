//! The linear model's loss and gradient.

use amoba::internal::linear::{
    self, ATTACK, DEFEND, NEARNESS, OUR_VALUE, TEMPO, THEIR_VALUE, VALUE_SCALE, WEIGHTS_PER_ROLE,
};
use amoba::internal::net::architecture::OUTPUT_BITS;
use amoba::internal::net_file::Shape;
use amoba::internal::{POINTS_PER_LOGIT, Role};

use super::factors::{Factors, Family};
use super::loss::Loss;
use super::quantisation::Quantisation;
use super::{Learner, TrainingPosition, codes};

const LOGIT_SCALE: f32 = (1 << OUTPUT_BITS) as f32;

// Hundreds of cells add up to a value, and only two to a logit.
const VALUE_CODES: [Family; 2] = [
    Family::new("value lines", 0.0, 0.3, 0.0),
    Family::new("value codes", 0.0, 0.3, 0.3),
];
const POLICY_CODES: [Family; 2] = [
    Family::new("move lines", 0.0, 5.0, 0.0),
    Family::new("move codes", 0.0, 5.0, 0.3),
];
const SHARED: Family = Family::new("shared", 0.0, 3.0, 0.0);
const OWN: Family = Family::new("own", 0.0, 1.0, 0.3);

pub struct Linear;

pub struct Sample {
    role: Role,
    value: f32,
    features: Vec<u16>,
    moves: Vec<[u16; 4]>,
    chances: Vec<f32>,
}

impl Learner for Linear {
    type Sample = Sample;
    type Scratch = ();

    fn weights(&self) -> usize {
        Shape::Linear.weights()
    }

    fn shape(&self, _: &[i16]) -> Shape {
        Shape::Linear
    }

    fn is_fresh(&self, _: &[i16]) -> impl Fn(usize) -> bool {
        |_| false
    }

    fn factors(&self) -> Factors {
        let mut factors = Factors::new(self.weights(), 1);
        for role in Role::ALL {
            let start = role as usize * WEIGHTS_PER_ROLE;
            for table in [OUR_VALUE, THEIR_VALUE, ATTACK, DEFEND] {
                let families = if table < ATTACK {
                    VALUE_CODES
                } else {
                    POLICY_CODES
                };
                codes::tie(&mut factors, start + table, table, role, families);
            }
            for feature in (TEMPO..ATTACK).chain(NEARNESS..WEIGHTS_PER_ROLE) {
                factors.tie(start + feature, SHARED, &[feature]);
                factors.tie(start + feature, OWN, &[start + feature]);
            }
        }
        factors
    }

    fn quantisation(&self) -> Quantisation {
        Quantisation::new(self.weights(), |place| {
            if place % WEIGHTS_PER_ROLE < ATTACK {
                (POINTS_PER_LOGIT * VALUE_SCALE) as f32
            } else {
                LOGIT_SCALE
            }
        })
    }

    fn sample(&self, position: &TrainingPosition) -> Sample {
        let board = position.board;
        let mut features = Vec::with_capacity(2 * board.size().area());
        linear::value_features(board, |feature| features.push(feature as u16));
        let of_move = linear::policy_features(board);
        Sample {
            role: Role::to_move(board),
            value: position.value,
            features,
            chances: position.chances.to_vec(),
            moves: position
                .moves
                .iter()
                .map(|&cell| of_move(cell).map(|feature| feature as u16))
                .collect(),
        }
    }

    fn mark(&self, sample: &Sample, used: &mut [bool]) {
        for &feature in sample.features.iter().chain(sample.moves.as_flattened()) {
            used[sample.role as usize * WEIGHTS_PER_ROLE + usize::from(feature)] = true;
        }
    }

    fn loss(
        &self,
        weights: &[f32],
        sample: &Sample,
        _: &mut (),
        gradient: Option<&mut [f32]>,
    ) -> Loss {
        let start = sample.role as usize * WEIGHTS_PER_ROLE;
        let place = |&feature: &u16| start + usize::from(feature);
        let sum = |features: &[u16]| features.iter().map(|feature| weights[place(feature)]).sum();
        let mut loss = Loss::default();
        let value_slope = loss.add_value(sum(&sample.features), sample.value);
        let mut move_slopes: Vec<f32> = sample.moves.iter().map(|features| sum(features)).collect();
        loss.add_policy(&mut move_slopes, &sample.chances);
        if let Some(gradient) = gradient {
            let mut spread = |features: &[u16], slope| {
                features
                    .iter()
                    .for_each(|feature| gradient[place(feature)] += slope);
            };
            spread(&sample.features, value_slope);
            (sample.moves.iter().zip(move_slopes))
                .for_each(|(features, slope)| spread(features, slope));
        }
        loss
    }
}
