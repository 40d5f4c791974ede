//! The threads that a server runs on.

use tokio::runtime::Builder;

use crate::open_files;

/// How many tasks a busy thread runs before it checks for wake-ups from other threads. It is low
/// because SQLite's one writer is idle until its last result has been picked up.
const TASKS_BETWEEN_WAKE_UPS: u32 = 3;

/// How many threads serve requests.
///
/// A request is a few short bursts of work between waits, so handing it from thread to thread
/// costs more than sharing it saves, until one thread is busy most of the time.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Serving")]
pub struct Threads {
    /// How many threads serve requests; layout, files and SQLite have threads of their own
    #[arg(long, env = "CHARRETTE_THREADS", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Threads {
    /// For a command that may block its own thread on the terminal while the suite serves it.
    pub const BESIDE_TERMINAL: Self = Self { threads: 2 };

    /// Runs `work` to its end with all the open files it may have, and abandons what it left running.
    pub fn block_on<T>(self, work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
        open_files::raise_limit();
        let mut builder = match self.threads {
            1 => Builder::new_current_thread(),
            _ => Builder::new_multi_thread(),
        };
        builder.worker_threads(self.threads.into()).global_queue_interval(TASKS_BETWEEN_WAKE_UPS);
        let runtime = builder.enable_all().build()?;
        let result = runtime.block_on(work);
        // A thread that is blocked on standard input, or still in a layout, must not hold the exit.
        runtime.shutdown_background();
        result
    }
}
