//! All that a node holds besides its move, kept as SGF text such as `C[good]TR[hh][ii]`.
//!
//! So a property that nothing here knows is kept like any other, at the cost of its bytes. In the
//! properties known to hold cells, `aa` is a1 whatever the record's origin.

use std::borrow::Cow;
use std::iter::from_fn;

use amoba::internal::column_letter;

use super::{NodeId, Record};
use crate::error::{Expected, Result};
use crate::{Point, board};

/// A name with its values, still in brackets and escaped.
#[derive(Clone, Copy)]
pub(crate) struct Property<'a> {
    pub name: &'a str,
    pub brackets: &'a str,
}

impl<'a> Property<'a> {
    /// Each value, still escaped.
    pub fn raw_values(self) -> impl Iterator<Item = &'a str> {
        let mut rest = self.brackets;
        from_fn(move || {
            let (value, after) = split_value(rest)?;
            rest = after;
            Some(value)
        })
    }
}

/// The inside of the brackets that `text` starts with, and the text after them.
pub(crate) fn split_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let mut escaped = false;
    let end = inside.bytes().position(|byte| {
        let closes = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

pub(crate) fn split_properties(mut text: &str) -> impl Iterator<Item = Property<'_>> {
    from_fn(move || {
        let (name, values) = text.split_at(text.bytes().position(|byte| byte == b'[')?);
        text = values;
        while let Some((_, after)) = split_value(text) {
            text = after;
        }
        let brackets = &values[..values.len() - text.len()];
        Some(Property { name, brackets })
    })
}

pub(crate) fn unescape(raw: &str) -> Cow<'_, str> {
    if !raw.contains('\\') {
        return raw.into();
    }
    let mut value = String::new();
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        match c {
            // An escaped line break is only there to wrap the file.
            '\\' => value.extend(chars.next().filter(|&c| c != '\n')),
            _ => value.push(c),
        }
    }
    value.into()
}

/// Appends a property, unless it has no value.
pub(crate) fn push_property(
    text: &mut String,
    name: &str,
    values: impl IntoIterator<Item = impl AsRef<str>>,
) {
    for (index, value) in values.into_iter().enumerate() {
        text.push_str(if index == 0 { name } else { "" });
        text.push('[');
        for c in value.as_ref().chars() {
            text.extend(matches!(c, '\\' | ']').then_some('\\'));
            text.push(c);
        }
        text.push(']');
    }
}

pub(crate) fn parse_point(value: &str) -> Result<Point> {
    let coordinate = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let point = match *value.trim().as_bytes() {
        [x, y] => board::checked_point(coordinate(x), coordinate(y)),
        _ => None,
    };
    point.ok_or_else(|| Expected::TwoLetters.found(value).into())
}

pub(crate) fn point_value(point: Point) -> String {
    String::from_iter([point.x, point.y].map(column_letter))
}

/// One cell, or the rectangle between two corners, as `aa:ac`.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub near: Point,
    pub far: Point,
}

impl Area {
    pub fn parse(value: &str) -> Result<Self> {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (parse_point(from)?, parse_point(to)?);
        let corner = |pick: fn(u8, u8) -> u8| Point {
            x: pick(from.x, to.x),
            y: pick(from.y, to.y),
        };
        Ok(Self {
            near: corner(u8::min),
            far: corner(u8::max),
        })
    }

    /// Each row, with a bit for each of its cells.
    pub fn rows(self) -> impl Iterator<Item = (u8, u32)> {
        let columns = (2 << self.far.x) - (1 << self.near.x);
        (self.near.y..self.far.y + 1).map(move |y| (y, columns))
    }
}

/// The cells that the bits of a row stand for.
pub(crate) fn cells(y: u8, mut columns: u32) -> impl Iterator<Item = Point> {
    from_fn(move || {
        let x = (columns != 0).then(|| columns.trailing_zeros() as u8)?;
        columns &= columns - 1;
        Some(Point { x, y })
    })
}

impl Record {
    pub(crate) fn raw(&self, node: NodeId) -> &str {
        let [start, end] = self.spans.get(node.index()).copied().unwrap_or_default();
        &self.text[start as usize..end as usize]
    }

    pub(crate) fn set_raw(&mut self, node: NodeId, raw: &str) {
        if self.spans.len() <= node.index() {
            if raw.is_empty() {
                return;
            }
            self.spans.resize(node.index() + 1, [0, 0]);
        }
        let span = &mut self.spans[node.index()];
        // Editing one node again and again leaves no waste.
        if span[1] as usize == self.text.len() {
            self.text.truncate(span[0] as usize);
        }
        let start = self.text.len();
        self.text.push_str(raw);
        *span = match raw {
            "" => [0, 0],
            _ => [start as u32, self.text.len() as u32],
        };
    }

    /// Rewrites the properties of every node that has any.
    pub(crate) fn map_raw(&mut self, rewrite: impl Fn(&str, &mut String)) {
        let mut text = String::with_capacity(self.text.len());
        for span in self.spans.iter_mut().filter(|span| span[0] != span[1]) {
            let start = text.len();
            rewrite(&self.text[span[0] as usize..span[1] as usize], &mut text);
            *span = [start as u32, text.len() as u32];
        }
        self.text = text;
    }

    pub(crate) fn properties(&self, node: NodeId) -> impl Iterator<Item = Property<'_>> {
        split_properties(self.raw(node))
    }

    /// The values of an SGF property, for those that have no method of their own.
    pub fn property(&self, node: NodeId, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        self.properties(node)
            .filter(move |property| property.name == name)
            .flat_map(Property::raw_values)
            .map(unescape)
    }

    /// Replaces an SGF property where it stands, or adds it. With no values it is removed.
    ///
    /// # Panics
    /// If the name is not capitals and digits.
    pub fn set_property(
        &mut self,
        node: NodeId,
        name: &str,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        let is_name = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
        assert!(!name.is_empty() && name.bytes().all(is_name));
        let (mut raw, mut values) = (String::new(), Some(values));
        for old in self.properties(node) {
            if old.name != name {
                raw.extend([old.name, old.brackets]);
            } else {
                push_property(&mut raw, name, values.take().into_iter().flatten());
            }
        }
        push_property(&mut raw, name, values.into_iter().flatten());
        self.set_raw(node, &raw);
    }

    /// Sets a property that has one value. An empty one removes it.
    pub(crate) fn set_text(&mut self, node: NodeId, name: &str, text: &str) {
        self.set_property(node, name, Some(text).filter(|text| !text.is_empty()));
    }
}
