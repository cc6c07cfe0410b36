# nginx, two nodes, Redis and PostgreSQL: docker compose -f deploy/compose.yaml up --build
name: gamenight

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

x-node: &node
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    GAMENIGHT_REDIS_URL: redis://redis:6379
    GAMENIGHT_DATABASE_URL: postgresql://gamenight@postgres/gamenight
    GAMENIGHT_TRUSTED_PROXY: 172.29.80.2 # nginx alone: the host is on that network too
  depends_on:
    redis:
      condition: service_healthy
    postgres:
      condition: service_started # play needn't wait for it
  networks: [front, back]
  mem_limit: 1g
  stop_grace_period: 15s

services:
  nginx:
    <<: *confined
    image: nginx:1.30-alpine
    user: nginx
    ports: ["${GAMENIGHT_LISTEN:-127.0.0.1:8000}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on: [node1, node2]
    networks:
      front: { ipv4_address: 172.29.80.2 }

  node1: *node
  node2: *node

  redis:
    <<: *confined
    image: redis:8-alpine
    user: redis
    # It has no password, as only the nodes can reach it.
    command: [redis-server, /etc/redis.conf, --protected-mode, "no"]
    volumes: ["./redis.conf:/etc/redis.conf:ro", "matches:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 2m
    networks: [back]
    mem_limit: 2g # twice maxmemory, for rewriting its log

  postgres:
    <<: *confined
    image: postgres:18-alpine
    user: postgres
    environment:
      POSTGRES_USER: gamenight
      POSTGRES_HOST_AUTH_METHOD: trust # as for Redis, only the nodes can reach it
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes: ["archive:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gamenight]
      interval: 2s
      start_period: 2m
    networks: [back]
    shm_size: 128m
    mem_limit: 1g

networks:
  front:
    ipam:
      # Other containers get addresses from the range, so none takes that of nginx.
      config: [{ subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25, gateway: 172.29.80.1 }]
  back:
    internal: true

volumes:
  matches:
  archive:
