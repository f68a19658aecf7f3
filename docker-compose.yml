# Needs REDIS_PASSWORD and MYSQL_PASSWORD, for example in a .env file. See docs/operating/running.md.
name: daymark

services:
  daymark:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 40s
    ports:
      - ${DAYMARK_PUBLISH:-127.0.0.1:3000}:3000
    environment:
      REDIS_URL: redis://default:${REDIS_PASSWORD:?see docs/operating/running.md}@redis:6379
      # Without TLS, the first login after MySQL restarts needs its public key. This network is private.
      DATABASE_URL: mysql://daymark:${MYSQL_PASSWORD:?see docs/operating/running.md}@mysql:3306/daymark?allowPublicKeyRetrieval=true
      DAYMARK_ADMIN_KEY:
      DAYMARK_TIME_ZONE:
    volumes:
      - daymark:/data
    depends_on:
      redis:
        condition: service_healthy
      mysql:
        condition: service_healthy

  redis:
    image: redis:8
    # The image gives up root by itself only when the command is redis-server.
    user: redis
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/operating/running.md}
    # The settings go in on stdin, which keeps the password out of the process list.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<SETTINGS
        requirepass $$REDISCLI_AUTH
        appendonly yes
        appendfsync always
        save ""
        maxmemory-policy noeviction
        hash-max-listpack-value 512
        SETTINGS
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      start_period: 60s

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    stop_grace_period: 60s
    command:
      - --skip-log-bin
      - --mysqlx=OFF
      - --innodb-buffer-pool-size=512M
      - --innodb-redo-log-capacity=512M
    environment:
      MYSQL_DATABASE: daymark
      MYSQL_USER: daymark
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?see docs/operating/running.md}
      # The image logs root's random password, so root is confined to the container.
      # MYSQL_ONETIME_PASSWORD would fail the first start: it alters 'root'@'%', which then does not exist.
      MYSQL_RANDOM_ROOT_PASSWORD: 'yes'
      MYSQL_ROOT_HOST: localhost
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      # Over TCP, which the temporary server of the first start does not offer.
      test: [CMD-SHELL, 'MYSQL_PWD="$$MYSQL_PASSWORD" mysql -h 127.0.0.1 -u daymark -e "SELECT 1" daymark']
      interval: 5s
      timeout: 3s
      start_period: 120s

volumes:
  daymark:
  redis:
  mysql:
