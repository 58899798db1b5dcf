//! The network's loss and gradient. The forward pass is the plain twin of the engine's.

use std::array::from_fn;

use amoba::internal::net::layout::{CELL_BITS, Heads, LAYER_BITS, Layout};
use amoba::internal::net::{in_sight, lines};
use amoba::internal::net_file::Shape;
use amoba::internal::{Cell, Pattern, Role, WIDTH, nearness, tempo};

use super::factors::Factors;
use super::loss::Loss;
use super::{Learner, Lesson, Storage, network_factors};

const CEILING: f32 = 1.0 - 1.0 / (1 << CELL_BITS) as f32;
const POOL_SHARE: f32 = 1.0 / (1 << (LAYER_BITS - CELL_BITS)) as f32;

type Row = [f32; WIDTH];
const ZEROS: Row = [0.0; WIDTH];

pub struct Network(pub Layout);

pub struct Sample {
    /// The mover's first, as in all pairs here.
    roles: [Role; 2],
    tempo: u8,
    value: f32,
    /// For each cell in sight and each view: four line rows, then two code rows.
    cells: Vec<[[u16; 6]; 2]>,
    moves: Vec<Move>,
}

struct Move {
    /// Past the end of the cells for a move that is out of sight.
    cell: u16,
    nearness: [u8; 2],
}

/// One view of one plane.
struct Part {
    side: usize,
    /// Where the tables of a cell's six rows start.
    tables: [usize; 6],
    /// For each cell, and last for the moves out of sight.
    shown: Vec<Row>,
    pool: Row,
    query: Row,
}

/// Everything that the forward pass computes.
pub struct Pass {
    parts: Vec<Part>,
    summary: Row,
    judgement: Row,
    pub value: f32,
    pub doubt: f32,
    pub logits: Vec<f32>,
}

impl Network {
    pub fn forward(&self, weights: &[f32], sample: &Sample) -> Pass {
        let (rows, heads) = (weights.as_chunks().0, self.0.heads(sample.roles[0]));
        let mut parts: Vec<Part> = (0..2 * self.0.planes)
            .map(|part| self.look(rows, sample, part / 2, part % 2))
            .collect();

        let mut summary = rows[heads.tempo + usize::from(sample.tempo)];
        for (i, part) in parts.iter().enumerate() {
            summary = feed(summary, &part.pool, &rows[heads.summary + i * WIDTH..]);
        }
        let summary = rectify(summary);
        let judgement = feed(
            rows[heads.judgement_bias],
            &summary,
            &rows[heads.judgement..],
        );
        let judgement = rectify(judgement);

        for (i, part) in parts.iter_mut().enumerate() {
            part.query = feed(
                rows[heads.query_bias + i],
                &summary,
                &rows[heads.query + i * WIDTH..],
            );
        }
        let logit = |Move { cell, nearness }: &Move| {
            let near =
                nearness.map(|feature| weights[heads.nearness * WIDTH + usize::from(feature)]);
            let matches = parts
                .iter()
                .map(|part| dot(&part.query, &part.shown[usize::from(*cell)]));
            near[0] + near[1] + matches.sum::<f32>()
        };
        Pass {
            value: dot(&judgement, &rows[heads.value]),
            doubt: dot(&summary, &rows[heads.doubt]) + dot(&judgement, &rows[heads.doubt + 1]),
            logits: sample.moves.iter().map(logit).collect(),
            parts,
            summary,
            judgement,
        }
    }

    fn look(&self, rows: &[Row], sample: &Sample, plane: usize, side: usize) -> Part {
        let (lines, codes) = (self.0.lines(plane), self.0.codes(sample.roles[side], plane));
        let tables = [lines, lines, lines, lines, codes, codes + Pattern::CODES];
        let (mut shown, mut pool) = (Vec::with_capacity(sample.cells.len() + 1), ZEROS);
        for cell in &sample.cells {
            let mut sum = ZEROS;
            for (table, row) in tables.into_iter().zip(cell[side]) {
                add_times(&mut sum, &rows[table + usize::from(row)], 1.0);
            }
            let clipped = from_fn(|i| sum[i].clamp(0.0, CEILING));
            add_times(&mut pool, &clipped, POOL_SHARE);
            shown.push(clipped);
        }
        shown.push(ZEROS);
        Part {
            side,
            tables,
            shown,
            pool,
            query: ZEROS,
        }
    }
}

/// The backward pass. The pass's value, doubt and logits must have been replaced by their slopes.
fn backward(heads: Heads, rows: &[Row], sample: &Sample, pass: &Pass, gradient: &mut [Row]) {
    let mut cell_slopes = vec![0.0; sample.cells.len() + 1];
    for (Move { cell, nearness }, &slope) in sample.moves.iter().zip(&pass.logits) {
        cell_slopes[usize::from(*cell)] = slope;
        for &feature in nearness {
            gradient[heads.nearness..].as_flattened_mut()[usize::from(feature)] += slope;
        }
    }

    add_times(&mut gradient[heads.value], &pass.judgement, pass.value);
    add_times(&mut gradient[heads.doubt], &pass.summary, pass.doubt);
    add_times(&mut gradient[heads.doubt + 1], &pass.judgement, pass.doubt);
    let mut judgement = rows[heads.value].map(|worth| worth * pass.value);
    add_times(&mut judgement, &rows[heads.doubt + 1], pass.doubt);
    let judgement = where_active(&judgement, &pass.judgement);
    add_times(&mut gradient[heads.judgement_bias], &judgement, 1.0);
    let mut summary = feed_back(heads.judgement, rows, gradient, &pass.summary, &judgement);
    add_times(&mut summary, &rows[heads.doubt], pass.doubt);
    for (i, part) in pass.parts.iter().enumerate() {
        let mut query = ZEROS;
        for (shown, &slope) in part.shown.iter().zip(&cell_slopes) {
            add_times(&mut query, shown, slope);
        }
        add_times(&mut gradient[heads.query_bias + i], &query, 1.0);
        let through = feed_back(
            heads.query + i * WIDTH,
            rows,
            gradient,
            &pass.summary,
            &query,
        );
        add_times(&mut summary, &through, 1.0);
    }
    let summary = where_active(&summary, &pass.summary);
    add_times(
        &mut gradient[heads.tempo + usize::from(sample.tempo)],
        &summary,
        1.0,
    );

    for (i, part) in pass.parts.iter().enumerate() {
        let pool = feed_back(
            heads.summary + i * WIDTH,
            rows,
            gradient,
            &part.pool,
            &summary,
        );
        for ((cell, shown), &slope) in sample.cells.iter().zip(&part.shown).zip(&cell_slopes) {
            let sum: Row = from_fn(|i| {
                let is_unclipped = (shown[i] > 0.0) & (shown[i] < CEILING);
                f32::from(is_unclipped) * (pool[i] * POOL_SHARE + part.query[i] * slope)
            });
            for (table, row) in part.tables.into_iter().zip(cell[part.side]) {
                add_times(&mut gradient[table + usize::from(row)], &sum, 1.0);
            }
        }
    }
}

impl Learner for Network {
    type Sample = Sample;

    fn shape(&self) -> Shape {
        Shape::Network(self.0)
    }

    fn factors(&self) -> Factors {
        network_factors::factors(self.0)
    }

    fn storage(&self) -> Vec<Storage> {
        network_factors::storage(self.0)
    }

    fn sample(
        &self,
        &Lesson {
            board,
            value,
            moves,
        }: &Lesson,
    ) -> Sample {
        let (sides, index) = ([board.to_move(), !board.to_move()], lines::Index::get());
        let seen = in_sight(board);
        let mut cells = Vec::with_capacity(seen.len());
        let mut number_of = [seen.len() as u16; Cell::COUNT];
        for cell in seen.iter() {
            number_of[cell.index()] = cells.len() as u16;
            cells.push(sides.map(|viewer| {
                let keys = board.keys(cell);
                let [a, b, c, d] = from_fn(|i| lines::STARTS[i] + index.row(keys[i], viewer));
                let [ours, theirs] =
                    [viewer, !viewer].map(|color| board.pattern(cell, color).code());
                [a, b, c, d, ours, theirs].map(|row| row as u16)
            }));
        }
        let near = nearness::features(board);
        let describe = |&cell: &Cell| Move {
            cell: number_of[cell.index()],
            nearness: near(cell).map(|feature| feature as u8),
        };
        Sample {
            roles: sides.map(|color| Role::of(board.rule(), color)),
            tempo: tempo::feature(board) as u8,
            value,
            cells,
            moves: moves.iter().map(describe).collect(),
        }
    }

    fn loss(&self, weights: &[f32], sample: &Sample, gradient: Option<&mut [f32]>) -> Loss {
        let (mut pass, mut loss) = (self.forward(weights, sample), Loss::default());
        let [pull, doubt] = loss.add_doubt(pass.value, pass.doubt, sample.value);
        (pass.value, pass.doubt) = (loss.add_value(pass.value, sample.value) + pull, doubt);
        loss.add_policy(&mut pass.logits);
        if let Some(gradient) = gradient {
            let (heads, rows) = (self.0.heads(sample.roles[0]), weights.as_chunks().0);
            backward(heads, rows, sample, &pass, gradient.as_chunks_mut().0);
        }
        loss
    }
}

#[inline(always)]
fn add_times(sums: &mut Row, terms: &Row, factor: f32) {
    *sums = from_fn(|i| sums[i] + terms[i] * factor);
}

/// Adds up in halves, an order that the compiler can vectorise.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let sixteen: [f32; 16] = from_fn(|i| a[i] * b[i] + a[i + 16] * b[i + 16]);
    let eight: [f32; 8] = from_fn(|i| sixteen[i] + sixteen[i + 8]);
    let four: [f32; 4] = from_fn(|i| eight[i] + eight[i + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

fn rectify(mut sums: Row) -> Row {
    sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
    sums
}

fn where_active(slopes: &Row, outputs: &Row) -> Row {
    from_fn(|i| if outputs[i] > 0.0 { slopes[i] } else { 0.0 })
}

/// Adds the inputs times a matrix, which has a row for each of them.
fn feed(mut sums: Row, inputs: &Row, matrix: &[Row]) -> Row {
    for (&input, row) in inputs.iter().zip(matrix) {
        add_times(&mut sums, row, input);
    }
    sums
}

/// Adds a matrix's slopes to the gradient, and gives those of its inputs.
fn feed_back(matrix: usize, rows: &[Row], gradient: &mut [Row], inputs: &Row, slopes: &Row) -> Row {
    from_fn(|i| {
        add_times(&mut gradient[matrix + i], slopes, inputs[i]);
        dot(&rows[matrix + i], slopes)
    })
}
