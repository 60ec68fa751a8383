# Put POSTGRES_PASSWORD, STRIDEWATCH_SECRET_KEYS and any other settings in stridewatch.env beside this file, then:
#   docker compose -f compose.fleet.yaml --env-file stridewatch.env up -d
x-stridewatch: &stridewatch
  build: { context: .., dockerfile: deploy/Dockerfile }
  env_file: [stridewatch.env]
  environment:
    STRIDEWATCH_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?}@db/postgres
  depends_on:
    migrate: { condition: service_completed_successfully }
  cap_drop: [ALL]
  restart: unless-stopped

services:
  db:
    image: postgres:15
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["db:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres], interval: 5s }
    restart: unless-stopped
  migrate:
    <<: *stridewatch
    command: [migrate]
    depends_on:
      db: { condition: service_healthy }
    restart: "no"
  receiver:
    <<: *stridewatch
    command: [fleet, receive, --host, 0.0.0.0]
    ports: ["127.0.0.1:8377:8377"]
  worker:
    <<: *stridewatch
    command: [fleet, work]
    healthcheck: { disable: true }
    stop_grace_period: 2m
    deploy: { replicas: 2 }
volumes:
  db:
