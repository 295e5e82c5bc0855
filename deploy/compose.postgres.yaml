# Adds PostgreSQL to compose.yaml. Put these two lines in .env, with letters and digits of your own:
#   COMPOSE_FILE=compose.yaml:deploy/compose.postgres.yaml
#   POSTGRES_PASSWORD=...
services:
  bot:
    environment:
      DATABASE_URL: postgresql://turnkeeper:${POSTGRES_PASSWORD:?set it in .env}@postgres/turnkeeper
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: turnkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    # A failed statement's values, which may be secret orders, stay out of its log.
    command: ["postgres", "-c", "log_error_verbosity=terse"]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "turnkeeper"]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  postgres:
