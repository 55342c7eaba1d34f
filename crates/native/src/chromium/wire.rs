//! The two ways in which DevTools messages travel: a WebSocket, or a pair of pipes.

use std::pin::Pin;

use futures::{Sink, SinkExt, StreamExt, stream::LocalBoxStream};
use tokio_tungstenite::tungstenite::{self, Message, protocol::WebSocketConfig};

/// Whole JSON messages in each direction.
pub struct Wire {
    pub incoming: LocalBoxStream<'static, Vec<u8>>,
    pub outgoing: Pin<Box<dyn Sink<String, Error = ()>>>,
}

const MAX_MESSAGE: usize = 256 << 20;

impl Wire {
    pub async fn socket(url: &str) -> Result<Self, tungstenite::Error> {
        let config = WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE)).max_frame_size(Some(MAX_MESSAGE));
        let stream = Self::dial(url).await?;
        let (socket, _) = tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await?;
        let (sink, stream) = socket.split();
        let messages = stream.take_while(|message| std::future::ready(message.is_ok()));
        Ok(Self {
            incoming: messages
                .filter_map(async |message| message.ok().filter(Message::is_text).map(|text| text.into_data().into()))
                .boxed_local(),
            outgoing: Box::pin(
                sink.sink_map_err(drop).with(|text: String| std::future::ready(Ok(Message::text(text)))),
            ),
        })
    }

    async fn dial(url: &str) -> std::io::Result<tokio::net::TcpStream> {
        let url = url::Url::parse(url).map_err(std::io::Error::other)?;
        let address = format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or(80));
        let stream = tokio::net::TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    /// Messages end in a zero byte. A browser whose pipe closes exits, so it cannot outlive this process.
    #[cfg(unix)]
    pub fn pipes(from: tokio::net::unix::pipe::Receiver, to: tokio::net::unix::pipe::Sender) -> Self {
        use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

        let messages = BufReader::with_capacity(1 << 16, from).split(0);
        let incoming = futures::stream::unfold(messages, async |mut messages| {
            Some((messages.next_segment().await.ok()??, messages))
        });
        let outgoing = futures::sink::unfold(to, async |mut to, mut text: String| {
            text.push('\0');
            to.write_all(text.as_bytes()).await.map(|()| to).map_err(drop)
        });
        Self { incoming: incoming.boxed_local(), outgoing: Box::pin(outgoing) }
    }
}
