//! Limits each user's request rate.

use std::{num::NonZeroU32, time::Duration};

use charrette_auth::User;
use governor::{
    Quota, RateLimiter,
    clock::{Clock, DefaultClock},
    middleware::NoOpMiddleware,
    state::{InMemoryState, NotKeyed, keyed::HashMapStateStore},
};

/// A burst may hold this many seconds' worth of requests.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// How often idle users are forgotten.
const SWEEPS: Quota = Quota::per_minute(NonZeroU32::new(12).unwrap()).allow_burst(NonZeroU32::MIN);

type Limiter<Key, Store, C> = RateLimiter<Key, Store, C, NoOpMiddleware<<C as Clock>::Instant>>;

#[derive(Debug)]
pub struct RateLimit<C: Clock = DefaultClock> {
    users: Limiter<User, HashMapStateStore<User>, C>,
    sweeps: Limiter<NotKeyed, InMemoryState, C>,
}

impl<C: Clock + Clone> RateLimit<C> {
    /// A limit of `requests` a second, or none for zero.
    pub fn per_second(requests: u32, clock: C) -> Option<Self> {
        let requests = NonZeroU32::new(requests)?;
        let quota = Quota::per_second(requests).allow_burst(requests.saturating_mul(BURST_SECONDS));
        Some(Self {
            users: RateLimiter::hashmap_with_clock(quota, clock.clone()),
            sweeps: RateLimiter::direct_with_clock(SWEEPS, clock),
        })
    }

    /// Counts a request, or says how long its user has to wait. A refused request is not counted.
    pub fn admit(&self, user: &User) -> Result<(), Duration> {
        if self.sweeps.check().is_ok() {
            self.users.retain_recent();
            self.users.shrink_to_fit();
        }
        self.users
            .check_key(user)
            .map_err(|refusal| refusal.wait_time_from(self.users.clock().now()))
    }
}

#[cfg(test)]
mod tests {
    use governor::clock::FakeRelativeClock;

    use super::*;

    fn user(id: impl ToString) -> User {
        User::new(&id.to_string()).unwrap()
    }

    #[test]
    fn after_a_burst_a_user_waits_for_the_steady_rate_and_others_do_not() {
        let clock = FakeRelativeClock::default();
        let limit = RateLimit::per_second(2, clock.clone()).unwrap();
        let admitted = (0..100).filter(|_| limit.admit(&user("ada")).is_ok()).count();
        assert_eq!(admitted, 20);

        let wait = limit.admit(&user("ada")).unwrap_err();
        assert_eq!(wait, Duration::from_millis(500));
        assert!(limit.admit(&user("bo")).is_ok());
        clock.advance(wait);
        assert!(limit.admit(&user("ada")).is_ok());
        assert!(limit.admit(&user("ada")).is_err());
    }

    #[test]
    fn idle_users_are_forgotten() {
        let clock = FakeRelativeClock::default();
        let limit = RateLimit::per_second(1, clock.clone()).unwrap();
        for second in 0..1000 {
            limit.admit(&user(second)).unwrap();
            assert!(limit.users.len() < 10);
            clock.advance(Duration::from_secs(1));
        }
    }
}
