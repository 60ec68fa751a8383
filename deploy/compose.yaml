# Put the settings in stridewatch.env beside this file, then: docker compose up -d
services:
  stridewatch:
    build: { context: .., dockerfile: deploy/Dockerfile }
    env_file: [stridewatch.env]
    ports: ["127.0.0.1:8377:8377"]
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 2m
    restart: unless-stopped
volumes:
  data:
