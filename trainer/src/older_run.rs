//! Takes up a training run that began with an older kind of network.

use amoba::internal::net::older::Kind;
use amoba::internal::{Role, WIDTH};

use crate::checkpoint::Checkpoint;
use crate::learn::factors::Factors;
use crate::learn::network::Network;

/// If `saved` is of this `run`, but with an older kind of network, it is converted.
/// `describe` names a run by its numbers of weights and parameters, and the net that it went on from.
///
/// An older kind's factors are today's in the same order, less those of the tensors that it lacks.
pub fn convert(
    saved: &mut Checkpoint,
    run: &str,
    planes: usize,
    factors: &Factors,
    trained: &[i16],
    describe: impl Fn(usize, usize, &[i16]) -> String,
) {
    if saved.run == run {
        return;
    }
    let layout = Network::new(planes).layout().clone();
    let origins = Kind::ALL.map(|kind| match trained {
        [] => Vec::new(),
        _ => kind.layout(planes).adopt(trained, &layout),
    });
    for older in Kind::ALL.map(|kind| kind.layout(planes)) {
        let mut had_block = vec![false; layout.blocks()];
        for &tensor in older.tensors() {
            (Role::ALL.into_iter())
                .for_each(|role| had_block[layout.range(tensor, role)].fill(true));
        }
        let had = || {
            factors
                .all
                .iter()
                .map(|factor| had_block[factor.first_run()])
        };
        let parameters = had().filter(|&had| had).count() * WIDTH;
        let is_run =
            |origin: &Vec<i16>| saved.run == describe(older.blocks() * WIDTH, parameters, origin);
        if origins.iter().any(is_run) {
            let adam = &mut saved.adam;
            for old in [&mut adam.parameters, &mut adam.means, &mut adam.squares] {
                let mut all = vec![0.0; factors.all.len() * WIDTH];
                let places = all.chunks_mut(WIDTH).zip(had()).filter(|&(_, had)| had);
                (places.zip(old.chunks(WIDTH)))
                    .for_each(|((place, _), old)| place.copy_from_slice(old));
                *old = all;
            }
            saved.run = run.into();
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::Learner;
    use crate::learn::adam::State;

    /// The counts are those that the trainers of each kind wrote in their checkpoints.
    #[test]
    fn a_run_of_each_older_kind_goes_on_with_all_that_it_had_learned() {
        let factors = Network::new(1).factors();
        let describe = |weights, parameters, trained: &[i16]| {
            format!("{weights} {parameters} {}", trained.len())
        };
        let checkpoint = |run: String, parameters: Vec<f32>| Checkpoint {
            run,
            chunks: 7,
            history: Vec::new(),
            adam: State::new(parameters),
        };
        let trained = vec![0; factors.runs() * WIDTH];
        for (weights, parameters, origin) in [
            (1_302_304, 569_280, 0),
            (1_328_384, 600_576, 1_302_304),
            (1_361_024, 639_744, 1_361_024),
        ] {
            let learned: Vec<f32> = (1..=parameters).map(|number| number as f32).collect();
            let mut saved = checkpoint(format!("{weights} {parameters} {origin}"), learned.clone());
            let trained = if origin == 0 { &[] } else { &trained[..] };
            convert(&mut saved, "new", 1, &factors, trained, describe);
            assert_eq!((&saved.run[..], saved.chunks), ("new", 7));
            assert_eq!(saved.adam.parameters.len(), factors.all.len() * WIDTH);
            saved.adam.parameters.retain(|&number| number != 0.0);
            assert!(saved.adam.parameters == learned);
        }
    }
}
