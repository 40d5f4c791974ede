//! What a workload's source folder adds: its Dockerfile, and its Spring, .NET or nginx configuration.

use std::collections::HashMap;

use charrette_proto::diagram::v1::Evidence;

use crate::{
    config,
    context::{Context, Result},
    deployment::{Build, Deployment, Setting, Workload},
    dockerfile::Dockerfile,
    dotnet,
    files::{File, join, parent},
    names,
    spring::Application,
    system::Place,
    variables::Variables,
};

/// Returns whether any workload runs one of the Spring applications.
pub fn add(
    deployments: &mut [Deployment],
    applications: &[Application],
    cx: &mut Context,
) -> Result<bool> {
    let mut runs_one = false;
    let last = |folder: &str| names::loose(folder.rsplit('/').next().unwrap_or_default());
    let dockerfiles = cx.files.iter().filter(|file| file.name() == "Dockerfile");
    let dockerfiles = unique(dockerfiles.map(|file| (last(parent(file.path)), file.path)));
    let by_folder: HashMap<_, _> = applications.iter().map(|it| (it.folder, it)).collect();
    let names = applications
        .iter()
        .flat_map(|it| [names::loose(&it.name), last(it.folder)].map(|name| (name, it.folder)));
    let by_name = unique(names);

    for workload in deployments.iter_mut().flat_map(|it| &mut it.workloads) {
        let names = [&workload.name, &workload.base_name, names::of_image(&workload.image)]
            .map(names::loose);
        let named = |index: &HashMap<String, Option<&str>>| {
            names.iter().find_map(|name| *index.get(name)?).map(str::to_owned)
        };
        // With no `build`, a folder of the same name is taken for the source of an unknown image.
        let is_own =
            !workload.image.is_empty() && charrette_catalogue::image(&workload.image).is_none();
        let guessed = named(&dockerfiles).filter(|_| is_own);
        let guessed = guessed.map(|it| Build { folder: parent(&it).to_owned(), dockerfile: it });
        let build = workload.build.clone().or(guessed);
        if let Some(build) = &build {
            add_build(build, workload, cx)?;
            dotnet::configure(parent(&build.dockerfile), workload, cx)?;
        }
        let built = build.iter().flat_map(|it| [parent(&it.dockerfile), &it.folder]);
        let by_name = named(&by_name).filter(|_| is_own || build.is_some());
        if let Some(application) = built.chain(by_name.as_deref()).find_map(|it| by_folder.get(it))
        {
            application.configure(workload, cx)?;
            runs_one = true;
        }
    }
    Ok(runs_one)
}

/// Paths by name. A name that two paths have leads to neither.
fn unique<'a>(paths: impl Iterator<Item = (String, &'a str)>) -> HashMap<String, Option<&'a str>> {
    let mut index = HashMap::new();
    for (name, path) in paths.filter(|(name, _)| !name.is_empty()) {
        index
            .entry(name)
            .and_modify(|it: &mut Option<_>| *it = it.filter(|it| *it == path))
            .or_insert(Some(path));
    }
    index
}

fn add_build(build: &Build, workload: &mut Workload, cx: &mut Context) -> Result<()> {
    let files = cx.files;
    let Some(file) = files.get(&build.dockerfile) else { return Ok(()) };
    let Dockerfile { base_image, defaults, copied } = Dockerfile::read(file, cx)?;
    let mut environment: Variables = workload.settings.iter().cloned().collect();
    for default in defaults.iter() {
        if environment.get(&default.name).is_none() {
            environment.insert(default.clone(), cx)?;
            workload.set(Setting { evidence: Evidence::Weak, ..default.clone() }, cx)?;
        }
    }
    // What is copied onto a ready-made server is its configuration. Onto a language, it is code.
    if charrette_catalogue::image(&base_image).is_some_and(|it| it.kind.id != "service") {
        for path in copied.iter().map(|path| join(&build.folder, path)) {
            let is_named =
                |file: &File| file.name().contains("conf") || file.path.contains("nginx");
            for file in files.get(&path).into_iter().chain(files.under(&path)) {
                cx.spend(8)?;
                if file.path == path || is_named(&file) {
                    let (text, start) = (cx.text(file)?, Place::new(file.path, 0));
                    config::add(file.name(), &text, &start, &environment, workload, cx)?;
                }
            }
        }
    }
    workload.base_image = base_image;
    Ok(())
}
