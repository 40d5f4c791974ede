//! Spring applications: the hosts in their properties, and in those that a config server holds.

pub mod properties;

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::{Evidence, Kind};
use indexmap::IndexMap;

use crate::{
    context::{Context, Result},
    deployment::{Deployment, Setting, Workload},
    files::{File, parent},
    localhost,
    system::Place,
    variables::{self, Syntax},
};
use properties::{Property, relaxed};

const RESOURCES: &str = "src/main/resources";
const BUILD_FILES: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];
/// A property that all applications share acts only in those that have its library: the start of
/// its name, and a word that their build files then have.
const LIBRARIES: [(&str, &[&str]); 5] = [
    ("eureka", &["eureka"]),
    ("springrabbitmq", &["amqp", "rabbit"]),
    ("springkafka", &["kafka"]),
    ("springdatamongodb", &["mongo"]),
    ("securityoauth2", &["oauth2", "security"]),
];

pub struct Application<'a> {
    pub name: String,
    /// The folder of its build file.
    pub folder: &'a str,
    place: Place,
    /// A later one replaces an earlier one.
    properties: Vec<Property>,
}

/// A file's name without its extension, if it may hold properties.
fn stem<'a>(file: File<'a>) -> Option<&'a str> {
    let (stem, extension) = file.name().rsplit_once('.')?;
    matches!(extension, "yml" | "yaml" | "properties").then_some(stem)
}

/// The profile of a file named `NAME` or `NAME-PROFILE`.
fn profile<'a>(file: File<'a>, name: &str) -> Option<&'a str> {
    let rest = stem(file)?.strip_prefix(name)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('-') }
}

pub fn applications<'a>(cx: &mut Context<'a>) -> Result<Vec<Application<'a>>> {
    let mut modules = IndexMap::<_, Vec<_>>::new();
    for file in cx.files.iter() {
        let folder = parent(file.path);
        let module = folder.strip_suffix("/config").unwrap_or(folder).strip_suffix(RESOURCES);
        let profile = profile(file, "application").or(profile(file, "bootstrap"));
        if let (Some(module), Some(profile)) = (module, profile) {
            modules.entry(module.trim_end_matches('/')).or_default().push((profile, file));
        }
    }
    let mut applications = Vec::new();
    for (folder, mut files) in modules {
        files.sort_by_key(|(profile, _)| *profile);
        let mut properties = Vec::new();
        for (profile, file) in &files {
            properties.extend(properties::read(*file, profile, cx)?);
        }
        let named = properties.iter().map(|it| &it.setting).find(|it| {
            relaxed(&it.name) == "springapplicationname" && !it.value.contains(['$', '@'])
        });
        let (name, place) = match (named, files.first()) {
            (Some(it), _) => (it.value.to_string(), it.place.clone()),
            (None, first) => {
                let name = folder.rsplit('/').next().filter(|it| !it.is_empty());
                let path = first.map_or("", |(_, file)| file.path);
                (name.unwrap_or("application").to_owned(), Place::new(path, 1))
            }
        };
        applications.push(Application { name, folder, place, properties });
    }
    add_served_properties(&mut applications, cx)?;
    Ok(applications)
}

/// A config server's folder has a file named after each of its clients, and one for them all.
fn add_served_properties(applications: &mut [Application], cx: &mut Context) -> Result<()> {
    let is_client = |application: &&mut Application| {
        application.properties.iter().any(|Property { setting, .. }| {
            setting.name.starts_with("spring.cloud.config.") && !setting.name.contains(".server.")
                || setting.value.contains("configserver:")
        })
    };
    let clients: Vec<_> = applications.iter_mut().filter(is_client).collect();
    let names: HashSet<_> = clients.iter().map(|it| it.name.clone()).collect();
    let is_served = |file: &File| {
        stem(*file).is_some_and(|stem| names.contains(stem))
            && !parent(file.path).ends_with(RESOURCES)
            && !file.has_top_key("apiVersion")
            && (parent(file.path).contains("config") || file.contains("spring"))
    };
    let Some(first) = cx.files.iter().find(is_served) else { return Ok(()) };
    let folder = parent(first.path);
    let mut served: Vec<_> =
        cx.files.under(folder).filter(|it| parent(it.path) == folder).collect();
    served.sort_by_key(|file| stem(*file));
    for client in clients {
        cx.spend(served.len())?;
        let build = BUILD_FILES.iter().find_map(|name| cx.files.find(client.folder, name));
        cx.spend(build.map_or(0, |it| it.content.len()))?;
        let is_absent =
            |words: &[&str]| build.is_some_and(|it| !words.iter().any(|word| it.contains(word)));
        let absent: Vec<_> = LIBRARIES.iter().filter(|(_, words)| is_absent(words)).collect();
        let has_library = |property: &Property| {
            let name = relaxed(&property.setting.name);
            !absent.iter().any(|(start, _)| name.starts_with(start))
        };
        for name in ["application", &client.name] {
            // `orders-history.yml` is another client's file, and no profile of `orders`.
            let is_meant =
                |file: &&File| stem(**file).is_some_and(|it| it == name || !names.contains(it));
            for &file in served.iter().filter(is_meant) {
                let Some(profile) = profile(file, name) else { continue };
                let properties = properties::read(file, profile, cx)?.into_iter();
                client
                    .properties
                    .extend(properties.filter(|it| name != "application" || has_library(it)));
            }
        }
    }
    Ok(())
}

impl Application<'_> {
    /// Gives the application's properties to a workload that runs it. Its variables win over them.
    pub fn configure(&self, workload: &mut Workload, cx: &mut Context) -> Result<()> {
        cx.spend(self.properties.iter().map(|it| 64 + it.setting.name.len()).sum())?;
        let environment: HashMap<_, _> =
            workload.settings.iter().map(|it| (relaxed(&it.name), it.value.clone())).collect();
        let active = environment.get("springprofilesactive").filter(|it| !it.contains('$'));
        let mut properties = IndexMap::new();
        for Property { setting, profile } in &self.properties {
            cx.spend((1 + profile.len()) * active.map_or(0, |list| list.len()))?;
            let is_active = |list: &str| {
                list.split(',')
                    .any(|it| profile.split([',', '|']).any(|own| own.trim() == it.trim()))
            };
            match active {
                _ if profile.is_empty() => {
                    properties.insert((relaxed(&setting.name), ""), setting.clone())
                }
                Some(list) if is_active(list) => {
                    properties.insert((relaxed(&setting.name), ""), setting.clone())
                }
                // With no profile named, any may be the one that runs.
                None if !profile.contains("test") => {
                    let setting = Setting { evidence: Evidence::Weak, ..setting.clone() };
                    properties.insert((relaxed(&setting.name), &**profile), setting)
                }
                _ => None,
            };
        }
        let find = |name: &str| {
            let name = relaxed(name);
            environment.get(&name).or_else(|| Some(&properties.get(&(name, ""))?.value)).cloned()
        };
        for ((name, _), setting) in &properties {
            if name.starts_with("zuulroutes") || name.starts_with("springcloudgateway") {
                workload.kind = Kind::Gateway;
            }
            if !environment.contains_key(name) {
                // A property may refer to another, which has a default of its own.
                let value = variables::expand(&setting.value, Syntax::Spring, &find, cx)?;
                let value = variables::expand(&value, Syntax::Spring, &find, cx)?.into();
                workload.set(Setting { value, ..setting.clone() }, cx)?;
            }
        }
        workload.technology = "Spring Boot".into();
        Ok(())
    }
}

/// The applications as a system, where no file deploys them. They are then started by hand, and
/// reach each other and the `others` at ports of `localhost`.
pub fn deployment(
    applications: &[Application],
    others: &[Deployment],
    cx: &mut Context,
) -> Result<Deployment> {
    let mut deployment = Deployment::default();
    for application in applications {
        let (name, place) = (application.name.clone(), application.place.clone());
        let mut workload = Workload { name, place, ..Workload::default() };
        application.configure(&mut workload, cx)?;
        let port = workload.settings.iter().find(|it| relaxed(&it.name) == "serverport");
        workload.local_ports.extend(port.and_then(|it| it.value.parse::<u16>().ok()));
        let index = deployment.add(workload, cx)?;
        deployment.add_host(&application.name, "", vec![index]);
    }
    localhost::resolve(&mut deployment, others, |_| true, cx)?;
    Ok(deployment)
}
