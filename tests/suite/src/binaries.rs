//! Finds the product's binaries. Cargo builds another package's only when asked.

use std::{
    env,
    path::PathBuf,
    process::{Command, Stdio},
    sync::LazyLock,
};

use serde_json::Value;

/// Cargo sets these for a test. Build scripts watch them, so passing them on would rebuild all.
const OF_THIS_PACKAGE: [&str; 4] = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_", "OUT_DIR"];

/// The path of an up-to-date binary, such as `charrette` or `charrette-session`.
pub fn binary(name: &str) -> PathBuf {
    static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(build);
    let found = BUILT.iter().find(|path| path.file_stem().is_some_and(|stem| stem == name));
    found.expect("a binary of the workspace").clone()
}

/// A command for a binary that sees none of this machine's keys, proxies or settings.
pub fn command(name: &str) -> Command {
    let mut command = Command::new(binary(name));
    command.env_clear().stdin(Stdio::null());
    command
}

fn build() -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--workspace", "--message-format=json-render-diagnostics", "--bins"]);
    cargo.args(["--profile", &own_profile()]);
    for (variable, _) in env::vars_os() {
        if OF_THIS_PACKAGE.iter().any(|prefix| variable.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(variable);
        }
    }

    let output = cargo.output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    messages.filter_map(|message| message.ok()?["executable"].as_str().map(Into::into)).collect()
}

/// The profile of the running test or benchmark, which Cargo names its folder after.
fn own_profile() -> String {
    let program = env::current_exe().expect("the program has a path");
    let folder = program.ancestors().skip(1).find(|folder| !folder.ends_with("deps"));
    match folder.and_then(|folder| folder.file_name()?.to_str()).expect("a profile's folder") {
        "debug" => "dev".into(),
        profile => profile.into(),
    }
}
