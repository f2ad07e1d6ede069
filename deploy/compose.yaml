# A server, Prometheus and, with `--profile load`, a load test. `deploy/start.sh compose` makes the
# secrets and starts it. See docs/deploy.md.
name: sortie

x-sortie: &sortie
  image: sortie
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server:
    <<: *sortie
    build:
      context: ..
      args:
        BASE_IMAGE: ${SORTIE_BASE_IMAGE:-debian:12-slim}
    secrets:
      - &token {source: token, target: /run/secrets/sortie/token}
      - &certificate {source: certificate, target: /run/secrets/sortie/tls.crt}
      - {source: key, target: /run/secrets/sortie/tls.key}
    ports: ["127.0.0.1:7678:7678"]
    cpus: ${SORTIE_CPUS:-2}
    mem_limit: 2g
    restart: unless-stopped
    # The server drains for up to 20 s, and then takes up to 9 s to stop.
    stop_grace_period: 30s

  load:
    <<: *sortie
    profiles: [load]
    secrets: [*token, *certificate]
    depends_on:
      server:
        condition: service_healthy
    healthcheck:
      disable: true
    command:
      - sortie-load
      - --server=server:7678
      - --metrics=server:9678
      - --token-file=/run/secrets/sortie/token
      - --tls-ca=/run/secrets/sortie/tls.crt
      - --pilots=${SORTIE_PILOTS:-1000}
      - --worlds=${SORTIE_WORLDS:-10}
      - --seconds=${SORTIE_SECONDS:-60}

  prometheus:
    image: prom/prometheus:v2.53.5
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

secrets:
  token:
    file: ${SORTIE_SECRETS:-./secrets}/token
  certificate:
    file: ${SORTIE_SECRETS:-./secrets}/tls.crt
  key:
    file: ${SORTIE_SECRETS:-./secrets}/tls.key
