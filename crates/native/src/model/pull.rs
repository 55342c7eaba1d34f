//! Fetches the sentence model. A file takes its name only once its checksum is right.

use std::{
    env,
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use jev_cu_core::Error;
use reqwest::{Client, StatusCode, header::RANGE};
use ring::digest::{Context, SHA256};

use crate::http;

pub const NAME: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// The decider's margins were measured with this revision.
const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";

pub(super) struct Published<'a> {
    pub name: &'a str,
    bytes: u64,
    sha256: &'a str,
}

pub(super) const FILES: [Published; 3] = [
    Published {
        name: "config.json",
        bytes: 645,
        sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    },
    Published {
        name: "tokenizer.json",
        bytes: 9_081_518,
        sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
    Published {
        name: "model.safetensors",
        bytes: 470_641_600,
        sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
];
pub const TOTAL_BYTES: u64 = FILES[0].bytes + FILES[1].bytes + FILES[2].bytes;

const SILENCE_CAP: Duration = Duration::from_secs(120);
/// Connections for one file. Each goes on where the last one broke.
const ATTEMPTS: u32 = 3;

/// Where the files come from.
pub enum Source {
    /// The address of a Hugging Face hub.
    Hub(String),
    Folder(PathBuf),
}

impl Source {
    /// The hub that `HF_ENDPOINT` names, or else the public one.
    pub fn hub() -> Self {
        let mirror = env::var("HF_ENDPOINT").ok().filter(|endpoint| !endpoint.is_empty());
        Self::Hub(mirror.unwrap_or_else(|| "https://huggingface.co".into()))
    }
}

/// Makes `folder` hold the model, fetching only what is missing or damaged.
/// `progress` is told how much of `TOTAL_BYTES` is there.
pub async fn pull(source: &Source, folder: &Path, progress: &dyn Fn(u64)) -> Result<(), Error> {
    pull_files(&FILES, source, folder, progress).await
}

async fn pull_files(
    files: &[Published<'_>],
    source: &Source,
    folder: &Path,
    progress: &dyn Fn(u64),
) -> Result<(), Error> {
    let unwritable = |cause| unwritable(folder, cause);
    fs::create_dir_all(folder).map_err(unwritable)?;
    let lock = File::create(folder.join(".lock")).map_err(unwritable)?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return Err(Error(format!("Another pull into {} is running. Wait for it to end.", folder.display())));
    }

    let mut before = 0;
    for file in files {
        let (path, part) = (folder.join(file.name), folder.join(format!("{}.part", file.name)));
        if !file.is_at(&path) {
            let origin = match source {
                Source::Hub(hub) => {
                    let url = format!("{}/{NAME}/resolve/{REVISION}/{}", hub.trim_end_matches('/'), file.name);
                    download(&url, &part, file.bytes, &|bytes| progress(before + bytes)).await?;
                    url
                }
                Source::Folder(from) => copy(&from.join(file.name), &part)?,
            };
            if !file.is_at(&part) {
                fs::remove_file(&part).map_err(unwritable)?;
                return Err(Error(format!(
                    "{origin} is not the published file: its SHA-256 should be {}. Pull again, or from another source.",
                    file.sha256
                )));
            }
            fs::rename(&part, &path).map_err(unwritable)?;
        }
        before += file.bytes;
        progress(before);
    }
    Ok(())
}

impl Published<'_> {
    fn is_at(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|found| found.len() == self.bytes)
            && sha256(path).is_ok_and(|sum| sum == self.sha256)
    }
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut sum, mut buffer) = (File::open(path)?, Context::new(&SHA256), vec![0; 1 << 20]);
    while let read @ 1.. = file.read(&mut buffer)? {
        sum.update(&buffer[..read]);
    }
    Ok(sum.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}

fn copy(from: &Path, to: &Path) -> Result<String, Error> {
    let mut original = File::open(from).map_err(|cause| {
        let names = FILES.map(|file| file.name).join(", ");
        Error(format!("Cannot read {}: {cause}. The folder must hold {names} from {NAME}.", from.display()))
    })?;
    File::create(to).and_then(|mut copy| io::copy(&mut original, &mut copy)).map_err(|cause| unwritable(to, cause))?;
    Ok(from.display().to_string())
}

enum Failure {
    /// Another connection may do better.
    Broken(reqwest::Error),
    Final(Error),
}

async fn download(url: &str, part: &Path, bytes: u64, progress: &dyn Fn(u64)) -> Result<(), Error> {
    let failed = |cause| {
        let cause = http::describe(cause);
        Error(format!("Cannot download {url}: {cause}. Pull again to go on from here, or set HF_ENDPOINT to a mirror."))
    };
    let client = http::builder().connect_timeout(SILENCE_CAP).read_timeout(SILENCE_CAP).build().map_err(failed)?;
    let mut attempt = 1;
    loop {
        match download_rest(&client, url, part, bytes, progress).await {
            Ok(()) => return Ok(()),
            Err(Failure::Broken(_)) if attempt < ATTEMPTS => attempt += 1,
            Err(Failure::Broken(cause)) => return Err(failed(cause)),
            Err(Failure::Final(error)) => return Err(error),
        }
    }
}

async fn download_rest(
    client: &Client,
    url: &str,
    part: &Path,
    bytes: u64,
    progress: &dyn Fn(u64),
) -> Result<(), Failure> {
    let unwritable = |cause| Failure::Final(unwritable(part, cause));
    let mut have = fs::metadata(part).map_or(0, |found| found.len());
    if have >= bytes {
        return Ok(());
    }
    let request = if have > 0 { client.get(url).header(RANGE, format!("bytes={have}-")) } else { client.get(url) };
    let mut response = request.send().await.map_err(Failure::Broken)?;
    let mut file = match response.status() {
        StatusCode::PARTIAL_CONTENT => File::options().append(true).open(part),
        StatusCode::OK => {
            have = 0;
            File::create(part)
        }
        status => {
            let next = "Try again later, set HF_ENDPOINT to a mirror, or give a folder with --from.";
            return Err(Failure::Final(Error(format!("{url} answered {status}. {next}"))));
        }
    }
    .map_err(unwritable)?;
    while have < bytes
        && let Some(chunk) = response.chunk().await.map_err(Failure::Broken)?
    {
        file.write_all(&chunk).map_err(unwritable)?;
        have += chunk.len() as u64;
        progress(have);
    }
    file.sync_all().map_err(unwritable)
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error(format!("Cannot write {}: {cause}. Make room, or set JEV_CU_MODEL_DIR to another folder.", path.display()))
}

#[cfg(test)]
mod tests {
    use std::{
        io::{BufRead, BufReader},
        net::TcpListener,
        sync::mpsc,
        thread,
    };

    use tempfile::TempDir;

    use super::*;

    const ABC: [Published; 1] = [Published {
        name: "abc",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    }];

    /// Answers each connection with the next status, promised length and body, and passes on each `Range` asked.
    fn hub(replies: Vec<(u16, usize, &'static str)>) -> (Source, mpsc::Receiver<String>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let source = Source::Hub(format!("http://{}/", listener.local_addr().unwrap()));
        let (sender, ranges) = mpsc::channel();
        thread::spawn(move || {
            for (status, length, body) in replies {
                let (mut stream, _) = listener.accept().unwrap();
                let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
                sender.send(head.filter(|line| line.starts_with("range")).collect()).unwrap();
                write!(stream, "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}")
                    .unwrap();
            }
        });
        (source, ranges)
    }

    async fn pull_abc(source: &Source, folder: &TempDir) -> Result<String, Error> {
        pull_files(&ABC, source, folder.path(), &|_| ()).await?;
        Ok(fs::read_to_string(folder.path().join("abc")).unwrap())
    }

    #[tokio::test]
    async fn a_broken_download_goes_on_where_it_stopped_and_is_not_fetched_again() {
        let (folder, (hub, ranges)) = (TempDir::new().unwrap(), hub(vec![(200, 3, "a"), (206, 2, "bc")]));
        assert_eq!(pull_abc(&hub, &folder).await.unwrap(), "abc");
        assert_eq!(pull_abc(&hub, &folder).await.unwrap(), "abc");
        assert_eq!(ranges.try_iter().collect::<Vec<_>>(), ["", "range: bytes=1-"]);
    }

    #[tokio::test]
    async fn a_hub_that_ignores_the_range_starts_the_file_again() {
        let (folder, (hub, _ranges)) = (TempDir::new().unwrap(), hub(vec![(200, 3, "abc")]));
        fs::write(folder.path().join("abc.part"), "a").unwrap();
        assert_eq!(pull_abc(&hub, &folder).await.unwrap(), "abc");
    }

    #[tokio::test]
    async fn a_wrong_or_refused_file_is_not_kept() {
        let (folder, (hub, _ranges)) = (TempDir::new().unwrap(), hub(vec![(200, 3, "abd"), (404, 3, "abc")]));
        assert!(pull_abc(&hub, &folder).await.unwrap_err().0.contains("not the published file"));
        assert!(pull_abc(&hub, &folder).await.unwrap_err().0.contains("404"));
        assert!(!folder.path().join("abc").exists() && !folder.path().join("abc.part").exists());
    }

    #[tokio::test]
    async fn a_damaged_file_is_mended_from_a_folder() {
        let (from, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let source = Source::Folder(from.path().into());
        assert!(pull_abc(&source, &folder).await.unwrap_err().0.contains("must hold"));
        fs::write(from.path().join("abc"), "abc").unwrap();
        fs::write(folder.path().join("abc"), "abd").unwrap();
        assert_eq!(pull_abc(&source, &folder).await.unwrap(), "abc");
    }
}
