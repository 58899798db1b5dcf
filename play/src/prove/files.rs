//! Proofs on the disk.

use std::path::{Path, PathBuf};

use amoba::Position;
use amoba_records::Destination;
use amoba_theory::{Contents, Draft, MAX_FILE_BYTES, Proof, is_proof};
use anyhow::{Context, Result, bail, ensure};

use super::text;

/// Takes what it needs off `room`, which is memory in bytes.
pub fn read(path: &Path, room: &mut usize) -> Result<Contents> {
    let bytes = amoba::internal::file::read_capped(path, MAX_FILE_BYTES.min(*room) as u64);
    let read = (bytes.map_err(Into::into)).and_then(|bytes| Contents::within(&bytes, *room));
    let (contents, taken) = read.with_context(|| format!("cannot read {}", path.display()))?;
    *room -= taken;
    Ok(contents)
}

pub fn read_whole(path: &Path, room: &mut usize) -> Result<Proof> {
    match read(path, room)? {
        Contents::Whole(proof) => Ok(proof),
        Contents::Unfinished(draft) => bail!(
            "{} is an unfinished proof of {}. Go on with it by `amoba prove`",
            path.display(),
            text::position(&draft.position)
        ),
    }
}

/// The file of one search. It replaces nothing but a draft for the same position.
pub struct Output {
    pub path: PathBuf,
    file: Destination,
}

impl Output {
    /// Also gives the draft to go on from, or none if the file is a whole proof.
    pub fn open(
        path: &Path,
        position: &Position,
        room: &mut usize,
    ) -> Result<(Output, Option<Draft>)> {
        let (file, name) = (Destination::replacing(path), path.display());
        ensure!(is_proof(path), "the name {name} must end in .proof");
        let contents = match file.exists() {
            true => {
                read(path, room).with_context(|| format!("{name} exists, and is left as it is"))?
            }
            false => Contents::Unfinished(Draft::new(position)),
        };
        let is_whole = matches!(contents, Contents::Whole(_));
        let draft = Draft::from(contents);
        ensure!(
            draft.is_for(position),
            "{name} is about another position, and is left as it is: {}",
            text::position(&draft.position)
        );
        let path = path.into();
        Ok((Output { path, file }, (!is_whole).then_some(draft)))
    }

    pub fn write(&mut self, draft: &Draft) -> Result<()> {
        self.file.write(draft.to_bytes())
    }

    /// If something else has taken the file meanwhile, the work goes into one beside it.
    pub fn save(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write(bytes).map_err(|error| {
            let spare = self
                .path
                .with_extension(format!("{}.proof", std::process::id()));
            match Destination::new(&spare).and_then(|mut file| file.write(bytes)) {
                Ok(()) => error.context(format!("the work is in {} instead", spare.display())),
                Err(_) => error,
            }
        })
    }
}
