# Traefik's install configuration: traefik --configFile traefik.yml. See docs/deploy.md.
global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  sortie:
    address: ":443"
    transport:
      respondingTimeouts:
        # A world's whole life is one request, which the default would cut after 60 s. This holds for
        # the whole entry point, so give Sortie one of its own.
        readTimeout: 0

providers:
  file:
    filename: /etc/sortie/traefik-routes.yml
