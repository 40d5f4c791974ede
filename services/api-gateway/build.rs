//! Puts the web app in `$OUT_DIR/site` to be embedded, or a page that says what to install,
//! and a compressed copy in `$OUT_DIR/gzipped`.
//!
//! - `CHARRETTE_WEB_DIST=DIR` embeds a folder that is already built.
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
const SOURCES: [&str; 5] =
    ["web", "proto", "buf.yaml", "shared/diagram/look.json", "shared/diagram/fonts"];
/// Entries of those folders that are output, or that the app's build never reads.
const IGNORED: [&str; 6] =
    ["node_modules", "dist", "generated", "e2e", "test-results", "playwright-report"];
const OLDEST_NODE: [u32; 2] = [20, 19];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> Result<()> {
    println!("cargo::rustc-check-cfg=cfg(web_app)");
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let app = match setting("CHARRETTE_WEB_DIST") {
        Some(folder) => Some(prebuilt(&folder)?),
        None if setting("CHARRETTE_SKIP_WEB").is_some() => None,
        None => build_if_possible(&out)?,
    };
    if app.is_some() {
        println!("cargo::rustc-cfg=web_app");
    }
    let (site, gzipped) = (out.join("site"), out.join("gzipped"));
    remove(&site)?;
    remove(&gzipped)?;
    copy(&app.unwrap_or_else(|| watched("no-web-app".into())), &site)?;
    compress(&site, &gzipped)
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !["", "0", "false"].contains(&value.as_str()))
}

fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// A relative path is taken from the workspace's root.
fn prebuilt(folder: &str) -> Result<PathBuf> {
    let folder = Path::new(WORKSPACE).join(folder);
    ensure!(folder.join("index.html").is_file(), "CHARRETTE_WEB_DIST has no index.html");
    Ok(watched(folder))
}

fn build_if_possible(out: &Path) -> Result<Option<PathBuf>> {
    match check_node().and_then(|()| build(out)) {
        Ok(app) => Ok(Some(app)),
        Err(error) if setting("CHARRETTE_REQUIRE_WEB").is_some() => Err(error),
        Err(error) => {
            println!("cargo::rerun-if-env-changed=PATH");
            let cause = format!("{error:#}").lines().next().unwrap_or_default().to_owned();
            println!("cargo::warning=the web app is left out: {cause}");
            println!("cargo::warning=build with CHARRETTE_REQUIRE_WEB=1 to try again and see why");
            Ok(None)
        }
    }
}

fn check_node() -> Result<()> {
    let wanted = format!("it needs Node.js {}.{} or later", OLDEST_NODE[0], OLDEST_NODE[1]);
    let version = run(Command::new("node").arg("--version")).context(wanted.clone())?;
    let version = version.trim().trim_start_matches('v');
    let parts = version.split('.').map_while(|part| part.parse::<u32>().ok());
    ensure!(parts.ge(OLDEST_NODE), "{wanted}, and found {version}");
    Ok(())
}

/// Builds in a copy, so that the source tree stays clean and may be read-only.
fn build(out: &Path) -> Result<PathBuf> {
    let (workspace, dist) = (out.join("workspace"), out.join("dist"));
    for source in SOURCES {
        mirror(&Path::new(WORKSPACE).join(source), &workspace.join(source))?;
    }

    let web = workspace.join("web");
    let lock = fs::read(web.join("package-lock.json")).context("web/ has no lock file")?;
    let installed = web.join("node_modules/.installed-from");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        let install = ["ci", "--omit=dev", "--no-audit", "--no-fund"];
        run(Command::new(NPM).args(install).current_dir(&web)).context("`npm ci` failed")?;
        fs::write(installed, lock)?;
    }
    run(Command::new(NPM).args(["run", "build", "--", "--outDir"]).arg(&dist).current_dir(&web))
        .context("`npm run build` failed")?;
    Ok(dist)
}

/// Makes `target` a fresh copy of `source`, but keeps the packages that are installed in it.
fn mirror(source: &Path, target: &Path) -> Result<()> {
    if !source.is_dir() {
        fs::create_dir_all(target.parent().context("a file has a folder")?)?;
        return copy(&watched(source.into()), target);
    }
    fs::create_dir_all(target)?;
    for stale in entries(target)? {
        remove(&stale.path())?;
    }
    entries(source)?
        .into_iter()
        .try_for_each(|entry| copy(&watched(entry.path()), &target.join(entry.file_name())))
}

fn entries(folder: &Path) -> Result<Vec<fs::DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| IGNORED.iter().all(|ignored| entry.file_name() != *ignored));
    Ok(entries)
}

fn copy(source: &Path, target: &Path) -> Result<()> {
    if source.is_dir() {
        fs::create_dir_all(target)?;
        return fs::read_dir(source)?.try_for_each(|entry| {
            let entry = entry?;
            copy(&entry.path(), &target.join(entry.file_name()))
        });
    }
    let contents = fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
    Ok(fs::write(target, contents)?)
}

/// Leaves out the files that would shrink by less than a tenth, such as WOFF fonts.
fn compress(source: &Path, target: &Path) -> Result<()> {
    if source.is_dir() {
        fs::create_dir_all(target)?;
        return entries(source)?
            .into_iter()
            .try_for_each(|entry| compress(&entry.path(), &target.join(entry.file_name())));
    }
    let plain = fs::read(source)?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&plain)?;
    let gzipped = encoder.finish()?;
    if gzipped.len() < plain.len() * 9 / 10 {
        fs::write(target, gzipped)?;
    }
    Ok(())
}

fn remove(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => Ok(fs::remove_dir_all(path)?),
        Ok(_) => Ok(fs::remove_file(path)?),
        Err(_) => Ok(()),
    }
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let [said, complained] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{}\n{said}{complained}", output.status);
    Ok(said.into_owned())
}
