//! Gives a score to a platform, by LTI's Assignment and Grade Services.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http::StatusCode;
use url::Url;

use super::calls::Call;
use super::key::ToolKey;
use super::registration::{Registration, secure_address};
use crate::db::lti::scores::Unsent;
use crate::system::{now, timestamp};

pub const SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
const LONGEST_TOKEN_USE_SECONDS: u64 = 3600;

/// One platform's service, with the access token that it last gave.
#[derive(Default)]
pub struct ScoreService {
    token: Option<(String, Instant)>,
}

pub enum Failure {
    /// Other scores may still arrive.
    Score(anyhow::Error),
    /// No score would arrive now.
    Platform(anyhow::Error),
}

#[derive(Deserialize)]
struct Granted {
    access_token: String,
    #[serde(default)]
    expires_in: Value,
}

impl ScoreService {
    pub async fn send(&mut self, platform: &Registration, key: &ToolKey, score: &Unsent) -> Result<(), Failure> {
        let origins = platform.callable_origins();
        let address = scores_address(&score.address, &origins).map_err(Failure::Score)?;
        let token =
            self.access_token(platform, key).await.context("There is no access token").map_err(Failure::Platform)?;
        let body = Some(("application/vnd.ims.lis.v1.score+json", message(score).to_string()));
        let answer = Call { address: &address, bearer: Some(&token), body }.send(&origins).await;
        let answer = answer.map_err(Failure::Platform)?;
        if answer.status == StatusCode::UNAUTHORIZED {
            self.token = None;
        }
        let is_general = matches!(answer.status.as_u16(), 429 | 502..=504);
        let outcome = answer.require_success().map_err(|error| match advice(answer.status) {
            Some(advice) => anyhow!("{advice} ({error})"),
            None => error,
        });
        outcome.map_err(if is_general { Failure::Platform } else { Failure::Score })
    }

    async fn access_token(&mut self, platform: &Registration, key: &ToolKey) -> Result<String> {
        if let Some((token, _)) = self.token.as_ref().filter(|(_, until)| Instant::now() < *until) {
            return Ok(token.clone());
        }
        let audience = platform.audience.as_deref().unwrap_or(platform.token_url.as_str());
        let form = serde_urlencoded::to_string([
            ("grant_type", "client_credentials"),
            ("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"),
            ("client_assertion", &key.sign(platform, audience, json!({ "sub": platform.client_id })).await?),
            ("scope", SCOPE),
        ])?;
        let call = Call {
            address: &platform.token_url,
            bearer: None,
            body: Some(("application/x-www-form-urlencoded", form)),
        };
        let granted: Granted = call.send(&platform.callable_origins()).await?.json()?;
        // Half of its life leaves room for a slow call.
        let seconds = granted.expires_in.as_u64().unwrap_or(60).min(LONGEST_TOKEN_USE_SECONDS) / 2;
        self.token = Some((granted.access_token.clone(), Instant::now() + Duration::from_secs(seconds)));
        Ok(granted.access_token)
    }
}

/// A platform's own answer seldom says why: Moodle's is `[]` for a student who has left the course.
fn advice(status: StatusCode) -> Option<&'static str> {
    match status.as_u16() {
        400 | 422 => Some("Check that the student is still enrolled in the course, and that the link is published."),
        404 | 410 => Some("The platform cannot find this column. If its link was deleted, press Forget in its row."),
        _ => None,
    }
}

/// A line item's address may have a query, which must stay at the end.
fn scores_address(line_item: &str, origins: &[String]) -> Result<Url> {
    let mut address = secure_address(line_item)?;
    Call::require_origin(&address, origins)?;
    address.set_path(&format!("{}/scores", address.path().trim_end_matches('/')));
    Ok(address)
}

fn message(Unsent { subject, score, .. }: &Unsent) -> Value {
    let mut message = json!({
        "userId": subject,
        "timestamp": timestamp(now()),
        "scoreMaximum": score.maximum,
        "activityProgress": "Initialized",
        "gradingProgress": "NotReady",
        // Canvas would otherwise take each score for work handed in just now, and apply its own late penalty and limit.
        "https://canvas.instructure.com/lti/submission": { "new_submission": false },
    });
    if let Some(given) = score.given {
        message["scoreGiven"] = given.into();
        message["activityProgress"] = "Completed".into();
        message["gradingProgress"] = "FullyGraded".into();
    }
    message
}
