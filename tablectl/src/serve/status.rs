//! The server's status, on a port of its own, so that a monitor needs no way in to the players'.

use super::{Options, guard};
use crate::module::{Counter, Room};
use crate::status::{State, with_state};
use axum::http::{StatusCode, header};
use axum::routing::get;
use axum::{Json, Router, middleware};
use chrono::Datelike;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tablesink::status::{Counts, Day, Report, unix_time};

pub const MAX_CONNECTIONS: usize = 16;

/// What all rooms have counted. The tables' thread brings it up to date, so it goes stale if that
/// thread is stuck.
pub struct Status {
    counter: Counter,
    report: Mutex<Report>,
}

impl Status {
    pub fn new(counter: Counter) -> Self {
        let counts = Counts { opened: Some(unix_time()), ..Counts::default() };
        let status = Self { counter, report: Mutex::new(Report { counts, ..Report::default() }) };
        status.update([]);
        status
    }

    fn report(&self) -> MutexGuard<'_, Report> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn collect(&self, room: &Room) {
        match self.counter.take(room) {
            Ok(counts) => self.report().counts.add(&Counts { day: None, ..counts }),
            Err(cause) => eprintln!("tablectl: a room's counts cannot be read: {cause}"),
        }
    }

    pub fn update<'a>(&self, rooms: impl IntoIterator<Item = &'a Room>) {
        rooms.into_iter().for_each(|room| self.collect(room));
        let (now, mut report) = (chrono::Local::now(), self.report());
        let mut counts = std::mem::take(&mut report.counts);
        counts.turn_day(Day(now.year() as u32 * 10_000 + now.month() * 100 + now.day()));
        *report = Report { module: "serve".into(), ..Report::of_counts(counts) };
    }
}

pub fn router(status: Arc<Status>, options: Options) -> Router {
    let for_metrics = Arc::clone(&status);
    let metrics = async move || {
        let text = for_metrics.report().to_metrics();
        ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text)
    };
    let json = async move || {
        let report = status.report().clone();
        let state = State::of(&report);
        let code = if state.is_well() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
        (code, Json(with_state(&report, state)))
    };
    Router::new()
        .route("/metrics", get(metrics))
        .route("/status", get(json))
        .layer(middleware::from_fn_with_state(Arc::new(options), guard::guard))
}
