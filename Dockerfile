FROM node:22-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm run build
# The optional packages are the compiler and the image optimiser of Next.js, which a built console does not use.
# SQLite's build for this platform is optional too, and is needed.
RUN mv node_modules/@libsql /tmp/ && npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund \
  && cp -r /tmp/@libsql node_modules/

FROM node:22-bookworm-slim
# For `fairlead gateway`.
RUN apt-get update && apt-get install -y --no-install-recommends haproxy && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/package.json /src/LICENSE /opt/fairlead/
COPY --from=build /src/node_modules /opt/fairlead/node_modules
COPY --from=build /src/dist /opt/fairlead/dist
RUN ln -s /opt/fairlead/dist/cli.js /usr/local/bin/fairlead
USER 1000:1000
EXPOSE 3000
ENTRYPOINT ["fairlead"]
CMD ["serve", "--host", "0.0.0.0"]
