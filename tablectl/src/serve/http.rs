//! The routes: the page's files, the catalog and a person's finished rounds.

use super::engine::{Command, FIRST_STAND_IN, token_hash};
use super::store::Store;
use super::{Shared, guard, socket};
use crate::module::Viewer;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::sync::Arc;
use tokio::sync::oneshot;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

type Served<T> = Result<T, (StatusCode, &'static str)>;
const NO_TOKEN: (StatusCode, &str) = (StatusCode::UNAUTHORIZED, "This needs a person's token.");
const NO_FILE: (StatusCode, &str) = (StatusCode::NOT_FOUND, "There is no such file.");
const NO_ROUND: (StatusCode, &str) = (StatusCode::NOT_FOUND, "You have finished no such round.");
const UNREADABLE: (StatusCode, &str) =
    (StatusCode::INTERNAL_SERVER_ERROR, "The rounds cannot be read.");

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/api/module", get(catalog))
        .route("/api/rounds", get(rounds))
        .route("/api/rounds/{round}/record", get(record))
        .route("/api/rounds/{round}/replay", get(replay))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(Arc::new(shared.options.clone()), guard::guard))
        .with_state(shared)
}

async fn catalog(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], shared.catalog.clone())
}

async fn file(State(shared): State<Arc<Shared>>, uri: Uri) -> Served<Response> {
    let path = Some(uri.path().trim_start_matches('/'))
        .filter(|path| !path.is_empty())
        .unwrap_or("index.html");
    let is_plain = |part: &str| {
        !part.starts_with('.')
            && part.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
    };
    let kind = match path.rsplit_once('.').filter(|_| path.split('/').all(is_plain)) {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        Some((_, "png")) => "image/png",
        _ => return Err(NO_FILE),
    };
    let own = shared.options.page.as_ref().and_then(|folder| std::fs::read(folder.join(path)).ok());
    let bytes = own.map(Cow::Owned).or_else(|| Some(PAGE.get_file(path)?.contents().into()));
    Ok(([(header::CONTENT_TYPE, kind)], bytes.ok_or(NO_FILE)?).into_response())
}

/// Reads the database on the engine's thread, for the person whose token came with the request.
async fn read<T: Send + 'static>(
    shared: &Shared,
    headers: &HeaderMap,
    query: impl FnOnce(&Store, u32) -> anyhow::Result<T> + Send + 'static,
) -> Served<T> {
    let token =
        headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.strip_prefix("Bearer "));
    let (hash, (answer, answered)) = (token_hash(token.ok_or(NO_TOKEN)?), oneshot::channel());
    let command = Command::Read(Box::new(move |store| {
        let person = store.person_with(&hash);
        let _ =
            answer.send(person.and_then(|person| person.map(|it| query(store, it)).transpose()));
    }));
    shared.engine.send(command).map_err(|_| UNREADABLE)?;
    answered.await.map_err(|_| UNREADABLE)?.map_err(|_| UNREADABLE)?.ok_or(NO_TOKEN)
}

#[derive(serde::Deserialize)]
struct Paging {
    before: Option<i64>,
}

async fn rounds(
    State(shared): State<Arc<Shared>>,
    Query(paging): Query<Paging>,
    headers: HeaderMap,
) -> Served<Json<Vec<Value>>> {
    let before = paging.before.unwrap_or(i64::MAX);
    read(&shared, &headers, move |store, person| store.rounds_of(person, before)).await.map(Json)
}

async fn own_round(shared: &Shared, headers: &HeaderMap, round: String) -> Served<(Value, String)> {
    read(shared, headers, move |store, person| store.round_of(person, &round))
        .await?
        .ok_or(NO_ROUND)
}

async fn record(
    State(shared): State<Arc<Shared>>,
    Path(round): Path<String>,
    headers: HeaderMap,
) -> Served<Response> {
    let (_, line) = own_round(&shared, &headers, round).await?;
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], line + "\n").into_response())
}

async fn replay(
    State(shared): State<Arc<Shared>>,
    Path(round): Path<String>,
    headers: HeaderMap,
) -> Served<Json<Value>> {
    let (summary, line) = own_round(&shared, &headers, round).await?;
    let retell = move || {
        let (record, catalog): (Value, Value) =
            (serde_json::from_str(&line).ok()?, serde_json::from_str(&shared.catalog).ok()?);
        let viewer = Viewer::Seat(summary["chair"].as_u64()?.try_into().ok()?);
        let mut replay = shared.records.replay(line.as_bytes(), viewer).ok()?;
        let game =
            catalog["games"].as_array()?.iter().find(|game| game["name"] == record["game"])?;
        let is_second_side = |seat: &Value| {
            seat["bot"].is_null() && seat["user"].as_u64() >= Some(FIRST_STAND_IN.into())
        };
        let seats = record["seats"].as_array()?;
        replay["info"] = json!({
            "id": summary["round"], "game": game["name"], "title": game["title"], "rules": record["rules"],
            "min_players": seats.len(), "shared_screen": seats.iter().any(is_second_side),
        });
        (replay["cell_score"], replay["summary"]) = (record["cell_score"].clone(), summary);
        Some(Json(replay))
    };
    tokio::task::spawn_blocking(retell).await.ok().flatten().ok_or(UNREADABLE)
}
