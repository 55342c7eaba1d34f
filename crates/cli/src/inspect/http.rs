//! HTTP on the loopback interface.

use std::{convert::Infallible, net::Ipv4Addr, rc::Rc, time::Duration};

use http_body_util::Full;
use hyper::{
    StatusCode,
    body::{Bytes, Incoming},
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use jev_cu_core::Error;
use tokio::{net::TcpListener, task::spawn_local};

pub type Request = hyper::Request<Incoming>;
pub type Response = hyper::Response<Full<Bytes>>;

pub const HTML: &str = "text/html; charset=utf-8";
pub const CSV: &str = "text/csv; charset=utf-8";
pub const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";
/// Accepting fails while the process is out of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub struct Listener {
    socket: TcpListener,
    pub port: u16,
}

impl Listener {
    pub async fn bind(port: Option<u16>) -> Result<Self, Error> {
        let port = port.unwrap_or(0);
        let refused =
            |error| Error(format!("Port {port} of 127.0.0.1 cannot be used: {error}. Name another with --port."));
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(refused)?;
        Ok(Self { port: socket.local_addr().map_err(refused)?.port(), socket })
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(self, answer: impl AsyncFn(Request) -> Response + 'static) {
        let answer = Rc::new(answer);
        spawn_local(async move {
            loop {
                let Ok((stream, _)) = self.socket.accept().await else {
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                    continue;
                };
                // If this fails, small replies are only slower.
                let _ = stream.set_nodelay(true);
                let answer = answer.clone();
                let service = service_fn(move |request| {
                    let answer = answer.clone();
                    async move { Ok::<_, Infallible>(answer(request).await) }
                });
                spawn_local(
                    http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
                );
            }
        });
    }
}

pub fn reply(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    for (name, value) in [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address holds the token. `no-referrer` would make the page's own Origin `null`.
        (header::REFERRER_POLICY, "same-origin"),
        // A page that framed this one could trick a person into clicking Approve.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub fn refusal(status: StatusCode, message: impl Into<Bytes>) -> Response {
    let mut response = reply(TEXT, message);
    *response.status_mut() = status;
    response
}
