//! Between weights in floating point and the 16-bit numbers of a net file.

/// Where a weight goes in a net file, and what 1.0 is stored as there.
#[derive(Clone, Copy)]
pub struct Storage {
    pub place: usize,
    pub scale: f32,
    /// Added before rounding.
    pub offset: f32,
}

/// One entry for each weight.
pub struct Quantisation(pub Vec<Storage>);

impl Quantisation {
    /// Each weight stays in its place, and has the scale that this gives for it.
    pub fn new(weights: usize, scale: impl Fn(usize) -> f32) -> Quantisation {
        let storage = |place| Storage {
            place,
            scale: scale(place),
            offset: 0.0,
        };
        Quantisation((0..weights).map(storage).collect())
    }

    pub fn quantise(&self, weights: &[f32]) -> Vec<i16> {
        let mut stored = vec![0; self.0.len()];
        for (weight, storage) in weights.iter().zip(&self.0) {
            stored[storage.place] = (weight * storage.scale + storage.offset).round() as i16;
        }
        stored
    }

    /// With nothing stored, all weights are zero.
    pub fn dequantise(&self, stored: &[i16]) -> Vec<f32> {
        let weight = |at: &Storage| {
            (stored.get(at.place)).map_or(0.0, |&number| (f32::from(number) - at.offset) / at.scale)
        };
        self.0.iter().map(weight).collect()
    }
}
