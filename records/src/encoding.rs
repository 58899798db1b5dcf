//! Bytes to text, the same way for every format.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Serialize, Serializer};

use crate::text::excerpt;
use crate::{Cause, Error, Notice};

/// A character encoding. It is parsed from any of its names on the web, such as `gbk` or `latin2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Those that players' files come in, for a list to choose from.
    pub const USUAL: [&str; 10] = [
        "UTF-8",
        "GBK",
        "Big5",
        "Shift_JIS",
        "EUC-KR",
        "windows-1250",
        "windows-1251",
        "windows-1252",
        "windows-1257",
        "windows-1258",
    ];
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        Ok(Self(known.ok_or_else(|| Cause::UnknownEncoding {
            name: excerpt(name),
        })?))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Serialize for Encoding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Decodes one file's text, and remembers what there is to say about it.
pub(crate) struct Decoder {
    encoding: &'static encoding_rs::Encoding,
    is_guess: bool,
    is_damaged: bool,
}

impl Decoder {
    /// For text that comes in pieces. The `declared` character set is only a hint to the guess,
    /// because programs often declare the wrong one.
    pub fn new<'a>(
        pieces: impl Iterator<Item = &'a [u8]>,
        declared: Option<&[u8]>,
        chosen: Option<Encoding>,
    ) -> Self {
        Self {
            encoding: chosen.map_or_else(|| guess(pieces, declared), |chosen| chosen.0),
            is_guess: chosen.is_none(),
            is_damaged: false,
        }
    }

    pub fn for_file(bytes: &[u8], declared: Option<&[u8]>, chosen: Option<Encoding>) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(marked, _)| Encoding(marked));
        let words = bytes.split_inclusive(|&byte| byte < b'0' || byte == b';');
        Self::new(words, declared, marked.or(chosen))
    }

    /// Every line of the result ends in a line feed.
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let (text, is_damaged) = self.encoding.decode_with_bom_removal(bytes);
        self.is_damaged |= is_damaged;
        // DOS tools end a file with Ctrl-Z.
        if !text.contains('\r') && !text.ends_with('\x1a') {
            return text;
        }
        let text = text.trim_end_matches('\x1a').replace("\r\n", "\n");
        match text.contains('\r') {
            true => text.replace('\r', "\n").into(),
            false => text.into(),
        }
    }

    pub fn notices(&self) -> Vec<Notice> {
        let encoding = Encoding(self.encoding);
        let is_doubtful = self.is_guess && self.encoding != encoding_rs::UTF_8;
        let guessed = is_doubtful.then_some(Notice::GuessedEncoding { encoding });
        let damaged = self.is_damaged.then_some(Notice::DamagedText { encoding });
        guessed.into_iter().chain(damaged).collect()
    }
}

/// Decodes text in any usual encoding, and makes every line end in a line feed.
pub fn decode<'a>(bytes: &'a [u8], declared: Option<&[u8]>) -> Cow<'a, str> {
    Decoder::for_file(bytes, declared, None).decode(bytes)
}

/// The detector's answer for most of the first text. It is asked a few words at a time, as it
/// rules an encoding out for one bad byte, and RenLib cuts comments in mid-character.
fn guess<'a>(
    pieces: impl Iterator<Item = &'a [u8]>,
    declared: Option<&[u8]>,
) -> &'static encoding_rs::Encoding {
    const SAMPLE_BYTES: usize = 16;
    const SAMPLES: usize = 512;
    const LONGEST_PIECE: usize = 1 << 12;
    let mut pieces = pieces.filter(|piece| !piece.is_ascii()).peekable();
    let mut votes: Vec<(&encoding_rs::Encoding, usize)> = Vec::new();
    for _ in 0..SAMPLES {
        let (mut detector, mut weight) = (EncodingDetector::new(Iso2022JpDetection::Deny), 0);
        while let Some(piece) = pieces.next_if(|_| weight < SAMPLE_BYTES) {
            let from = piece
                .iter()
                .take_while(|byte| byte.is_ascii())
                .count()
                .saturating_sub(SAMPLE_BYTES);
            let piece = &piece[from..piece.len().min(from + LONGEST_PIECE)];
            detector.feed(piece, false);
            weight += piece.iter().filter(|byte| !byte.is_ascii()).count();
            if piece.len() == LONGEST_PIECE {
                break;
            }
            detector.feed(b" ", false);
        }
        let answer = detector.guess(declared.and_then(country), Utf8Detection::Allow);
        match votes.iter_mut().find(|(encoding, _)| *encoding == answer) {
            Some((_, sum)) => *sum += weight,
            None => votes.push((answer, weight)),
        }
        if pieces.peek().is_none() {
            break;
        }
    }
    votes.sort_by_key(|&(_, weight)| Reverse(weight));
    votes[0].0
}

/// The detector takes its hint as the domain of a country that uses the character set.
fn country(charset: &[u8]) -> Option<&'static [u8]> {
    Some(match encoding_rs::Encoding::for_label(charset)?.name() {
        "GBK" | "gb18030" => b"cn",
        "Big5" => b"tw",
        "Shift_JIS" | "EUC-JP" => b"jp",
        "EUC-KR" => b"kr",
        "windows-1250" => b"cz",
        "ISO-8859-2" => b"hu",
        "windows-1251" | "KOI8-R" => b"ru",
        "windows-1252" => b"fr",
        "windows-1257" => b"lv",
        "windows-1258" => b"vn",
        _ => return None,
    })
}
