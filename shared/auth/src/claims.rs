//! Who a token says that its holder is.

use serde_json::{Map, Value};

use crate::{AuthError, User};

/// The longest name or address that is kept. RFC 5321 allows an address no more.
pub const MAX_PROFILE_CHARS: usize = 254;

pub type Claims = Map<String, Value>;

/// Which claims of a JWT identify and describe its user.
#[derive(Clone, Debug, clap::Args)]
pub struct ClaimNames {
    /// The claim that is a user's id. Rooms belong to ids, so choose one that nobody can change
    #[arg(long, env = "CHARRETTE_JWT_USER_CLAIM", value_name = "CLAIM", default_value = "sub")]
    pub jwt_user_claim: String,

    /// The claim that is a user's name
    #[arg(long, env = "CHARRETTE_JWT_NAME_CLAIM", value_name = "CLAIM", default_value = "name")]
    pub jwt_name_claim: String,

    /// The claim that is a user's email address, by which they can be invited
    #[arg(long, env = "CHARRETTE_JWT_EMAIL_CLAIM", value_name = "CLAIM", default_value = "email")]
    pub jwt_email_claim: String,
}

impl Default for ClaimNames {
    fn default() -> Self {
        Self {
            jwt_user_claim: "sub".into(),
            jwt_name_claim: "name".into(),
            jwt_email_claim: "email".into(),
        }
    }
}

/// What a user is called. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Profile {
    /// Their name, on one line.
    pub name: String,
    /// Their address, as [`email_address`] gives it.
    pub email: String,
}

impl ClaimNames {
    pub(crate) fn read(&self, claims: &Claims) -> Result<(User, Profile), AuthError> {
        let text = |claim: &str| claims.get(claim).and_then(Value::as_str);
        // Some providers write the flag as text.
        let is_unverified = claims
            .get("email_verified")
            .is_some_and(|verified| *verified == false || *verified == "false");

        let id = text(&self.jwt_user_claim)
            .ok_or(AuthError::Invalid("it lacks the claim that identifies the user"))?;
        if is_unverified && self.jwt_user_claim == self.jwt_email_claim {
            return Err(AuthError::Invalid("its email address has not been verified"));
        }
        let email = text(&self.jwt_email_claim).unwrap_or(id);
        let profile = Profile {
            name: one_line(text(&self.jwt_name_claim).unwrap_or_default()),
            email: email_address(email).filter(|_| !is_unverified).unwrap_or_default(),
        };
        Ok((User::new(id)?, profile))
    }

    pub(crate) fn write(&self, user: &User, Profile { name, email }: &Profile) -> Claims {
        let claims = [
            (self.jwt_name_claim.as_str(), name.as_str()),
            (&self.jwt_email_claim, email),
            ("sub", user.as_str()),
            (&self.jwt_user_claim, user.as_str()),
        ];
        let given = claims.into_iter().filter(|(_, value)| !value.is_empty());
        given.map(|(claim, value)| (claim.to_owned(), value.into())).collect()
    }
}

/// `text` in lower case, if it has the form of an email address.
pub fn email_address(text: &str) -> Option<String> {
    let address = text.trim().to_lowercase();
    let (mailbox, domain) = address.split_once('@')?;
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part
                .contains(|it: char| it.is_whitespace() || it.is_control() || "@<>,;".contains(it))
    };
    (is_plain(mailbox) && is_plain(domain) && address.len() <= MAX_PROFILE_CHARS).then_some(address)
}

fn one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(MAX_PROFILE_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(names: &ClaimNames, claims: Value) -> Result<[String; 3], AuthError> {
        let (user, Profile { name, email }) =
            names.read(&serde_json::from_value(claims).unwrap())?;
        Ok([user.to_string(), name, email])
    }

    #[test]
    fn a_profile_is_tidied_and_has_only_an_address_that_may_be_trusted() {
        for (claims, expected) in [
            (
                json!({"sub": "7", "name": " Zoë\n Adler ", "email": "Zoe@Shop.test"}),
                ["7", "Zoë Adler", "zoe@shop.test"],
            ),
            (json!({"sub": "Zoe@shop.test"}), ["Zoe@shop.test", "", "zoe@shop.test"]),
            (json!({"sub": "7", "email": "zoe@shop.test", "email_verified": false}), ["7", "", ""]),
            (json!({"sub": "7", "email": "a@shop.test", "email_verified": "false"}), ["7", "", ""]),
            (json!({"sub": "7", "name": ["Zoë"], "email": "Zoë <zoe@shop.test>"}), ["7", "", ""]),
        ] {
            assert_eq!(read(&ClaimNames::default(), claims).unwrap(), expected);
        }
    }

    #[test]
    fn an_unverified_address_identifies_nobody() {
        let names = ClaimNames { jwt_user_claim: "email".into(), ..ClaimNames::default() };
        let claims =
            |verified| json!({"sub": "7", "email": "a@b.test", "email_verified": verified});
        assert_eq!(read(&names, claims(true)).unwrap()[0], "a@b.test");
        assert!(read(&names, claims(false)).is_err());
        assert!(read(&names, json!({"sub": "7"})).is_err());
    }
}
