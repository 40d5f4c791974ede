//! Decides whether to retry, fall back or give up. It has no clock and makes no call.

use std::time::Duration;

use crate::{
    failure::{Cause, Failure},
    model_config::Limits,
};

/// The part of a model's time that a wait may take. A longer one would leave none to answer in,
/// and turn a clear usage limit into a timeout.
const LONGEST_WAIT: f64 = 0.8;

/// What follows a failed attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// Ask the same model again after this wait.
    Retry(Duration),
    /// Ask the model that is now [`Policy::position`].
    FallBack,
    GiveUp,
}

/// One step's progress along its chain.
#[derive(Debug)]
pub(crate) struct Policy<'a> {
    limits: Limits,
    /// The provider of each model in the chain.
    providers: Vec<&'a str>,
    /// Providers whose key or account has failed, so that their other models would too.
    failed_providers: Vec<&'a str>,
    position: usize,
    attempts_left: usize,
    /// Waits for the current model to recover.
    waits: u32,
    mismatch_retried: bool,
    truncation_retried: bool,
}

impl<'a> Policy<'a> {
    pub fn new(limits: Limits, providers: Vec<&'a str>) -> Self {
        Self {
            limits,
            providers,
            failed_providers: Vec::new(),
            position: 0,
            attempts_left: limits.attempts.get().into(),
            waits: 0,
            mismatch_retried: false,
            truncation_retried: false,
        }
    }

    /// The index in the chain of the model to ask.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How much of the time `left` the current model may use: all, unless another could follow.
    pub fn share(&self, left: Duration) -> Duration {
        let is_last = self.attempts_left <= 1 || self.later_models().next().is_none();
        if is_last { left } else { left.mul_f64(self.limits.attempt_share) }
    }

    /// `jitter`, from 0 to 1, spreads out the retries of calls that failed together.
    pub fn after(&mut self, failure: &Failure, left: Duration, jitter: f64) -> Next {
        self.attempts_left = self.attempts_left.saturating_sub(1);
        if self.attempts_left == 0 || left.is_zero() {
            return Next::GiveUp;
        }
        let has_fallback = self.later_models().next().is_some();
        let retry = match failure.cause {
            Cause::TooLarge => return Next::GiveUp,
            Cause::Mismatch => return retry_once(&mut self.mismatch_retried),
            Cause::Truncated if failure.may_retry => {
                return retry_once(&mut self.truncation_retried);
            }
            Cause::Unsupported(_) if failure.may_retry => Some(Duration::ZERO),
            Cause::RateLimit => self.wait(2, failure, left, jitter),
            Cause::Overloaded | Cause::Unreachable | Cause::OutOfFiles | Cause::Interrupted => {
                self.wait(if has_fallback { 1 } else { 2 }, failure, left, jitter)
            }
            Cause::ServerError | Cause::ProviderTimeout => self.wait(1, failure, left, jitter),
            Cause::Billing
            | Cause::BadKey
            | Cause::Region
            | Cause::Redirected
            | Cause::QueueFull => {
                self.failed_providers.extend(self.providers.get(self.position));
                None
            }
            Cause::DailyQuota
            | Cause::Hung
            | Cause::UnknownModel
            | Cause::ContextTooLong
            | Cause::Truncated
            | Cause::Unsupported(_)
            | Cause::Refused
            | Cause::Rejected => None,
        };
        retry.map_or_else(|| self.fall_back(), Next::Retry)
    }

    /// The wait before the next of `max_waits` retries, if there is time and an attempt to spare.
    fn wait(
        &mut self,
        max_waits: u32,
        failure: &Failure,
        left: Duration,
        jitter: f64,
    ) -> Option<Duration> {
        let backoff = (self.limits.backoff * (1 << self.waits)).mul_f64(1. - jitter / 4.);
        let wait = failure.delay.unwrap_or(backoff);
        let later_models_need_the_attempts = self.attempts_left <= self.later_models().count();
        let too_long = wait >= self.share(left).mul_f64(LONGEST_WAIT);
        if !failure.may_retry
            || self.waits >= max_waits
            || later_models_need_the_attempts
            || too_long
        {
            return None;
        }
        self.waits += 1;
        Some(wait)
    }

    fn fall_back(&mut self) -> Next {
        let Some(position) = self.later_models().next() else { return Next::GiveUp };
        (self.position, self.waits) = (position, 0);
        Next::FallBack
    }

    fn later_models(&self) -> impl Iterator<Item = usize> {
        let later = self.providers.iter().enumerate().skip(self.position + 1);
        later.filter(|(_, name)| !self.failed_providers.contains(name)).map(|(index, _)| index)
    }
}

fn retry_once(has_retried: &mut bool) -> Next {
    if std::mem::replace(has_retried, true) { Next::GiveUp } else { Next::Retry(Duration::ZERO) }
}
