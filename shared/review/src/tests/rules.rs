//! Each rule has designs on which it fires, and innocent twins on which it does not.

use charrette_proto::diagram::v1::{Node, Origin, Shape};
use itertools::Itertools;

use super::design;
use crate::{RULES, findings};

struct Case {
    rule: &'static str,
    /// Designs, each with the components of its one finding.
    fires: &'static [(&'static str, &'static str)],
    innocent: &'static [&'static str],
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    Case {
        rule: "exposed-store",
        fires: &[
            ("Web=client -> DB=database", "Web, DB"),
            ("Web=client ~> Jobs=queue ~> W=worker", "Web, Jobs"),
            ("End User -> Postgres", "End User, Postgres"),
            ("Frontend -> Postgres", "Frontend, Postgres"),
            ("Mobile App -> PostgreSQL Primary", "Mobile App, PostgreSQL Primary"),
        ],
        innocent: &[
            "Web=client -> API=service -> DB=database",
            "Web=client -> Files=object-store",
            "Web=client -> DB=database #Firestore",
            "App=client -> Local DB=database",
            "Site=client #Next.js -> DB=database",
            "Admin=client -> DB=database",
            "Web App -> MySQL",
            "Browser -> Online Store; Browser -> Live Stream; Browser -> Varnish Cache",
            "API Client -> Redis; Monitoring Client -> MySQL",
            "Order Service -> Redis Client -> Redis",
            "Users -> Load Balancer -> React Client -> Redis",
        ],
    },
    Case {
        rule: "public-store",
        fires: &[("DB=database @Public subnet/VPC", "DB"), ("Redis @Apps/DMZ", "Redis")],
        innocent: &[
            "DB=database @Private subnet/DMZ",
            "DB=database @Public Cloud",
            "DB=database @Non-public subnet",
            "Assets=object-store @Public subnet",
        ],
    },
    Case {
        rule: "sync-cycle",
        fires: &[
            ("Orders=service -> Billing=service -> Orders", "Orders, Billing"),
            ("A=service -> B=service -> C=function -> A; C -> D=service", "A, B, C"),
            ("Order Service -> Billing Service -> Order Service", "Order Service, Billing Service"),
            ("A=service -> B=service; B -> A: update order status", "A, B"),
            ("A=service -> B=service; B -> A: get events", "A, B"),
            (
                "Order Service -> Pay Service: charges; Pay Service -> Order Service: confirms the order",
                "Order Service, Pay Service",
            ),
            ("Service A=service -> Service B=service -> Service A", "Service A, Service B"),
        ],
        innocent: &[
            "Orders=service -> Billing=service; Billing ~> Orders",
            "Orders=service <-> Billing=service",
            "Orders=service -> Billing=service; Billing -> Orders: response",
            "Orders=service -> Billing=service; Billing -> Orders: webhook",
            "Orders=service -> Stripe=external -> Orders",
            "Console Next.js -> Order API -> Console Next.js",
            "Case Service -> ML Service; ML Service -> Case Service: priority score",
            "Crawl Service -> Frontier Service: new URLs; Frontier Service -> Crawl Service: work",
            "Chat 1=service -> Chat 2=service -> Chat 1",
            "Order Service -> Billing Service -> Order Service -> Order DB -> Order Service",
        ],
    },
    Case {
        rule: "dangling-queue",
        fires: &[
            ("API=service ~> Jobs=queue", "Jobs"),
            ("API=service -> Jobs=queue", "Jobs"),
            ("Events=topic ~> W=worker", "Events"),
            ("API=service ~> Jobs=queue ~> Jobs DLQ=queue", "Jobs"),
            ("Order Service -> Kafka: publishes", "Kafka"),
        ],
        innocent: &[
            "API=service ~> Jobs=queue ~> W=worker ~> Dead Letters=queue",
            "API=service ~> Jobs=queue; W=service -> Jobs: polls",
            "API=service ~> Jobs=queue; W=worker -> Jobs",
            "API=service -> Jobs=queue; Billing=service -> Jobs",
            "API=service <-> Jobs=queue",
            "Order Service -> Caption Bus",
            "API=service -> Jobs=queue: processing.job.requested; W=service -> Jobs: consumes",
            "Timer=topic #EventBridge ~> W=worker",
            "Order Service -> Message Queue; Redis; MySQL; Billing Service",
            "Events=stream ~> Moderation Service AI and Human Queue; API=service ~> Events",
            "API=service ~> Alerts=topic",
            "W=worker @Pool; API=service ~> Jobs=queue ~> Pool",
        ],
    },
    Case {
        rule: "write-to-replica",
        fires: &[("API=service -> Read Replica=database: saves orders", "API, Read Replica")],
        innocent: &[
            "API=service -> Read Replica=database",
            "API=service -> Read Replica=database: reads saved orders",
            "DB=database -> Read Replica=database: writes",
        ],
    },
    Case {
        rule: "shared-database",
        fires: &[
            ("Orders=service -> DB=database; Billing=service -> DB: reads, writes", "DB, Orders, Billing"),
            ("User Service -> Postgres; Order Service -> Postgres", "Postgres, User Service, Order Service"),
            ("User Service Port 81 -> MySQL; Cart API (Go) -> MySQL", "MySQL, User Service Port 81, Cart API (Go)"),
        ],
        innocent: &[
            "Orders=service -> DB=database; Billing=service -> DB: reads orders",
            "Orders=service -> DB=database; Billing=service -> DB: reads order records",
            "Orders=service -> DB=database; Mailer=worker -> DB",
            "API Service -> Postgres; Worker Service ECS -> Postgres",
            "Orders=service -> DB=database; Billing=service -> DB: read-only, never writes",
            "Hotel Service -> Postgres hotel and tour; Tour Service -> Postgres hotel and tour",
            "Export Service -> Postgres; Validation Engine -> Postgres",
            "Orders=service -> Audit Log=database; Billing=service -> Audit Log",
            "API=service -> DB=database; airflow-webserver=service -> DB",
            "Orders=service -> C=cache; Billing=service -> C",
            "API (eu-west-1)=service -> DB=database; API (us-east-1)=service -> DB",
            "Orders=service -> DB=database | One schema per service; Billing=service -> DB",
        ],
    },
    Case {
        rule: "single-replica",
        fires: &[
            ("Web=client -> API=service *1; flow Pay: Web>API", "API"),
            ("API=service ~> Q=queue *1 ~> W=worker *1; flow Pay: API>Q, Q>W", "Q"),
        ],
        innocent: &[
            "Web=client *1 -> API=service; flow Pay: Web>API",
            "Web=client -> API=service *2; flow Pay: Web>API",
            "Web=client -> API=service *1",
            "API=service -> DB=database *1 #Amazon DynamoDB; flow Pay: API>DB",
            "API=service -> DB=database *1; DB ~> Standby=database; flow Pay: API>DB",
        ],
    },
    Case {
        rule: "no-standby",
        fires: &[("API=service *3 -> DB=database *1", "DB")],
        innocent: &[
            "API=service *3 -> DB=database",
            "API=service *1 -> DB=database *1",
            "API=service *3 -> C=cache *1",
            "API=service *3 -> DB=database *1; DB ~> Copy=database: replicates",
        ],
    },
    Case {
        rule: "single-zone",
        fires: &[("API=service *3 @Availability Zone A", "API"), ("API=service *2 @Apps/eu-west-1a", "API")],
        innocent: &[
            "API=service *3 @eu-west-1",
            "API=service *3 @Multi-AZ",
            "API 1=service *2 @AZ 1; API 2=service *2 @AZ 2",
        ],
    },
    Case {
        rule: "even-quorum",
        fires: &[("Store=database *2 #etcd", "Store"), ("ZooKeeper *4", "ZooKeeper")],
        innocent: &[
            "Store=database *3 #etcd",
            "DB=database *2 #PostgreSQL",
            "DB=database *2 #Galera | With a witness",
        ],
    },
    Case {
        rule: "slow-work-inline",
        fires: &[
            ("Web=client -> API=service -> Mail=external #SendGrid", "API, Mail"),
            ("API=service -> Transcoder=worker", "API, Transcoder"),
            ("API=service -> Notifier=service: sends the receipt by email", "API, Notifier"),
            ("Order Service -> SendGrid", "Order Service, SendGrid"),
            ("API=service -> Email Service=service -> SES=external", "API, Email Service"),
            ("Web=client -> Notification Service=service -> Twilio=external", "Notification Service, Twilio"),
        ],
        innocent: &[
            "Web=client -> API=service; API ~> Mail=external #SendGrid",
            "Q=queue ~> Sender=service; Sender -> Mail=external #SendGrid",
            "W=worker -> Mail=external #SendGrid",
            "API=service -> Email Validator=service",
            "Stripe API -> SendGrid",
            "API=service -> Users=service: finds the user by email",
            "API Gateway Service -> Email Service",
            "Order Service -> Document Service Port 8006 with PDF and OCR",
            "API=service -> SMS=external: sends a one-time code",
            "API=service -> Transcoder=worker: submits the job",
        ],
    },
    Case {
        rule: "long-sync-chain",
        fires: &[("Web=client -> A=service -> B=service -> C=service -> D=service; E=service -> B", "A, B, C, D")],
        innocent: &[
            "Web=client -> LB=load-balancer -> G=gateway -> A=service -> B=service -> C=service -> DB=database",
            "A=service -> B=service; B ~> C=service; C -> D=service -> E=service",
            "A=service -> B=service -> C=service -> Auth=service",
            "Apply Service -> Check Service -> Offer Service -> Ledger Service",
        ],
    },
    Case {
        rule: "no-gateway",
        fires: &[("Web=client -> A=service; Web -> B=service; Web -> C=service", "Web, A, B, C")],
        innocent: &[
            "Web=client -> A=service; Web -> B=service; Web -> Login=identity",
            "Web=client -> A=service; Web -> B=service; Web -> C=service: WebSocket",
            "Web=client -> G=gateway -> A=service; G -> B=service; G -> C=service",
        ],
    },
    Case {
        rule: "bypassed-gateway",
        fires: &[("Web=client -> G=gateway -> A=service; App=client -> A", "App, A, G")],
        innocent: &[
            "Web=client -> G=gateway -> A=service; Web -> A: uploads",
            "Web=client -> A=service; MQTT Broker -> A",
            "Web=client -> G=gateway -> A=service; Web -> B=service",
        ],
    },
    Case {
        rule: "cache-without-source",
        fires: &[
            ("Web=client -> API=service -> Product Cache=cache", "Product Cache"),
            ("API=service -> Products=search", "Products"),
        ],
        innocent: &[
            "API=service -> Product Cache=cache; API -> DB=database",
            "API=service -> Session Cache=cache",
            "API=service -> Rate Cache=cache; API -> Bank=external",
            "API=service -> Products=search; Events=stream ~> Indexer=worker; Indexer -> Products",
        ],
    },
    Case {
        rule: "large-payload",
        fires: &[("API=service -> DB=database; flow Upload: API>DB b5000000", "DB")],
        innocent: &[
            "API=service -> Files=object-store; flow Upload: API>Files b5000000",
            "API=service -> DB=database; flow Upload: API>DB b5000",
        ],
    },
    Case {
        rule: "unconnected",
        fires: &[("A=service -> B=service; DB=database", "DB"), ("One -> Two; Orphan", "Orphan"),
            ("A -> B; X=service; Y=service; Z=service", "X, Y, Z")],
        innocent: &[
            "A=service",
            "One -> Two; Kubernetes",
            "One -> Two; Billing Service (planned)",
            "One -> Two; Mobile App",
            "One -> Two; What the user sends with each request",
            "API -> Elasticsearch Master @Search; Elasticsearch Data Nodes @Search",
            "B=service @Pool; A=service -> Pool",
            "A=service -> B=service; Grafana=observability",
            "A=service -> Web 1=service; Web 2=service",
            "Web -> API; Redis; MySQL; Order Service",
        ],
    },
    Case {
        rule: "third-party-inline",
        fires: &[("Web=client -> API=service -> Avalara=external", "API, Avalara")],
        innocent: &[
            "API=service -> Avalara=external: tax, 300 ms timeout",
            "API=service -> Stripe=external",
            "Order Service -> Tax Provider",
            "W=worker -> Avalara=external",
        ],
    },
    Case {
        rule: "dual-write",
        fires: &[("Orders=service -> DB=database; Orders ~> Events=topic", "Orders"),
("Orders=service -> DB=database; Orders ~> Event Bus=queue", "Orders")],
        innocent: &[
            "Orders=service -> DB=database; Orders ~> Events=topic: through an outbox",
            "Orders=service -> DB=database: reads; Orders ~> Events=topic",
            "Orders=service -> DB=database; Orders ~> Clicks=stream",
            "Orders=service -> DB=database; Orders ~> Jobs=queue",
        ],
    },
    Case {
        rule: "no-dead-letters",
        fires: &[("A=queue ~> W=worker ~> DLQ=queue; B=queue ~> V=worker", "B")],
        innocent: &["B=queue ~> V=worker", "A=queue ~> DLQ=queue; B=stream ~> V=worker"],
    },
    Case {
        rule: "unbalanced-replicas",
        fires: &[("Web=client -> LB=load-balancer -> A=service *2; Web -> B=service *3", "B")],
        innocent: &[
            "Web=client -> LB=load-balancer -> A=service *2 -> B=service *3",
            "Web=client -> LB=load-balancer -> A=service; Web -> B=service *3 #Cloud Run",
            "Web=client -> B=service *3",
        ],
    },
    Case {
        rule: "analytics-on-primary",
        fires: &[("API=service -> DB=database; Metabase -> DB", "Metabase, DB")],
        innocent: &[
            "API=service -> DB=database; DB ~> Replica=database; Metabase -> Replica",
            "Loader=job -> DB=database; Metabase -> DB",
        ],
    },
    Case {
        rule: "chatty-call",
        fires: &[("API=service -> DB=database; flow List: API>DB x50", "API, DB")],
        innocent: &[
            "API=service -> DB=database; flow List: API>DB x3",
            "API=service -> DB=database: batch read; flow List: API>DB x50",
            "Q=queue ~> W=service; W -> DB=database; flow List: Q>W, W>DB x50",
        ],
    },
    Case {
        rule: "unbounded-growth",
        fires: &[("API=service -> DB=database; flow Log 1000: API>DB b1000", "DB")],
        innocent: &[
            "API=service -> DB=database; flow Log 10: API>DB b1000",
            "API=service -> DB=database | 30 days' retention; flow Log 1000: API>DB b1000",
            "API=service -> Lake=object-store; flow Log 1000: API>Lake b1000",
        ],
    },
    Case {
        rule: "hub-service",
        fires: &[(
            "A=service -> Hub=service -> E=service; B=service -> Hub -> F=service; \
             C=service -> Hub -> G=service; D=service -> Hub -> H=service",
            "Hub",
        )],
        innocent: &[
            "A=service -> Hub=gateway -> E=service; B=service -> Hub -> F=service; \
             C=service -> Hub -> G=service; D=service -> Hub -> H=service",
            "A=service -> Hub=service; B=service -> Hub; C=service -> Hub; D=service -> Hub",
        ],
    },
];

/// The components of each finding of one rule.
fn found(rule: &str, text: &str) -> Vec<String> {
    let findings = findings(&design(text)).into_iter().filter(|finding| finding.rule == rule);
    findings.map(|finding| finding.ids.join(", ")).collect()
}

#[test]
fn every_rule_has_its_cases() {
    let covered = CASES.iter().filter(|case| !case.fires.is_empty() && !case.innocent.is_empty());
    assert_eq!(
        covered.map(|case| case.rule).collect_vec(),
        RULES.iter().map(|rule| rule.id).collect_vec()
    );
}

#[test]
fn each_rule_fires_on_its_flaw_and_names_the_parts() {
    let cases =
        CASES.iter().flat_map(|case| case.fires.iter().map(|(text, ids)| (case.rule, text, ids)));
    let wrong = cases.map(|(rule, text, ids)| (rule, text, ids, found(rule, text)));
    let wrong = wrong.filter(|(.., ids, found)| found != &[**ids]).collect_vec();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_rule_fires_on_its_innocent_twins() {
    let cases = CASES.iter().flat_map(|case| case.innocent.iter().map(|text| (case.rule, text)));
    let wrong = cases.filter(|(rule, text)| !found(rule, text).is_empty()).collect_vec();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_message_names_every_part_of_its_finding() {
    for (text, _) in CASES.iter().flat_map(|case| case.fires) {
        for finding in findings(&design(text)) {
            assert!(finding.ids.iter().all(|id| finding.message.contains(id)), "{finding:?}");
            assert!(finding.fix.ends_with('.'), "{finding:?}");
        }
    }
}

#[test]
fn rules_come_by_severity_and_each_is_in_the_manual() {
    assert!(RULES.is_sorted_by_key(|rule| rule.severity));
    let manual = include_str!("../../../../docs/review.md");
    for rule in RULES {
        let row = format!("| `{}` | {} |", rule.id, crate::wording::severity(rule.severity));
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn a_scan_gives_no_finding_that_rests_on_what_files_do_not_show() {
    let mut room =
        design("A=service -> DB=database; B=service -> DB; A ~> Q=queue; B -> SMTP; C=service");
    let rules = |room: &_| findings(room).into_iter().map(|it| it.rule).collect_vec();
    assert_eq!(
        rules(&room),
        ["dangling-queue", "shared-database", "slow-work-inline", "unconnected"]
    );

    let origin = Some(Origin { line: 7, ..Origin::default() });
    room.nodes.iter_mut().for_each(|node| node.origin.clone_from(&origin));
    room.edges.iter_mut().for_each(|edge| edge.origin.clone_from(&origin));
    assert_eq!(rules(&room), [""; 0]);
}

#[test]
fn a_cylinder_is_what_its_technology_says() {
    let rules = |label: &str| {
        let mut room = design("User Service -> Box; Order Service -> Box");
        room.nodes[1] = Node {
            id: "Box".into(),
            label: label.into(),
            shape: Shape::Cylinder.into(),
            ..Node::default()
        };
        findings(&room).into_iter().map(|it| it.rule).collect_vec()
    };
    assert_eq!(rules("Main"), ["shared-database"]);
    assert_eq!([rules("Pipeline Queues (AWS SQS)"), rules("Hot keys in Redis")], [[""; 0]; 2]);
}
