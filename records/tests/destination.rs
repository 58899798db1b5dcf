//! Writing loses no file.

use std::fs::{self, File};
use std::path::Path;

use amoba_records::{Destination, set_aside, write_atomically};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_file_made_or_changed_meanwhile_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let [mut first, mut second] = [(); 2].map(|()| Destination::new(&path).unwrap());
    first.write("one").unwrap();
    first.write("again").unwrap();
    assert!(format!("{:#}", second.write("two").unwrap_err()).contains("meanwhile"));
    assert!(Destination::new(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "again");

    Destination::replacing(&path).write("replaced").unwrap();
    assert!(first.write("late").is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "replaced");
    assert_eq!(names(folder.path()), ["a"]);
}

#[test]
fn a_killed_programs_draft_goes_and_a_living_ones_stays() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".amoba-draft-1-0.tmp", ".amoba-draft-2-0.tmp", ".mine.tmp"] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    let living = File::open(folder.path().join(".amoba-draft-2-0.tmp")).unwrap();
    living.lock().unwrap();
    write_atomically(&folder.path().join("a"), "whole").unwrap();
    assert_eq!(
        names(folder.path()),
        [".amoba-draft-2-0.tmp", ".mine.tmp", "a"]
    );
}

#[test]
fn setting_aside_takes_a_free_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    for text in ["1", "2"] {
        fs::write(&path, text).unwrap();
        assert_eq!(fs::read_to_string(set_aside(&path).unwrap()).unwrap(), text);
    }
    assert_eq!(names(folder.path()), ["a.sgf.1.bak", "a.sgf.2.bak"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_even_if_it_dangles() {
    let folder = tempfile::tempdir().unwrap();
    let link = |name: &str, target: &str| {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
        folder.path().join(name)
    };
    let (dangling, circle) = (link("link", "target"), link("circle", "circle"));
    Destination::new(&dangling).unwrap().write("one").unwrap();
    write_atomically(&dangling, "two").unwrap();
    assert_eq!(
        fs::read_to_string(folder.path().join("target")).unwrap(),
        "two"
    );
    assert!(write_atomically(&circle, "never").is_err());
    assert!(dangling.is_symlink() && circle.is_symlink());
}
