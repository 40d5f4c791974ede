# The five services on PostgreSQL, with sign-in on. See docs/deployment.md.
name: charrette

x-service: &service
  image: charrette:0.2.0
  # Only the API gateway builds it: services that build one tag race to export it.
  pull_policy: never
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
  # A variable without a value is passed on from the shell or from .env, if it is set there.
  CHARRETTE_JWKS_URL:
  CHARRETTE_JWKS_REFRESH:
  CHARRETTE_JWT_ISSUER:
  CHARRETTE_JWT_AUDIENCE:
  CHARRETTE_JWT_LEEWAY:
  CHARRETTE_JWT_USER_CLAIM:
  CHARRETTE_JWT_NAME_CLAIM:
  CHARRETTE_JWT_EMAIL_CLAIM:
  CHARRETTE_OIDC_CLIENT_ID:
  CHARRETTE_OIDC_SCOPE:
  CHARRETTE_OIDC_ORIGIN:
  CHARRETTE_PRIVATE_DIRECTORY:
  CHARRETTE_LOG:
  HTTPS_PROXY:
  HTTP_PROXY:
  ALL_PROXY:
  NO_PROXY:
  https_proxy:
  http_proxy:
  all_proxy:
  no_proxy:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_COMPRESSION:
  OTEL_EXPORTER_OTLP_TIMEOUT:
  OTEL_EXPORTER_OTLP_INSECURE:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL:
  OTEL_EXPORTER_OTLP_TRACES_HEADERS:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:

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
    build: .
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
      # Each base URL and its keys. A key without its URL would go to the public address.
      GOOGLE_GEMINI_BASE_URL:
      GOOGLE_API_KEY:
      GEMINI_API_KEY:
      GOOGLE_GENERATIVE_AI_API_KEY:
      OPENAI_BASE_URL:
      OPENAI_API_KEY:
      ANTHROPIC_BASE_URL:
      ANTHROPIC_API_KEY:
      ANTHROPIC_AUTH_TOKEN:
      ANTHROPIC_BEDROCK_MANTLE_BASE_URL:
      AWS_BEARER_TOKEN_BEDROCK:
      AZURE_OPENAI_ENDPOINT:
      AZURE_OPENAI_API_KEY:
      OPENROUTER_BASE_URL:
      OPENROUTER_API_KEY:
      DEEPSEEK_BASE_URL:
      DEEPSEEK_API_KEY:
      OLLAMA_BASE_URL:
      LLAMACPP_BASE_URL:
      LLAMA_API_KEY:
      VLLM_BASE_URL:
      VLLM_API_KEY:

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
