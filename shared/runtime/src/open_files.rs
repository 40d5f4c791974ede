//! The process's limit on open files, which every socket counts against.

use std::error::Error;

/// Raises the soft limit as far as the system lets a process. Many shells start at 1,024 or 256.
#[cfg(unix)]
pub fn raise_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// What macOS allows when its hard limit claims that there is none.
    const MACOS_MOST: u64 = 10_240;

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let set = |current| setrlimit(Resource::Nofile, Rlimit { current, maximum });
    if set(maximum).is_err() && current.is_some_and(|current| current < MACOS_MOST) {
        // The process can run with what it has, and `shortage` names the limit if it is reached.
        set(Some(MACOS_MOST)).ok();
    }
}

/// Says which limit was reached and how to raise it, if `error` came of having no file to spare.
#[cfg(unix)]
pub fn shortage(error: &(dyn Error + 'static)) -> Option<String> {
    use rustix::{
        io::Errno,
        process::{Resource, getrlimit},
    };
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.filter_map(|cause| Errno::from_io_error(cause.downcast_ref()?)).find_map(|errno| {
        match errno {
            Errno::MFILE => Some(format!(
                "the server has run out of open files; raise its limit of {} (`ulimit -Hn`)",
                getrlimit(Resource::Nofile).current?
            )),
            Errno::NFILE => Some("the machine has run out of open files".into()),
            _ => None,
        }
    })
}

/// Only Unix has such a limit.
#[cfg(not(unix))]
pub fn raise_limit() {}

/// Only Unix has such a limit.
#[cfg(not(unix))]
pub fn shortage(_: &(dyn Error + 'static)) -> Option<String> {
    None
}
