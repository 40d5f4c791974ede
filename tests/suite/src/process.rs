//! A server process that a test started and that ends with it.

use std::{
    fs,
    process::{Child, Command, ExitStatus},
    thread,
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use crate::eventually;

const LINES_SHOWN_ON_FAILURE: usize = 40;

/// A child process, killed when dropped.
#[derive(Debug)]
pub struct Process {
    command: Command,
    child: Child,
    log: NamedTempFile,
}

impl Process {
    /// Starts `command`, keeping what it prints.
    pub fn spawn(mut command: Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let output = || fs::File::options().append(true).open(log.path()).unwrap();
        let child = command.stdout(output()).stderr(output()).spawn().expect("the binary starts");
        Self { command, child, log }
    }

    /// The process's id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// All that it has printed, over all its restarts.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Ends it as `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    /// Sends SIGTERM, and waits for it to drain and exit.
    pub async fn terminate(&mut self) -> ExitStatus {
        self.signal(Signal::TERM);
        self.exit().await
    }

    /// Waits for it to exit.
    pub async fn exit(&mut self) -> ExitStatus {
        eventually("a process to exit", || std::future::ready(self.child.try_wait().unwrap())).await
    }

    /// Freezes it, as a long pause of its machine would.
    pub fn pause(&mut self) {
        self.signal(Signal::STOP);
    }

    /// Lets it run again.
    pub fn resume(&mut self) {
        self.signal(Signal::CONT);
    }

    /// Kills it if it still runs, and starts the same command again.
    pub fn restart(&mut self) {
        self.kill();
        self.child = self.command.spawn().expect("the binary starts again");
    }

    /// Fails the test if it has exited.
    pub fn assert_running(&mut self) {
        let status = self.child.try_wait().unwrap();
        assert!(status.is_none(), "{:?} exited: {status:?}", self.command.get_program());
    }

    /// Sends it a signal.
    pub fn signal(&mut self, signal: Signal) {
        // Once it has been waited for, its id may be another process's.
        self.assert_running();
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            let last = &lines[lines.len().saturating_sub(LINES_SHOWN_ON_FAILURE)..];
            eprintln!("--- log of {:?}\n{}", self.command.get_program(), last.join("\n"));
        }
    }
}
