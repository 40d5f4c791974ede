# The five services on PostgreSQL, with sign-in on. See docs/deployment.md.
name: charrette

x-service: &service
  image: charrette:0.1.0
  build: .
  restart: unless-stopped
  read_only: true
  stop_grace_period: 25s

x-settings: &settings
  CHARRETTE_SERVICE_TOKEN: ${CHARRETTE_SERVICE_TOKEN:?set it to a long random string}
  CHARRETTE_JWT_SECRET: ${CHARRETTE_JWT_SECRET:?set it to a random string of 32 or more characters}
  CHARRETTE_SESSION_URL: http://session:7421
  CHARRETTE_AGENT_URL: http://agent:7422
  CHARRETTE_CANVAS_URL: http://canvas:7423
  CHARRETTE_MODEL_GATEWAY_URL: http://model-gateway:7424
  OTEL_EXPORTER_OTLP_ENDPOINT:

x-stateful: &stateful
  <<: *service
  environment:
    <<: *settings
    CHARRETTE_DATABASE_URL: postgres://charrette:${POSTGRES_PASSWORD:?set it}@postgres/charrette
  depends_on:
    postgres: {condition: service_healthy}

services:
  api-gateway:
    <<: *service
    command: [charrette-api-gateway, "--listen=0.0.0.0:7420"]
    environment: *settings
    ports: ["127.0.0.1:7420:7420"]
    depends_on: [session, canvas]

  session:
    <<: *stateful
    command: [charrette-session, "--listen=0.0.0.0:7421"]

  agent:
    <<: *service
    command: [charrette-agent, "--listen=0.0.0.0:7422"]
    environment: *settings
    depends_on: [canvas, model-gateway]

  canvas:
    <<: *stateful
    command: [charrette-canvas, "--listen=0.0.0.0:7423"]

  model-gateway:
    <<: *service
    command: [charrette-model-gateway, "--listen=0.0.0.0:7424"]
    environment:
      <<: *settings
      CHARRETTE_MODEL:
      GEMINI_API_KEY:
      OPENAI_API_KEY:
      ANTHROPIC_API_KEY:

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: charrette
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, charrette]
      interval: 2s
      retries: 30

volumes:
  postgres:
