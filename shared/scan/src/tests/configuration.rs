use charrette_proto::diagram::v1::Kind;

use super::*;

const NGINX: &str = "upstream cart { server api:8080; }
server {
  # proxy_pass http://old;
  location /cart { proxy_pass http://cart/; }
  location /php {
    set $backend php;
    fastcgi_pass $backend:9000;
  }
}";
const BACKENDS: &str = "  api: {}\n  php: {}\n  cart: {}\n  old: {}";

#[test]
fn nginx_passes_to_servers_and_not_to_the_names_of_its_upstreams() {
    let edge = "edge: {image: nginx, volumes: ['./conf.d:/etc/nginx/conf.d:ro']}";
    let file = format!("services:\n  {edge}\n{BACKENDS}");
    let system = scanned(&[("compose.yaml", &file), ("conf.d/site.conf", NGINX)]);
    assert_eq!(links(&system), ["edge>api", "edge>php"]);
    assert_eq!(place_of_link(&system, "edge", "php"), "conf.d/site.conf:7");
}

#[test]
fn a_dockerfile_gives_the_technology_defaults_and_copied_configuration() {
    let system = scanned(&[
        (
            "compose.yaml",
            &format!("services:\n  site: {{build: site}}\n  job: {{build: job}}\n{BACKENDS}"),
        ),
        (
            "site/Dockerfile",
            "FROM node AS build\nFROM nginx\nENV TO=api\nCOPY site.conf.template /etc/",
        ),
        ("site/site.conf.template", "location / { proxy_pass http://${TO}:80; }"),
        ("job/Dockerfile", "ARG V=1\nFROM golang:$V\nFROM scratch\nENV A=1 \\\n  CART_HOST=cart"),
    ]);
    assert_eq!(links(&system), ["job?cart", "site>api"]);
    assert_eq!(component(&system, "job").technology, "Go");
    assert_eq!(component(&system, "site").kind, Kind::Service);
}

#[test]
fn a_mounted_config_map_is_read_line_by_line() {
    let edge = "spec: {containers: [{image: x}], volumes: [{configMap: {name: edge}}]}";
    let data =
        "data:\n  app.toml: |\n    # host = \"web\"\n    host = \"api\"\n    peer = \"db:5432\"";
    let others = ["api", "db", "web"].map(|name| app(name, "", "")).concat();
    let file = object("ConfigMap", "edge", data) + &object("Pod", "edge", edge) + &others;
    let system = scanned(&[("all.yaml", &file)]);
    assert_eq!(links(&system), ["edge>api", "edge>db"]);
    assert_eq!(place_of_link(&system, "edge", "db"), "all.yaml:8");
}

#[test]
fn spring_properties_yield_to_profiles_and_variables() {
    let properties = "spring:
  application.name: '@project.name@'
  datasource.url: jdbc:postgresql://${DB:localhost}/shop
  redis.host: old
  kafka.bootstrap-servers: old:9092
---
spring.config.activate.on-profile: docker
spring.redis.host: cache";
    let variables =
        "[DB=db, SPRING_PROFILES_ACTIVE=docker, SPRING_KAFKA_BOOTSTRAPSERVERS=bus:9092]";
    let file = format!(
        "services: {{orders: {{image: shop/orders, environment: {variables}}}, db: , cache: , bus: , old: }}"
    );
    let system = scanned(&[
        ("compose.yaml", &file),
        ("orders-service/src/main/resources/application.yml", properties),
        ("orders-service/src/main/resources/application-local.properties", "stock.url=http://old"),
    ]);
    assert_eq!(links(&system), ["orders>bus", "orders>cache", "orders>db"]);
    assert_eq!(component(&system, "orders").technology, "Spring Boot");
}

#[test]
fn spring_applications_are_drawn_without_deployment_files_and_with_served_properties() {
    let client = "spring.cloud.config.uri=http://settings:8888";
    let system = scanned(&[
        ("edge/src/main/resources/bootstrap.properties", client),
        ("edge/pom.xml", "<artifactId>spring-cloud-starter-netflix-eureka-client</artifactId>"),
        ("orders/src/main/resources/bootstrap.properties", client),
        ("orders/pom.xml", ""),
        ("registry/src/main/resources/application.yml", ""),
        ("server/src/main/resources/application.yml", "spring.application.name: settings"),
        (
            "config-repo/application.yml",
            "eureka.client.service-url.defaultZone: http://registry/eureka",
        ),
        ("config-repo/edge.yml", "spring.cloud.gateway.routes: [{uri: 'lb://ORDERS'}]"),
    ]);
    assert_eq!(
        links(&system),
        ["edge>orders", "edge>registry", "edge>settings", "orders>settings"]
    );
    assert_eq!(component(&system, "edge").kind, Kind::Gateway);
}

#[test]
fn applications_that_are_started_by_hand_reach_what_listens_on_their_ports() {
    let web =
        "orders.url=http://localhost:8081\nspring.datasource.url=jdbc:mysql://localhost:3307/a";
    let system = scanned(&[
        ("compose.yaml", "services: {db: {image: mysql, ports: ['127.0.0.1:3307:3306']}}"),
        ("orders/src/main/resources/application.properties", "server.port=${PORT:8081}"),
        ("web/src/main/resources/application.properties", web),
    ]);
    assert_eq!(links(&system), ["web?db", "web?orders"]);
}

#[test]
fn traefik_routes_to_the_services_whose_labels_ask_for_it() {
    let file = "services:
  edge: {image: 'traefik:v3'}
  web: {labels: ['traefik.http.routers.web.rule=Host(`a`)']}
  api: {deploy: {labels: [traefik.enable=true]}}
  admin: {labels: {traefik.enable: false, traefik.http.routers.a.rule: b}}
  db: {labels: [backup=true]}";
    assert_eq!(links(&scanned(&[("compose.yaml", file)])), ["edge>api", "edge>web"]);
}
