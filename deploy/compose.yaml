# Two instances and PostgreSQL behind Caddy. Settings go in deploy/.env: see docs/deployment.md.
name: balde

x-balde: &balde
  build: ..
  env_file: .env
  environment:
    DATABASE_URL: postgresql://balde:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/balde
    BALDE_SECRET: ${BALDE_SECRET:?set it in deploy/.env}
  depends_on:
    postgres:
      condition: service_healthy
  init: true
  restart: unless-stopped
  # Longer than Balde waits for the trips in flight.
  stop_grace_period: 40s

services:
  balde-1: *balde
  balde-2: *balde

  postgres:
    # The major version of the client in Balde's image.
    image: postgres:15
    environment:
      POSTGRES_USER: balde
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    command: -c log_min_error_statement=panic -c log_error_verbosity=terse -c jit=off
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host=127.0.0.1 --username=balde
      interval: 2s
      retries: 60
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      SITE: ${SITE:-localhost}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [balde-1, balde-2]
    restart: unless-stopped

volumes:
  postgres:
  caddy:
