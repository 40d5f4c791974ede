//! Puts the web app in `$OUT_DIR/site` to be embedded, or a page that says what to install,
//! and a compressed copy in `$OUT_DIR/gzipped`.
//!
//! - `CHARRETTE_WEB_DIST=DIR` embeds a built folder; a relative one starts at the workspace's root.
//! - `CHARRETTE_SKIP_WEB=1` leaves the app out.
//! - `CHARRETTE_REQUIRE_WEB=1` fails the build if the app cannot be built.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

const WORKSPACE: &str = "../..";
/// What the app is built from, in the workspace.
const SOURCES: [&str; 8] = [
    "web",
    "proto",
    "buf.yaml",
    "shared/catalogue/data",
    "shared/catalogue/icons",
    "shared/diagram/look.json",
    "shared/diagram/fonts",
    "shared/scan/wanted.json",
];
/// Entries of those folders that are output, or that the app's build never reads.
const IGNORED: [&str; 6] =
    ["node_modules", "dist", "generated", "e2e", "test-results", "playwright-report"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    println!("cargo::rustc-check-cfg=cfg(web_app)");
    let folder = match web_app(&out)? {
        Some(app) => {
            println!("cargo::rustc-cfg=web_app");
            app
        }
        None => watched("no-web-app".into()),
    };
    let (site, gzipped) = (out.join("site"), out.join("gzipped"));
    for target in [&site, &gzipped] {
        remove(target)?;
        copy(&folder, target)?;
    }
    compress(&gzipped)
}

/// The folder that holds the built app, if this build is to have one.
fn web_app(out: &Path) -> Result<Option<PathBuf>> {
    if let Some(folder) = setting("CHARRETTE_WEB_DIST") {
        let folder = Path::new(WORKSPACE).join(folder);
        ensure!(folder.join("index.html").is_file(), "CHARRETTE_WEB_DIST has no index.html");
        return Ok(Some(watched(folder)));
    }
    if setting("CHARRETTE_SKIP_WEB").is_some() {
        return Ok(None);
    }
    match build(out).context("it needs npm, with Node.js 20.19 or later") {
        Ok(app) => Ok(Some(app)),
        Err(error) if setting("CHARRETTE_REQUIRE_WEB").is_some() => Err(error),
        Err(error) => {
            let cause = format!("{error:#}");
            let cause = cause.lines().next().unwrap_or_default();
            println!("cargo::rerun-if-env-changed=PATH");
            println!("cargo::warning=the web app is left out: {cause}");
            println!("cargo::warning=build with CHARRETTE_REQUIRE_WEB=1 to try again and see why");
            Ok(None)
        }
    }
}

/// Builds in a copy, so that the source tree stays clean and may be read-only.
fn build(out: &Path) -> Result<PathBuf> {
    let workspace = out.join("workspace");
    for source in SOURCES {
        mirror(&Path::new(WORKSPACE).join(source), &workspace.join(source))?;
    }

    let web = workspace.join("web");
    let lock = fs::read(web.join("package-lock.json")).context("web/ has no lock file")?;
    let installed_lock = web.join("node_modules/.installed-from");
    if !fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        npm(&web, &["ci", "--omit=dev", "--no-audit", "--no-fund"])?;
        fs::write(installed_lock, lock)?;
    }
    let dist = out.join("dist");
    npm(&web, &["run", "build", "--", "--outDir", &dist.to_string_lossy()])?;
    Ok(dist)
}

fn npm(folder: &Path, args: &[&str]) -> Result<()> {
    let output = Command::new(NPM).args(args).current_dir(folder).output();
    let output = output.context("cannot run npm")?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`npm {}` failed\n{stdout}{stderr}", args.join(" "));
    Ok(())
}

/// Makes `target` a fresh copy of `source`, but keeps the packages that are installed in it.
fn mirror(source: &Path, target: &Path) -> Result<()> {
    if !source.is_dir() {
        fs::create_dir_all(target.parent().context("a file has a folder")?)?;
        return copy(&watched(source.into()), target);
    }
    fs::create_dir_all(target)?;
    for stale in unignored_entries(target)? {
        remove(&stale.path())?;
    }
    for entry in unignored_entries(source)? {
        copy(&watched(entry.path()), &target.join(entry.file_name()))?;
    }
    Ok(())
}

fn unignored_entries(folder: &Path) -> Result<Vec<fs::DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| IGNORED.iter().all(|ignored| entry.file_name() != *ignored));
    Ok(entries)
}

/// Copies a file or a folder.
fn copy(source: &Path, target: &Path) -> Result<()> {
    if source.is_dir() {
        fs::create_dir_all(target)?;
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            copy(&source.join(&name), &target.join(&name))?;
        }
        return Ok(());
    }
    // `fs::copy` would carry a read-only source's permissions over, and fail the next time.
    let contents = fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
    Ok(fs::write(target, contents)?)
}

/// Gzips every file under `path` in place, and removes those that shrink by less than a tenth,
/// such as WOFF fonts.
fn compress(path: &Path) -> Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.collect::<Result<Vec<_>, _>>()?;
        return entries.iter().try_for_each(|entry| compress(&entry.path()));
    }
    let plain = fs::read(path)?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&plain)?;
    let gzipped = encoder.finish()?;
    if gzipped.len() < plain.len() * 9 / 10 { Ok(fs::write(path, gzipped)?) } else { remove(path) }
}

fn remove(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => Ok(fs::remove_dir_all(path)?),
        Ok(_) => Ok(fs::remove_file(path)?),
        Err(_) => Ok(()),
    }
}

/// A variable's value. Empty, `0` and `false` count as unset.
fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !["", "0", "false"].contains(&value.as_str()))
}

/// Has cargo run this script again when `path` changes.
fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}
