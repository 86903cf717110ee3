//! An answer other than the one that was asked for.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::db;

/// Why a request was not served.
#[derive(Debug, Serialize, ToSchema)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    /// The cause in English.
    pub error: String,
    /// The cause for programs, such as `wrong_code` or `too_many`.
    code: &'static str,
    #[serde(skip)]
    retry_seconds: Option<u64>,
}

impl Refusal {
    pub fn new(status: StatusCode, code: &'static str, error: impl Display) -> Self {
        Self { status, error: error.to_string(), code, retry_seconds: None }
    }

    pub fn bad_request(error: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", error)
    }

    pub fn invalid(error: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", error)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "There is nothing at this address.")
    }

    pub fn too_many(error: impl Display, seconds: u64) -> Self {
        Self { retry_seconds: Some(seconds), ..Self::new(StatusCode::TOO_MANY_REQUESTS, "too_many", error) }
    }

    pub fn no_database() -> Self {
        Self::busy("The database does not answer. Try again shortly.")
    }

    pub fn busy(error: impl Display) -> Self {
        Self { retry_seconds: Some(5), ..Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", error) }
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("{error:#}");
        if db::is_outage(&error) {
            return Self::no_database();
        }
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "The server failed. Its log says why.")
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad_request(rejection.body_text())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry = self.retry_seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, retry, challenge, Json(self)).into_response()
    }
}
