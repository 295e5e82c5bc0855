# The bot on SQLite. deploy/compose.postgres.yaml adds PostgreSQL. See docs/hosting.md.
name: turnkeeper

services:
  bot:
    build: .
    env_file: .env
    environment:
      HEALTH_PORT: ${HEALTH_PORT:-8760} # for the image's health check; it is not published
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 1m
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # which rotates

volumes:
  data:
