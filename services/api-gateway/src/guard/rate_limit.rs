//! Limits each user's request rate, by the generic cell rate algorithm.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use charrette_auth::User;
use parking_lot::Mutex;

/// A user may run this far ahead of the steady rate.
const BURST: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct RateLimit {
    /// The time that one request uses up.
    cost: Duration,
    /// When each user's requests so far will have been paid for.
    paid_until: Mutex<HashMap<User, Instant>>,
}

impl RateLimit {
    /// A limit of `requests` a second, or none for zero.
    pub fn per_second(requests: u32) -> Option<Self> {
        let cost = Duration::from_secs(1).checked_div(requests)?;
        Some(Self { cost, paid_until: Mutex::default() })
    }

    /// Counts a request, or says how long its user has to wait. A refused request is free.
    pub fn admit(&self, user: &User, now: Instant) -> Result<(), Duration> {
        let mut users = self.paid_until.lock();
        // Forgetting idle users only when the table would grow keeps the cost constant on average.
        if users.len() == users.capacity() {
            users.retain(|_, paid_until| *paid_until > now);
            let active = users.len();
            users.reserve(active);
        }
        let paid_until = users.entry(user.clone()).or_insert(now);
        let owed = paid_until.saturating_duration_since(now) + self.cost;
        if owed > BURST {
            return Err(owed - BURST);
        }
        *paid_until = now + owed;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn user(id: impl ToString) -> User {
        User::new(&id.to_string()).unwrap()
    }

    #[test]
    fn after_a_burst_a_user_waits_for_the_steady_rate_and_others_do_not() {
        let (limit, now) = (RateLimit::per_second(2).unwrap(), Instant::now());
        let admitted = (0..100).filter(|_| limit.admit(&user("ada"), now).is_ok()).count();
        assert_eq!(admitted, 20);

        let wait = limit.admit(&user("ada"), now).unwrap_err();
        assert_eq!(wait, Duration::from_millis(500));
        assert!(limit.admit(&user("bo"), now).is_ok());
        assert!(limit.admit(&user("ada"), now + wait).is_ok());
        assert!(limit.admit(&user("ada"), now + wait).is_err());
    }

    #[test]
    fn idle_users_are_forgotten() {
        let (limit, start) = (RateLimit::per_second(1).unwrap(), Instant::now());
        for second in 0..1000 {
            limit.admit(&user(second), start + Duration::from_secs(second)).unwrap();
        }
        assert!(limit.paid_until.lock().len() < 10);
    }
}
