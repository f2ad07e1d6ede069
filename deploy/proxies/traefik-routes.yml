# The routes that traefik.yml names. Put in your own name, certificates and servers.
http:
  routers:
    sortie:
      entryPoints: [sortie]
      rule: Host(`pilots.example.com`) && PathPrefix(`/sortie.v1.PilotService/`)
      service: sortie
      tls: {}
  services:
    sortie:
      loadBalancer:
        serversTransport: sortie
        # One for each replica.
        servers:
          - url: https://127.0.0.1:7678
  serversTransports:
    sortie:
      serverName: sortie
      rootCAs: [/etc/sortie/tls.crt]
      forwardingTimeouts:
        dialTimeout: 1s
        # All of a replica's worlds share one connection, so pings must find out when it is dead.
        readIdleTimeout: 10s

tls:
  certificates:
    - certFile: /etc/sortie/proxy.crt
      keyFile: /etc/sortie/proxy.key
