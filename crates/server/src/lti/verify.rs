//! Whether a launch's token is the platform's, and meant for this server and this login.

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};

use super::claims::{Claims, DEEP_LINKING, RESOURCE_LINK, VERSION};
use super::key_sets::KeySets;
use super::one_line;
use super::page::{TELL_TEACHER, TRY_AGAIN, refuse};
use super::registration::{Registration, exact_id};
use crate::http::refusal::Refusal;
use crate::system::now;

/// How far the platform's clock may be from the server's.
const LEEWAY_SECONDS: u64 = 60;
const CHECK_CLOCKS: &str = "Open the link in your course again. If this stays, a server's clock is wrong.";

pub async fn verify(token: &str, nonce: &str, platform: &Registration, key_sets: &KeySets) -> Result<Claims, Refusal> {
    let header = jsonwebtoken::decode_header(token).ok().filter(|header| header.alg == Algorithm::RS256);
    let header = header.ok_or_else(not_signed)?;
    let keys = key_sets.candidates(platform, header.kid.as_deref()).await;
    let keys = keys.map_err(|error| refuse(&format!("The platform's keys cannot be read. {error}"), TELL_TEACHER))?;
    let claims = decode(token, &keys, platform)?;

    // With several audiences, the token must say which of them it is for.
    let has_one_audience = claims.aud.as_array().is_none_or(|audiences| audiences.len() == 1);
    if !claims.azp.as_ref().map_or(has_one_audience, |party| *party == platform.client_id) {
        return Err(for_another_tool());
    }
    if claims.iat > (now() as u64 / 1000 + LEEWAY_SECONDS) as f64 {
        return Err(from_the_future());
    }
    if claims.nonce != nonce {
        return Err(refuse("This launch belongs to another login.", TRY_AGAIN));
    }
    if !platform.deployments.is_empty() && !platform.deployments.contains(&claims.deployment) {
        let cause = format!("The platform's deployment {} is not registered here.", one_line(&claims.deployment));
        return Err(refuse(&cause, "A teacher can add it on the Platforms page."));
    }
    if claims.version != VERSION || ![RESOURCE_LINK, DEEP_LINKING].contains(&claims.message_type.as_str()) {
        return Err(refuse("This kind of launch is not supported.", "Use a link to an activity, with LTI 1.3."));
    }
    let ids = exact_id("user's id", &claims.sub).and(exact_id("deployment id", &claims.deployment));
    ids.map_err(|error| refuse(&error.to_string(), TELL_TEACHER))?;
    Ok(claims)
}

fn decode(token: &str, keys: &[DecodingKey], platform: &Registration) -> Result<Claims, Refusal> {
    let mut validation = Validation::new(Algorithm::RS256);
    validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
    validation.set_issuer(&[&platform.issuer]);
    validation.set_audience(&[&platform.client_id]);
    (validation.leeway, validation.validate_nbf) = (LEEWAY_SECONDS, true);
    for key in keys {
        let error = match jsonwebtoken::decode(token, key, &validation) {
            Ok(token) => return Ok(token.claims),
            Err(error) => error,
        };
        return Err(match error.kind() {
            ErrorKind::ExpiredSignature => refuse("This launch has expired.", CHECK_CLOCKS),
            ErrorKind::ImmatureSignature => from_the_future(),
            ErrorKind::InvalidIssuer => refuse("This launch is from another platform.", TELL_TEACHER),
            ErrorKind::InvalidAudience => for_another_tool(),
            ErrorKind::Json(_) | ErrorKind::MissingRequiredClaim(_) | ErrorKind::InvalidClaimFormat(_) => {
                refuse(&format!("This launch is incomplete ({}).", one_line(&error.to_string())), TELL_TEACHER)
            }
            _ => continue,
        });
    }
    Err(not_signed())
}

fn not_signed() -> Refusal {
    refuse("This launch does not have the platform's signature.", TELL_TEACHER)
}

fn for_another_tool() -> Refusal {
    refuse("This launch is meant for another tool.", TELL_TEACHER)
}

fn from_the_future() -> Refusal {
    refuse("This launch is dated in the future.", CHECK_CLOCKS)
}
