FROM node:22-bookworm-slim AS base
# Prisma's migration engine links against OpenSSL.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates openssl && rm -rf /var/lib/apt/lists/*
WORKDIR /app

FROM base AS installer
# The image's npm 10 refuses `npm ci` on a lock file from npm 11.
RUN npm install --global npm@11
COPY package.json package-lock.json ./
# It would build, and the source comes later.
RUN npm pkg delete scripts.prepare

FROM installer AS build
RUN npm ci
COPY . .
RUN npm run build

FROM installer AS dependencies
# Running Prisma once makes sure of its engine now, since the service's user cannot add it later.
RUN npm ci --omit=dev && npx prisma version

FROM base
# For `daymark backup` and `daymark restore`. These tools work with MySQL too.
RUN apt-get update && apt-get install -y --no-install-recommends mariadb-client && rm -rf /var/lib/apt/lists/*
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist/apps dist/apps
COPY package.json prisma.config.ts ./
COPY prisma prisma
COPY apps/cli/daymark.js apps/cli/
RUN ln -s /app/apps/cli/daymark.js /usr/local/bin/daymark && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DAYMARK_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health/ready`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["daymark"]
CMD ["serve"]
