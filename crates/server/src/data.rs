//! The server's own folder, and the secrets that it makes there at first start.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ed25519_dalek::SigningKey;

use crate::system::random;

/// Creates a folder that only its owner can read, and that Git leaves out.
pub fn create_private(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let create = |builder: &mut DirBuilder| {
        builder.recursive(true).create(folder)?;
        if fs::read_dir(folder)?.next().is_none() { fs::write(folder.join(".gitignore"), "*\n") } else { Ok(()) }
    };
    create(&mut builder).with_context(|| format!("cannot create the folder {}", folder.display()))
}

/// The folder, which no other server can use while this lasts.
pub struct Data {
    pub folder: PathBuf,
    _lock: File,
}

impl Data {
    pub fn open(folder: &Path) -> Result<Self> {
        create_private(folder)?;
        let lock =
            File::create(folder.join("lock")).with_context(|| format!("cannot write in {}", folder.display()))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another server is using {}; stop it, or give this one its own --data", folder.display());
        }
        Ok(Self { folder: folder.canonicalize()?, _lock: lock })
    }

    /// The path of SQLite's file, which holds the students' codes and so is made private first.
    pub fn database(&self) -> Result<PathBuf> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let path = self.folder.join("wasmjudge.db");
        options.append(true).create(true).open(&path)?;
        Ok(path)
    }

    /// The operator's token.
    pub fn token(&self) -> Result<String> {
        self.random_secret("token")
    }

    /// The key that signs receipts. Its public half is written beside it.
    pub fn signing_key(&self) -> Result<SigningKey> {
        let mut seed = [0; 32];
        hex::decode_to_slice(self.random_secret("receipt.key")?, &mut seed)
            .with_context(|| format!("{} is damaged", self.folder.join("receipt.key").display()))?;
        let key = SigningKey::from_bytes(&seed);
        fs::write(self.folder.join("receipt.pub"), hex::encode(key.verifying_key().as_bytes()) + "\n")?;
        Ok(key)
    }

    fn random_secret(&self, name: &str) -> Result<String> {
        secret(&self.folder, name, || Ok(hex::encode(random::<32>())))
    }
}

/// The text of a file that only its owner can read. If there is none, it is made whole or not at all.
pub fn secret(folder: &Path, name: &str, make: impl FnOnce() -> Result<String>) -> Result<String> {
    let path = folder.join(name);
    match fs::read_to_string(&path) {
        Ok(text) => {
            ensure!(!text.trim().is_empty(), "{} is empty; delete it to get a new one", path.display());
            Ok(text.trim().into())
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let secret = make()?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{secret}")?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            Ok(secret)
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}
