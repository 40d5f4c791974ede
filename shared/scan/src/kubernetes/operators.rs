//! Databases and brokers that an operator runs, which have no workload in the files.

use super::object::Object;
use crate::{
    context::{Context, Result},
    deployment::{Deployment, Workload},
};

struct Operated {
    group: &'static str,
    kind: &'static str,
    /// The catalogue knows the technology by this.
    image: &'static str,
    replicas: &'static str,
    /// What the operator adds to the object's name to name its Services.
    services: &'static [&'static str],
}

#[rustfmt::skip]
const OPERATED: [Operated; 7] = [
    Operated { group: "postgresql.cnpg.io", kind: "Cluster", image: "postgres", replicas: "spec.instances", services: &["-rw", "-ro", "-r"] },
    Operated { group: "acid.zalan.do", kind: "postgresql", image: "postgres", replicas: "spec.numberOfInstances", services: &["", "-repl", "-pooler"] },
    Operated { group: "postgres-operator.crunchydata.com", kind: "PostgresCluster", image: "postgres", replicas: "", services: &["-primary", "-replicas", "-pgbouncer"] },
    Operated { group: "kafka.strimzi.io", kind: "Kafka", image: "kafka", replicas: "spec.kafka.replicas", services: &["-kafka-bootstrap", "-kafka-brokers"] },
    Operated { group: "rabbitmq.com", kind: "RabbitmqCluster", image: "rabbitmq", replicas: "spec.replicas", services: &[""] },
    Operated { group: "elasticsearch.k8s.elastic.co", kind: "Elasticsearch", image: "elasticsearch", replicas: "", services: &["-es-http"] },
    Operated { group: "mongodbcommunity.mongodb.com", kind: "MongoDBCommunity", image: "mongo", replicas: "spec.members", services: &["-svc"] },
];

/// Adds the object, if it is one of these.
pub fn add(object: &Object, deployment: &mut Deployment, cx: &mut Context) -> Result<()> {
    let group = object.node.text_at("apiVersion").split('/').next();
    let is_it = |it: &&Operated| it.kind == object.kind() && Some(it.group) == group;
    let Some(operated) = OPERATED.iter().find(is_it) else { return Ok(()) };
    let mut workload = Workload { image: operated.image.into(), ..object.workload() };
    if let Some(count) = object.node.at(operated.replicas) {
        workload.set_replicas(count.text(), &count.place, cx);
    }
    let index = deployment.add(workload, cx)?;
    for ending in operated.services {
        deployment.add_host(&format!("{}{ending}", object.name), &object.namespace, vec![index]);
    }
    Ok(())
}
