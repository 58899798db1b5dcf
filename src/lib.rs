//! Amoba: a five-in-a-row engine for gomoku, renju and caro.
