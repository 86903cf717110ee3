//! The file system as simply as it can be said: a map from whole paths to what is there.

use std::collections::BTreeMap;

use crate::{Answer, Call, QUOTA};

#[derive(Clone, PartialEq)]
enum Entry {
    Folder,
    /// An index into `contents`.
    File(usize),
    /// The index tells links apart that have the same target.
    Link(String, usize),
}

struct Open {
    file: usize,
    position: usize,
    appends: bool,
}

type Path = Vec<String>;

#[derive(Default)]
pub struct Model {
    entries: BTreeMap<Path, Entry>,
    /// The bytes of each file, and whether the run has written it.
    contents: Vec<(Vec<u8>, bool)>,
    open: BTreeMap<u64, Open>,
    links_made: usize,
}

impl Model {
    /// A root with the file `a`, and the folder `b` with the file `a`.
    pub fn new(first: &str, second: &str) -> Self {
        let entries = [
            (vec![], Entry::Folder),
            (vec!["a"], Entry::File(0)),
            (vec!["b"], Entry::Folder),
            (vec!["b", "a"], Entry::File(1)),
        ];
        let entries = entries.map(|(path, entry)| (path.into_iter().map(String::from).collect(), entry)).into();
        Self { entries, contents: vec![(first.into(), false), (second.into(), false)], ..Self::default() }
    }

    /// What the call gives, or `None` if it fails.
    pub fn apply(&mut self, call: &Call) -> Option<Answer> {
        match call {
            Call::Open { path, create, truncate, appends } => {
                let path = self.resolve(path, true)?;
                if *create && !self.entries.contains_key(&path) {
                    self.entries.insert(path.clone(), Entry::File(self.contents.len()));
                    self.contents.push((Vec::new(), true));
                }
                let Entry::File(file) = *self.entries.get(&path)? else { return None };
                if *truncate {
                    self.contents[file] = (Vec::new(), true);
                }
                let fd = (4..).find(|fd| !self.open.contains_key(fd))?;
                self.open.insert(fd, Open { file, position: 0, appends: *appends });
                return Some(Answer::Number(fd));
            }
            Call::Close(fd) => _ = self.open.remove(fd)?,
            Call::Read(fd, length) => {
                let open = self.open.get_mut(fd)?;
                let bytes: Vec<_> =
                    self.contents[open.file].0.iter().copied().skip(open.position).take(*length).collect();
                open.position += bytes.len();
                return Some(Answer::Bytes(bytes));
            }
            Call::Write(fd, bytes) => {
                let open = self.open.get_mut(fd)?;
                let (contents, is_written) = &mut self.contents[open.file];
                let start = if open.appends { contents.len() } else { open.position };
                open.position = start + bytes.len();
                contents.resize(contents.len().max(open.position), 0);
                contents[start..open.position].copy_from_slice(bytes);
                *is_written = true;
            }
            Call::Seek(fd, position) => self.open.get_mut(fd)?.position = *position,
            Call::Resize(fd, length) => {
                let (contents, is_written) = &mut self.contents[self.open.get(fd)?.file];
                contents.resize(*length, 0);
                *is_written = true;
            }
            Call::Size(path) => {
                let entry = self.entries.get(&self.resolve(path, true)?)?;
                let size = if let Entry::File(file) = entry { self.contents[*file].0.len() } else { 0 };
                return Some(Answer::Number(size as u64));
            }
            Call::List(path) => {
                let folder = self.resolve(path, true).filter(|path| self.entries.get(path) == Some(&Entry::Folder))?;
                let children = self.inside(&folder).into_iter().filter(|path| path.len() == folder.len() + 1);
                return Some(Answer::Names(children.filter_map(|mut path| path.pop()).collect()));
            }
            Call::MakeFolder(path) => self.add(path, Entry::Folder)?,
            Call::Symlink(target, path) => {
                self.links_made += 1;
                self.add(path, Entry::Link(target.clone(), self.links_made))?;
            }
            Call::Link(from, to) => {
                let entry = self.entries.get(&self.resolve(from, false)?).filter(|entry| **entry != Entry::Folder)?;
                self.add(to, entry.clone())?;
            }
            Call::Unlink(path) => self.remove(&self.resolve(path, false)?, false)?,
            Call::RemoveFolder(path) => self.remove(&self.resolve(path, false)?, true)?,
            Call::Rename(from, to) => self.rename(self.resolve(from, false)?, self.resolve(to, false)?)?,
        }
        Some(if self.bytes_held() > QUOTA { Answer::Ended } else { Answer::Done })
    }

    /// The files that the run wrote, by path.
    pub fn written(&self) -> BTreeMap<String, Vec<u8>> {
        let file = |(path, entry): (&Path, &Entry)| match entry {
            Entry::File(file) if self.contents[*file].1 => Some((path.join("/"), self.contents[*file].0.clone())),
            _ => None,
        };
        self.entries.iter().filter_map(file).collect()
    }

    fn bytes_held(&self) -> usize {
        let is_reached = |file| {
            self.entries.values().any(|entry| *entry == Entry::File(file))
                || self.open.values().any(|open| open.file == file)
        };
        let held = self.contents.iter().enumerate().filter(|(file, (_, is_written))| *is_written && is_reached(*file));
        held.map(|(_, (bytes, _))| bytes.len()).sum()
    }

    fn resolve(&self, path: &str, follow: bool) -> Option<Path> {
        let (mut here, mut followed) = (Path::new(), 0);
        let mut ahead: Vec<_> = path.rsplit('/').collect();
        while let Some(name) = ahead.pop() {
            self.entries.get(&here).filter(|entry| **entry == Entry::Folder)?;
            match name {
                "." => {}
                ".." => _ = here.pop()?,
                _ => here.push(name.into()),
            }
            if let Some(Entry::Link(target, _)) = self.entries.get(&here).filter(|_| follow || !ahead.is_empty()) {
                followed = Some(followed + 1).filter(|followed| *followed <= 40)?;
                here.pop();
                ahead.extend(target.rsplit('/'));
            }
        }
        Some(here)
    }

    fn inside(&self, folder: &Path) -> Vec<Path> {
        self.entries.keys().filter(|path| path.starts_with(folder) && *path != folder).cloned().collect()
    }

    fn add(&mut self, path: &str, entry: Entry) -> Option<()> {
        let path = self.resolve(path, false).filter(|path| !self.entries.contains_key(path))?;
        self.entries.insert(path, entry);
        Some(())
    }

    fn remove(&mut self, path: &Path, is_folder: bool) -> Option<()> {
        let is_right_kind = (*self.entries.get(path)? == Entry::Folder) == is_folder;
        (is_right_kind && self.inside(path).is_empty()).then(|| _ = self.entries.remove(path))
    }

    fn rename(&mut self, from: Path, to: Path) -> Option<()> {
        let entry = self.entries.get(&from)?.clone();
        if from == to || (entry != Entry::Folder && self.entries.get(&to) == Some(&entry)) {
            return Some(());
        }
        if to.starts_with(&from) {
            return None;
        }
        if self.entries.contains_key(&to) {
            self.remove(&to, entry == Entry::Folder)?;
        }
        for path in self.inside(&from).iter().chain([&from]) {
            let moved = self.entries.remove(path)?;
            self.entries.insert([&to, &path[from.len()..]].concat(), moved);
        }
        Some(())
    }
}
