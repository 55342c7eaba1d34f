//! The driver between calls: it stays where it is, and keeps the last screen that it read.

use jev_cu_core::{
    action::Action,
    driver::{Acted, Driver, DriverError, Look, Order, Place, Scope},
    gate::request::Request,
    screen::Screen,
};
use jev_cu_native::drivers::AnyDriver;

pub struct Seat {
    driver: AnyDriver,
    /// The place that was opened. A call that stays still names it to its run, so that the gate goes on measuring
    /// from there, and not from wherever a page has led since.
    pub start: Option<Place>,
    pub stays: bool,
    /// As the driver gave it: secrets are still in it.
    pub last: Option<Screen>,
}

impl Seat {
    pub fn new(driver: AnyDriver) -> Self {
        Self { driver, start: None, stays: false, last: None }
    }
}

impl Driver for Seat {
    async fn open(&mut self, place: &Place, scope: &Scope) -> Result<(), DriverError> {
        if self.stays {
            return self.driver.open(&Place::Current, scope).await;
        }
        self.start = None;
        self.driver.open(place, scope).await?;
        self.start = Some(place.clone());
        Ok(())
    }

    async fn observe(&mut self, look: &Look) -> Result<Screen, DriverError> {
        self.last = None;
        let screen = self.driver.observe(look).await?;
        self.last = screen.held.is_none().then(|| screen.clone());
        Ok(screen)
    }

    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        self.last = None;
        self.driver.act(action).await
    }

    async fn guard(&mut self, order: &Order) -> Result<Option<Request>, DriverError> {
        self.driver.guard(order).await
    }

    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError> {
        self.driver.screenshot().await
    }

    async fn close(&mut self) {
        (self.start, self.last) = (None, None);
        self.driver.close().await;
    }
}
