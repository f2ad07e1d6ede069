# sortie-server and sortie-load. The base must have Debian 12's packages; see docs/deploy.md.
ARG BASE_IMAGE=debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY dev ./
COPY tools/dev tools/dev
RUN ./dev dependencies
COPY . .
# Such as -DSORTIE_CPU= for processors without AVX2.
ARG CMAKE_FLAGS=
# The last stage installs the packages that own the libraries which the programs name.
RUN cmake --preset default -DSORTIE_BUILD_TESTS=OFF -DSORTIE_INSTALL=OFF ${CMAKE_FLAGS} \
    && cmake --build --preset default --parallel "$(nproc)" --target sortie-server sortie-load \
    && install -D --strip -t /out/bin build/bin/sortie-server build/bin/sortie-load \
    && objdump -p /out/bin/* | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' | sort -u \
       | xargs dpkg-query --search > /out/owners \
    && cut -d: -f1 /out/owners | sort -u > /out/packages

FROM ${BASE_IMAGE}
COPY --from=build /out/packages /usr/local/share/sortie/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive xargs -a /usr/local/share/sortie/packages \
       apt-get install -y -qq --no-install-recommends \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin sortie
COPY LICENSE /usr/local/share/sortie/
COPY --from=build /out/bin/ /usr/local/bin/

# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# Pilots, health and metrics.
EXPOSE 7678 7679 9678
HEALTHCHECK --interval=10s --timeout=6s --start-period=5s \
    CMD ["sortie-server", "--check-health", "127.0.0.1:7678"]
# It does not start without the token file, the certificate and its key. deploy/start.sh makes them.
CMD ["sortie-server", "--listen", "0.0.0.0:7678", "--token-file", "/run/secrets/sortie/token", \
     "--tls-cert", "/run/secrets/sortie/tls.crt", "--tls-key", "/run/secrets/sortie/tls.key", \
     "--health-listen", "0.0.0.0:7679", "--metrics-listen", "0.0.0.0:9678", "--log-format", "json"]
