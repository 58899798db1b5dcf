//! Exact searches for forced wins.

pub mod vcf;
