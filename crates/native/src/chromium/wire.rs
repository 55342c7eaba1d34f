//! The two ways in which DevTools messages travel: a WebSocket, or a pair of pipes.

use std::pin::Pin;

use futures::{Sink, SinkExt, StreamExt, stream::LocalBoxStream};
use reqwest::{Client, StatusCode};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message,
        handshake::client::generate_key,
        protocol::{Role, WebSocketConfig},
    },
};
use url::Url;

use crate::http;

/// Whole JSON messages in each direction.
pub struct Wire {
    pub incoming: LocalBoxStream<'static, Vec<u8>>,
    pub outgoing: Pin<Box<dyn Sink<String, Error = ()>>>,
}

const MAX_MESSAGE: usize = 256 << 20;

/// A plain address is on this machine or its network, so it needs no proxy, and no certificates are loaded for it.
pub fn client(url: &Url) -> Result<Client, String> {
    let builder = http::builder().http1_only();
    let builder = if url.scheme() == "http" { builder.no_proxy().tls_certs_only([]) } else { builder };
    builder.build().map_err(http::describe)
}

impl Wire {
    /// Opens a `ws:` or `wss:` address.
    pub async fn socket(address: &str) -> Result<Self, String> {
        let url = Url::parse(&address.replacen("ws", "http", 1)).map_err(|error| error.to_string())?;
        let handshake = [("connection", "Upgrade"), ("upgrade", "websocket"), ("sec-websocket-version", "13")];
        let request = client(&url)?.get(url).header("sec-websocket-key", generate_key());
        let request = handshake.into_iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = request.send().await.map_err(http::describe)?;
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            return Err(format!("it answered {}", response.status()));
        }
        let config = WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE)).max_frame_size(Some(MAX_MESSAGE));
        let stream = response.upgrade().await.map_err(http::describe)?;
        let socket = WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await;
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
