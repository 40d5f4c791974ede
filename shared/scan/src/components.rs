//! One component for each workload, however many deployments have it.

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::Kind;

use crate::{
    classify::classify,
    context::{Context, Result},
    deployment::{Deployment, Workload},
    names,
    system::Component,
};

/// Namespaces that differ only in these hold copies of one system.
const ENVIRONMENTS: [&str; 10] = [
    "dev",
    "development",
    "test",
    "qa",
    "uat",
    "stage",
    "staging",
    "preprod",
    "prod",
    "production",
];
/// With fewer workloads, a common first word may be chance.
const MIN_SHARING_PREFIX: usize = 3;

/// The components, and for each deployment the component of each of its workloads.
pub fn unify(
    deployments: &[Deployment],
    cx: &mut Context,
) -> Result<(Vec<Component>, Vec<Vec<usize>>)> {
    let mut all = Components::default();
    let ids = deployments.iter().map(|it| all.add(it, cx)).collect::<Result<_>>()?;
    Ok((all.finish(), ids))
}

struct Entry<'a> {
    component: Component,
    /// The workload that first described it.
    first: &'a Workload,
    project: Option<&'a str>,
    namespace: &'a str,
}

#[derive(Default)]
struct Components<'a> {
    entries: Vec<Entry<'a>>,
    by_name: HashMap<String, Vec<usize>>,
    /// By the loose spellings of their names and hosts.
    by_alias: HashMap<String, Vec<usize>>,
}

impl<'a> Components<'a> {
    fn add(&mut self, deployment: &'a Deployment, cx: &mut Context) -> Result<Vec<usize>> {
        let unrelated = self.unrelated_projects(deployment, cx)?;
        let aliases = aliases(deployment);
        let is_related = |entry: &Entry, workload: &Workload| {
            entry.project.is_none_or(|it| !unrelated.contains(it))
                || has_same_build(entry.first, workload)
        };

        // Exact names go first, so that a loose match cannot take another workload's component.
        let (mut ids, mut taken) = (Vec::new(), HashSet::new());
        for workload in &deployment.workloads {
            let named = self.find(&self.by_name, &workload.name, cx)?;
            let id = named.iter().copied().find(|&id| {
                is_related(&self.entries[id], workload) && may_be_same(&self.entries[id], workload)
            });
            ids.push(id.filter(|&id| taken.insert(id)));
        }
        let earlier = self.entries.len();
        let mut result = Vec::new();
        for ((workload, aliases), mut id) in deployment.workloads.iter().zip(aliases).zip(ids) {
            for alias in &aliases {
                let fits = |&id: &usize| {
                    let entry = &self.entries[id];
                    id < earlier
                        && !taken.contains(&id)
                        && is_related(entry, workload)
                        && may_be_same(entry, workload)
                };
                id = id.or(self.find(&self.by_alias, alias, cx)?.iter().copied().find(fits));
            }
            // Loose manifests may hold a workload twice, in the folders of two environments.
            let is_repeat = |&id: &usize| {
                let entry = &self.entries[id];
                (id >= earlier || taken.contains(&id)) && may_be_same(entry, workload)
            };
            id = id.or(self
                .find(&self.by_name, &workload.name, cx)?
                .iter()
                .copied()
                .find(is_repeat));
            if workload.is_anonymous && id.is_none() {
                cx.spend(earlier)?;
                let mut same = (0..earlier)
                    .filter(|&id| self.entries[id].component.technology == workload.technology);
                id = same.next().filter(|_| same.next().is_none());
            }
            let id = match id {
                Some(id) => self.describe_further(id, workload),
                None => self.insert(workload, deployment, aliases),
            };
            taken.insert(id);
            result.push(id);
        }
        Ok(result)
    }

    fn find<'b>(
        &self,
        index: &'b HashMap<String, Vec<usize>>,
        name: &str,
        cx: &mut Context,
    ) -> Result<&'b [usize]> {
        let ids = index.get(name).map_or(&[][..], Vec::as_slice);
        cx.spend(16 * ids.len())?;
        Ok(ids)
    }

    /// The Compose projects in other folders that share names with this one only by chance, as
    /// two with a `web` and a `db` do.
    fn unrelated_projects(
        &self,
        deployment: &Deployment,
        cx: &mut Context,
    ) -> Result<HashSet<&'a str>> {
        let Some(own) = &deployment.project else { return Ok(HashSet::new()) };
        cx.spend(self.entries.len())?;
        let mut shared: HashMap<_, _> = self
            .entries
            .iter()
            .filter_map(|it| Some((it.project.filter(|it| it != own)?, (0, false))))
            .collect();
        for workload in &deployment.workloads {
            for &id in self.find(&self.by_name, &workload.name, cx)? {
                let Entry { first, project, .. } = &self.entries[id];
                if let Some((count, conflicts)) = project.and_then(|it| shared.get_mut(it)) {
                    *count += 1;
                    *conflicts |= match (&first.build, &workload.build) {
                        (Some(_), Some(_)) => !has_same_build(first, workload),
                        (None, None) => {
                            names::of_image(&first.image) != names::of_image(&workload.image)
                        }
                        _ => false,
                    };
                }
            }
        }
        shared.retain(|_, (count, conflicts)| {
            2 * *count <= deployment.workloads.len()
                || *conflicts && *count < 2 * MIN_SHARING_PREFIX
        });
        Ok(shared.into_keys().collect())
    }

    fn insert(
        &mut self,
        workload: &'a Workload,
        deployment: &'a Deployment,
        aliases: Vec<String>,
    ) -> usize {
        let id = self.entries.len();
        let class = classify(workload);
        let component = Component {
            name: workload.name.clone(),
            kind: class.kind,
            technology: class.technology,
            image: class.image,
            responsibility: workload.responsibility.clone(),
            replicas: workload.replicas,
            place: workload.place.clone(),
            ..Component::default()
        };
        let project = deployment.project.as_deref();
        self.entries.push(Entry {
            component,
            first: workload,
            project,
            namespace: &workload.namespace,
        });
        self.by_name.entry(workload.name.clone()).or_default().push(id);
        aliases.into_iter().for_each(|alias| self.by_alias.entry(alias).or_default().push(id));
        id
    }

    fn describe_further(&mut self, id: usize, workload: &'a Workload) -> usize {
        let Entry { component, first, namespace, .. } = &mut self.entries[id];
        // What only one overlay adds is not true of the component.
        if first.place == workload.place
            && first.name != workload.name
            && !first.base_name.is_empty()
        {
            component.name.clone_from(&first.base_name);
        }
        if first.namespace != workload.namespace && !workload.namespace.is_empty() {
            *namespace = if first.namespace.is_empty() { &workload.namespace } else { "" };
        }
        component.replicas = component.replicas.or(workload.replicas);
        if component.technology.is_empty() {
            let class = classify(workload);
            (component.technology, component.image) = (class.technology, class.image);
            if component.kind == Kind::Service {
                component.kind = class.kind;
            }
        }
        id
    }

    /// Gives each component its key, and its group where there are several.
    fn finish(self) -> Vec<Component> {
        let mut uses = HashMap::<_, usize>::new();
        self.entries.iter().for_each(|it| *uses.entry(it.component.name.clone()).or_default() += 1);
        let clashes = |entry: &Entry| uses.get(&entry.component.name).is_some_and(|uses| *uses > 1);
        let projects_clash = self.entries.iter().any(|it| it.project.is_some() && clashes(it));
        let scope =
            |entry: &Entry<'a>| entry.project.filter(|_| projects_clash).unwrap_or(entry.namespace);
        let scopes: HashSet<_> =
            self.entries.iter().map(scope).filter(|it| !it.is_empty()).collect();

        let mut keys = HashMap::<_, usize>::new();
        let finish = |entry: Entry<'a>| {
            let (scope, name) = (scope(&entry), &entry.component.name);
            let mut key = if clashes(&entry) && !scope.is_empty() {
                format!("{scope}/{name}")
            } else {
                name.clone()
            };
            let repeats = keys.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *repeats > 1 {
                key = format!("{key} #{repeats}");
            }
            let group = if scopes.len() > 1 { scope.to_owned() } else { String::new() };
            Component { key, group, ..entry.component }
        };
        self.entries.into_iter().map(finish).collect()
    }
}

fn has_same_build(one: &Workload, other: &Workload) -> bool {
    one.build
        .as_ref()
        .zip(other.build.as_ref())
        .is_some_and(|(one, other)| one.folder == other.folder)
}

/// Namespaces keep workloads of one name apart, unless they are one system's environments.
fn may_be_same(entry: &Entry, workload: &Workload) -> bool {
    let (one, other) = (&entry.first.namespace, &workload.namespace);
    let stem = |namespace: &str| {
        let mut words = names::words(namespace);
        words.retain(|word| !ENVIRONMENTS.contains(&word.as_str()));
        words
    };
    one == other
        || one.is_empty()
        || other.is_empty()
        || entry.first.place == workload.place
        || entry.first.place.file != workload.place.file && stem(one) == stem(other)
}

/// For each workload, the loose spellings by which another deployment may know it.
fn aliases(deployment: &Deployment) -> Vec<Vec<String>> {
    // A Helm release or a product gives its name to every workload.
    let mut first_words = HashMap::<_, usize>::new();
    for (first, _) in deployment.workloads.iter().filter_map(|it| it.name.split_once('-')) {
        *first_words.entry(first).or_default() += 1;
    }
    let is_common = |word: &str| {
        first_words.get(word).is_some_and(|&count| {
            count >= MIN_SHARING_PREFIX && 2 * count > deployment.workloads.len()
        })
    };
    let of_workload = |workload: &Workload| {
        let short = workload.name.split_once('-').filter(|(first, _)| is_common(first));
        [&*workload.name, &workload.base_name, short.map_or("", |(_, rest)| rest)]
            .map(names::loose)
            .to_vec()
    };
    let mut aliases: Vec<_> = deployment.workloads.iter().map(of_workload).collect();
    for host in &deployment.hosts {
        host.workloads
            .iter()
            .take(1)
            .for_each(|&index| aliases[index].push(names::loose(&host.name)));
    }
    for list in &mut aliases {
        let mut seen = HashSet::new();
        list.retain(|alias| !alias.is_empty() && seen.insert(alias.clone()));
    }
    aliases
}
