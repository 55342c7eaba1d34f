//! A direct line to an app that uses the ATK bridge, as GTK 3, Firefox and LibreOffice do.
//!
//! When a press opens a modal dialog, the bridge stays inside that call until the dialog closes. If anything more
//! arrives on the same line meanwhile, even its end, the next key press deadlocks the app, with its unsaved work.
//! So each input gets a line of its own, and carries our end of that line as a spare argument. The app then holds
//! the line open itself for exactly as long as the call lasts, even if this process exits.

use std::{
    io,
    os::fd::{AsFd, BorrowedFd, OwnedFd},
    path::{Path, PathBuf},
};

use tokio::net::{UnixStream, unix::OwnedWriteHalf};
use zbus::{
    Address, Connection,
    address::transport::{Transport, UnixSocket},
    connection::{
        Builder,
        socket::{BoxedSplit, Split, WriteHalf},
    },
};

pub struct Line {
    pub connection: Connection,
    pub our_end: OwnedFd,
}

/// The app chooses the address, and other kinds of address reach the network or start a program.
pub fn socket_path(address: &str) -> Option<PathBuf> {
    let address: Address = address.parse().ok()?;
    let Transport::Unix(unix) = address.transport() else { return None };
    let UnixSocket::File(path) = unix.path() else { return None };
    Some(path.clone())
}

impl Line {
    pub async fn open(path: &Path) -> zbus::Result<Self> {
        let stream = UnixStream::connect(path).await?;
        let our_end = stream.as_fd().try_clone_to_owned()?;
        let (reader, writer) = stream.into_split();
        let halves: BoxedSplit = Split::new(Box::new(reader), Box::new(LeftOpen(Some(writer))));
        Ok(Self { connection: Builder::socket(halves).p2p().build().await?, our_end })
    }
}

/// tokio's writer shuts its socket down when it is dropped, which would end the line for every holder.
#[derive(Debug)]
struct LeftOpen(Option<OwnedWriteHalf>);

impl Drop for LeftOpen {
    fn drop(&mut self) {
        if let Some(writer) = self.0.take() {
            writer.forget();
        }
    }
}

#[async_trait::async_trait]
impl WriteHalf for LeftOpen {
    async fn sendmsg(&mut self, bytes: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<usize> {
        self.0.as_mut().ok_or(io::ErrorKind::NotConnected)?.sendmsg(bytes, files).await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn can_pass_unix_fd(&self) -> bool {
        true
    }
}
