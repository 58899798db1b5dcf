//! What the network's weights have in common, and how they are stored.

use amoba::internal::net::layout::{
    CELL_BITS, LAYER_BITS, Layout, MATRIX_BITS, OUTPUT_BITS, ROW_BITS, matrix_place,
};
use amoba::internal::net::lines;
use amoba::internal::{LineKey, Pattern, Role, Spot, WIDTH, tempo};

use super::factors::{Factors, Family};
use super::{Storage, codes};

const fn family(name: &'static str, spread: f32, pace: f32, decay: f32) -> Family {
    Family {
        name,
        spread,
        pace,
        decay,
    }
}

const WINDOW: Family = family("window", 0.04, 0.3, 0.05);
const WIDE_WINDOW: Family = family("wide window", 0.0, 0.3, 0.4);
const SLANT: Family = family("slant", 0.0, 0.2, 0.4);
const LINE: Family = family("line", 0.0, 0.3, 1.0);
const CODES: [Family; 2] = [
    family("classes", 0.15, 1.0, 0.03),
    family("code", 0.0, 1.0, 0.8),
];
const MATRIX: Family = family("matrix", 0.15, 1.0, 0.05);
const BIAS: Family = family("bias", 0.0, 2.0, 0.0);
const TEMPO: Family = family("tempo", 0.0, 1.0, 0.2);
const AMENDMENT: Family = family("amendment", 0.0, 0.3, 0.4);

/// The parts of a line that are learned apart: how far each reaches behind and ahead.
/// The first three are the places for a five.
const WINDOWS: [(Family, [usize; 2]); 7] = [
    (WINDOW, [4, 0]),
    (WINDOW, [3, 1]),
    (WINDOW, [2, 2]),
    (WIDE_WINDOW, [3, 3]),
    (WIDE_WINDOW, [4, 2]),
    (SLANT, [3, 1]),
    (LINE, [4, 4]),
];

pub fn factors(layout: Layout) -> Factors {
    let mut factors = Factors::new(WIDTH);
    for plane in 0..layout.planes {
        tie_lines(&mut factors, layout.lines(plane), plane);
        for (role, side) in Role::ALL
            .into_iter()
            .flat_map(|role| [(role, 0), (role, 1)])
        {
            let start = layout.codes(role, plane) + side * Pattern::CODES;
            codes::tie(&mut factors, start, 2 * plane + side, role, CODES);
        }
    }
    for role in Role::ALL {
        tie_heads(&mut factors, layout, role);
    }
    factors
}

fn tie_lines(factors: &mut Factors, start: usize, plane: usize) {
    let nearest = |half, count| {
        let digit = |spot: &Spot| match spot {
            Spot::Empty => 0,
            Spot::Wall => 1,
            Spot::Stone(color) => 2 + *color as usize,
        };
        let spots: [Spot; 4] = LineKey::half_spots(half);
        spots[..count]
            .iter()
            .fold(1, |number, spot| number * 4 + digit(spot))
    };
    for (row, ([a, b], is_diagonal)) in (start..).zip(lines::all()) {
        for (family, [behind, ahead]) in WINDOWS {
            let slant = usize::from(is_diagonal && family.name == SLANT.name);
            let mut tie = |long, short| {
                let (long, short) = (nearest(long, behind), nearest(short, ahead));
                factors.tie(
                    row,
                    family,
                    &[plane, slant, long.max(short), long.min(short)],
                );
            };
            tie(a, b);
            if behind != ahead {
                tie(b, a);
            }
        }
    }
}

fn tie_heads(factors: &mut Factors, layout: Layout, role: Role) {
    let heads = layout.heads(role);
    for feature in 0..tempo::COUNT {
        let block = heads.tempo + feature;
        factors.tie(block, BIAS, &[]);
        factors.tie(block, AMENDMENT, &[heads.tempo]);
        factors.tie(block, TEMPO, &[feature]);
    }
    for block in heads.summary..heads.end {
        let is_bias = block == heads.judgement_bias
            || (heads.query_bias..heads.query).contains(&block)
            || block >= heads.nearness;
        factors.tie(
            block,
            if is_bias { BIAS } else { MATRIX },
            &[block - heads.tempo],
        );
        factors.tie(block, AMENDMENT, &[block]);
    }
}

pub fn storage(layout: Layout) -> Vec<Storage> {
    let scale = |bits: u32| (1 << bits) as f32;
    let row = |place| Storage {
        place,
        scale: scale(ROW_BITS),
        offset: 0.0,
    };
    let mut storage: Vec<Storage> = (0..layout.blocks() * WIDTH).map(row).collect();
    let weights = |first: usize, end: usize| first * WIDTH..end * WIDTH;
    for role in Role::ALL {
        // Clipping rounds down. Half a step in one of a cell's rows makes it round to nearest.
        for start in (0..layout.planes).map(|plane| layout.codes(role, plane)) {
            for stored in &mut storage[weights(start, start + Pattern::CODES)] {
                stored.offset = scale(ROW_BITS - CELL_BITS) / 2.0;
            }
        }
        let heads = layout.heads(role);
        for (first, end, bits) in [
            (heads.tempo, heads.nearness, LAYER_BITS),
            (heads.value, heads.query_bias, MATRIX_BITS),
            (heads.nearness, heads.end, OUTPUT_BITS),
        ] {
            (storage[weights(first, end)].iter_mut()).for_each(|stored| stored.scale = scale(bits));
        }
        let matrices = (heads.summary..heads.judgement_bias)
            .chain(heads.judgement..heads.value)
            .chain(heads.query..heads.nearness);
        for matrix in matrices.step_by(WIDTH) {
            for (i, stored) in storage[weights(matrix, matrix + WIDTH)]
                .iter_mut()
                .enumerate()
            {
                stored.place = matrix * WIDTH + matrix_place(i / WIDTH, i % WIDTH);
                stored.scale = scale(MATRIX_BITS);
            }
        }
    }
    storage
}
