FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:24-bookworm-slim
# The client is for `balde backup` and `balde restore`. The image has no server: it needs DATABASE_URL.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/tmp,target=/package \
    npm install --global --ignore-scripts /package/balde-*.tgz && npm cache clean --force
USER node
WORKDIR /home/node
ENV BALDE_HOST=0.0.0.0 PORT=3000
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD node -e "fetch('http://127.0.0.1:' + process.env.PORT + '/api/health/ready').then((r) => process.exit(r.ok ? 0 : 1))"
ENTRYPOINT ["balde"]
CMD ["start"]
