//! Turns straight-line async code into a state machine that emits effects and is fed their replies.
//!
//! Nothing runs except inside `try_new`, `feed` and `cancel`, so there is no executor and time is an argument.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    future::poll_fn,
    pin::pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use futures::future::{Either, LocalBoxFuture, select};

use crate::{
    Error,
    effect::{Command, Effect, Reply},
};

#[derive(Default)]
struct Mailbox {
    now: f64,
    last_id: u32,
    outbox: VecDeque<Command>,
    awaited: BTreeMap<u32, Option<Reply>>,
    cancelled: Option<String>,
}

/// How the code inside a machine reaches the host.
#[derive(Clone)]
pub struct HostLink(Rc<RefCell<Mailbox>>);

impl HostLink {
    /// Milliseconds since 1970, as of the latest reply.
    pub fn now(&self) -> f64 {
        self.0.borrow().now
    }

    pub(crate) fn tell(&self, effect: Effect) -> u32 {
        let mut mailbox = self.0.borrow_mut();
        mailbox.last_id += 1;
        let id = mailbox.last_id;
        mailbox.outbox.push_back(Command { id, effect });
        id
    }

    /// Dropping the future cancels the effect.
    pub(crate) async fn ask(&self, effect: Effect) -> Reply {
        let pending = Pending { link: self, id: self.tell(effect) };
        self.0.borrow_mut().awaited.insert(pending.id, None);
        poll_fn(|_| pending.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub(crate) async fn sleep(&self, ms: f64) {
        self.ask(Effect::Sleep { ms }).await;
    }

    /// The result of `work`, or `None` if the time `deadline` comes first.
    pub(crate) async fn until<T>(&self, deadline: Option<f64>, work: impl Future<Output = T>) -> Option<T> {
        match deadline.map(|deadline| deadline - self.now()) {
            None => Some(work.await),
            Some(left) if left <= 0.0 => None,
            Some(left) => match select(pin!(work), pin!(self.sleep(left))).await {
                Either::Left((result, _)) => Some(result),
                Either::Right(_) => None,
            },
        }
    }

    /// The result of `work`, or the reason why the host cancelled it.
    pub(crate) async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Result<T, String> {
        let cancelled = poll_fn(|_| self.0.borrow().cancelled.clone().map_or(Poll::Pending, Poll::Ready));
        match select(cancelled, pin!(work)).await {
            Either::Left((reason, _)) => Err(reason),
            Either::Right((result, _)) => Ok(result),
        }
    }
}

struct Pending<'a> {
    link: &'a HostLink,
    id: u32,
}

impl Pending<'_> {
    fn take(&self) -> Option<Reply> {
        let mut mailbox = self.link.0.borrow_mut();
        let reply = mailbox.awaited.get_mut(&self.id)?.take()?;
        mailbox.awaited.remove(&self.id);
        Some(reply)
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        let mut mailbox = self.link.0.borrow_mut();
        if mailbox.awaited.remove(&self.id).is_none() {
            return;
        }
        // An effect that the host has not seen yet is simply taken back.
        let unseen = mailbox.outbox.iter().position(|command| command.id == self.id);
        if unseen.and_then(|at| mailbox.outbox.remove(at)).is_none() {
            drop(mailbox);
            self.link.tell(Effect::Cancel { target: self.id });
        }
    }
}

/// The outside of a machine: what a pump holds.
pub struct Machine<T> {
    link: HostLink,
    work: Option<LocalBoxFuture<'static, T>>,
    result: Option<T>,
}

impl<T> Machine<T> {
    /// `start` may refuse its input, before any effect.
    pub fn try_new<F: Future<Output = T> + 'static>(
        now: f64,
        start: impl FnOnce(HostLink) -> Result<F, Error>,
    ) -> Result<Self, Error> {
        let link = HostLink(Rc::new(RefCell::new(Mailbox { now, ..Mailbox::default() })));
        let mut machine = Self { work: Some(Box::pin(start(link.clone())?)), link, result: None };
        machine.advance(now);
        Ok(machine)
    }

    /// The next effect to carry out. `None` means that the machine waits for a reply, or has ended.
    pub fn poll(&mut self) -> Option<Command> {
        self.link.0.borrow_mut().outbox.pop_front()
    }

    /// A reply to an effect that was cancelled or already answered is ignored.
    pub fn feed(&mut self, id: u32, reply: Reply, now: f64) {
        if let Some(slot) = self.link.0.borrow_mut().awaited.get_mut(&id) {
            *slot = Some(reply);
        }
        self.advance(now);
    }

    /// Ends a run in good order: its trace is closed and its outcome gives `reason`.
    pub fn cancel(&mut self, reason: &str, now: f64) {
        self.link.0.borrow_mut().cancelled.get_or_insert_with(|| reason.to_owned());
        self.advance(now);
    }

    pub fn take_result(&mut self) -> Option<T> {
        self.result.take()
    }

    fn advance(&mut self, now: f64) {
        let latest = self.link.now().max(now);
        self.link.0.borrow_mut().now = latest;
        let Some(work) = &mut self.work else { return };
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.work = None;
            self.result = Some(result);
        }
    }
}
