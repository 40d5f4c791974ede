# One image with `charrette` and the five service binaries.

FROM node:22-bookworm-slim AS web
WORKDIR /src/web
COPY web/package.json web/package-lock.json ./
RUN npm ci --omit=dev
COPY buf.yaml ../
COPY proto ../proto
COPY shared/catalogue ../shared/catalogue
COPY shared/diagram ../shared/diagram
COPY shared/scan/wanted.json ../shared/scan/
COPY web .
RUN npm run build -- --outDir /web

FROM rust:1.95-bookworm AS binaries
WORKDIR /src
COPY . .
COPY --from=web /web /web
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    CHARRETTE_WEB_DIST=/web cargo build --profile dist --locked --bins \
    && mkdir /out /data \
    && find target/dist -maxdepth 1 -type f -executable -name 'charrette*' -exec cp {} /out \;

FROM debian:bookworm-slim
# A PNG takes the scripts and emoji that the embedded font lacks from these fonts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
COPY --from=binaries /out /usr/local/bin
COPY LICENSE NOTICE /usr/share/doc/charrette/
COPY shared/catalogue/icons/LICENSE /usr/share/doc/charrette/LICENSE-ICONS
COPY --from=binaries --chown=65532:65532 /data /data
USER 65532:65532
ENV CHARRETTE_DATA=/data
EXPOSE 7420
# It refuses this address until sign-in is on or CHARRETTE_ALLOW_UNAUTHENTICATED is set.
CMD ["charrette", "up", "--listen", "0.0.0.0:7420"]
