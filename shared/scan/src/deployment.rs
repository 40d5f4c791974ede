//! What a reader finds, before hosts are resolved and repeats are merged.

use std::rc::Rc;

use charrette_diagram::{limits::MAX_REPLICAS, quote};
use charrette_proto::diagram::v1::{Evidence, Kind};

use crate::{
    context::{Context, ITEM_BYTES, Result, TooLarge},
    names::without_credentials,
    system::Place,
};

/// Names are compared and copied often. A room refuses a far shorter one, and says more.
const MAX_NAME_BYTES: usize = 4_096;

/// One way to run a system: a Compose project, a Kustomization, a set of manifests or of traces.
#[derive(Default)]
pub struct Deployment {
    pub title: String,
    /// The folder of a Compose project, whose names mean nothing outside it.
    pub project: Option<String>,
    pub workloads: Vec<Workload>,
    pub hosts: Vec<Host>,
    pub calls: Vec<Call>,
}

#[derive(Default)]
pub struct Workload {
    pub name: String,
    /// Its name before an overlay added to it. Empty if none did.
    pub base_name: String,
    pub namespace: String,
    /// Unspecified unless the file states it, as a CronJob does.
    pub kind: Kind,
    pub technology: String,
    /// With variables resolved, so it is never shown.
    pub image: String,
    pub responsibility: String,
    pub replicas: Option<u32>,
    pub place: Place,
    pub build: Option<Build>,
    /// The image that its Dockerfile starts from.
    pub base_image: String,
    /// It is known only by its technology, so it is the deployed component with that, if one has.
    pub is_anonymous: bool,
    /// The ports at which `localhost` reaches it on a developer's machine.
    pub local_ports: Vec<u16>,
    pub settings: Vec<Setting>,
    pub needs: Vec<Need>,
}

/// Where an image is built from, as paths of the scan.
#[derive(Clone)]
pub struct Build {
    pub folder: String,
    pub dockerfile: String,
}

/// A variable, an argument or a line of configuration, which may name a host.
#[derive(Clone)]
pub struct Setting {
    /// Empty where the value stands alone.
    pub name: Rc<str>,
    pub value: Rc<str>,
    pub place: Place,
    pub evidence: Evidence,
}

/// A service that another starts after, or is tied to.
pub struct Need {
    pub service: String,
    pub place: Place,
    /// Weak if it only orders the start.
    pub evidence: Evidence,
}

/// A name by which workloads are reached.
pub struct Host {
    pub name: String,
    pub namespace: String,
    /// Indexes into the deployment's workloads.
    pub workloads: Vec<usize>,
}

/// A link that a file states, between two of the deployment's workloads.
pub struct Call {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub evidence: Evidence,
    pub place: Place,
}

impl Setting {
    pub fn new(name: impl Into<Rc<str>>, value: impl Into<Rc<str>>, place: &Place) -> Self {
        let (name, value) = (name.into(), value.into());
        Self { name, value, place: place.clone(), evidence: Evidence::Direct }
    }
}

impl Workload {
    pub fn set(&mut self, setting: Setting, cx: &mut Context) -> Result<()> {
        cx.spend(ITEM_BYTES + setting.name.len() + setting.value.len())?;
        self.settings.push(setting);
        Ok(())
    }

    /// `written` is the image with no variable's value in it.
    pub fn set_image(&mut self, image: &str, written: &str) {
        self.image = without_credentials(image).to_owned();
        if !written.is_empty() {
            self.responsibility = format!("Runs {}", without_credentials(written));
        }
    }

    pub fn set_replicas(&mut self, text: &str, place: &Place, cx: &mut Context) {
        self.replicas = text.trim().parse().ok().filter(|&count| count <= MAX_REPLICAS);
        if self.replicas.is_none() {
            let name = quote(&self.name);
            let rule = format!("they must be a whole number from 0 to {MAX_REPLICAS}");
            cx.warn(place, format!("The replicas of {name} were left out: {rule}."));
        }
    }
}

impl Deployment {
    /// Returns the workload's index.
    pub fn add(&mut self, workload: Workload, cx: &mut Context) -> Result<usize> {
        if workload.name.len() + workload.namespace.len() > MAX_NAME_BYTES {
            return Err(TooLarge);
        }
        let texts =
            [&workload.name, &workload.namespace, &workload.image, &workload.responsibility];
        cx.spend(8 * ITEM_BYTES + texts.iter().map(|text| text.len()).sum::<usize>())?;
        self.workloads.push(workload);
        Ok(self.workloads.len() - 1)
    }

    pub fn add_host(&mut self, name: &str, namespace: &str, workloads: Vec<usize>) {
        let (name, namespace) = (name.to_ascii_lowercase(), namespace.to_owned());
        self.hosts.push(Host { name, namespace, workloads });
    }

    pub fn add_call(&mut self, call: Call, cx: &mut Context) -> Result<()> {
        cx.spend(2 * ITEM_BYTES + call.label.len())?;
        self.calls.push(call);
        Ok(())
    }
}
