"""Real proxies on loopback, with their default settings or with those in deploy/proxies/."""

import os
import re
import shutil
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from pathlib import Path

from support import ROOT

NAME = "localhost"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Proxy(ABC):
    """The folder holds its files, the servers' tls.crt, and its own proxy.crt and proxy.key."""

    program = ""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        self.address = f"{NAME}:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def start_plain(self, server: str | None, timeout_s: int | None = None) -> None:
        """Without TLS, and with defaults but for the timeout. With no server, it has no route."""

    @abstractmethod
    def start_shipped(self, servers: list[str]) -> None:
        """It has a certificate only for a host that asks for NAME."""

    def shipped(self, file: str) -> str:
        text = (ROOT / "deploy/proxies" / file).read_text()
        return text.replace("/etc/sortie", str(self.folder)).replace("pilots.example.com", NAME)

    def on_loopback(self, text: str, port: str) -> str:
        assert text.count(port) == 1
        return text.replace(port, f"127.0.0.1:{self.port}")

    @staticmethod
    def with_servers(text: str, servers: list[str]) -> str:
        (line,) = re.findall(r".*127\.0\.0\.1:7678.*\n", text)
        return text.replace(line, "".join(line.replace("127.0.0.1:7678", s) for s in servers))

    def run(self, *flags: str) -> None:
        self.stop()
        program = shutil.which(self.program, path=os.environ["PATH"] + ":/usr/sbin")
        assert program, f"{self.program} is not on PATH; see docs/deploy.md"
        log = self.folder / "proxy.log"
        with log.open("w") as file:
            self.process = subprocess.Popen(
                [program, *flags], cwd=self.folder, stdout=file, stderr=file
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise AssertionError(log.read_text())

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()


class NginxProxy(Proxy):
    program = "nginx"

    def start(self, http: str) -> None:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {folders}\n{http} }}"
        )
        self.run("-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr")

    def start_plain(self, server: str | None, timeout_s: int | None = None) -> None:
        route = f"grpc_pass {server};" if server else "return 404;"
        if timeout_s:
            route += f"grpc_read_timeout {timeout_s}s;"
        self.start(f"server {{ listen 127.0.0.1:{self.port} http2; location / {{ {route} }} }}")

    def start_shipped(self, servers: list[str]) -> None:
        text = self.with_servers(self.on_loopback(self.shipped("nginx.conf"), "443"), servers)
        # nginx overlooks a port when it picks a server block, but not in this variable.
        for ending in ("crt", "key"):
            shutil.copy(self.folder / f"proxy.{ending}", self.folder / f"{NAME}.{ending}")
        self.start(text.replace("/proxy.", "/$ssl_server_name."))


class TraefikProxy(Proxy):
    program = "traefik"

    def start(self, install: str, routes: str) -> None:
        (self.folder / "traefik.yml").write_text(install)
        (self.folder / "traefik-routes.yml").write_text(routes)
        self.run("--configFile", "traefik.yml")

    def start_plain(self, server: str | None, timeout_s: int | None = None) -> None:
        install = self.on_loopback(self.shipped("traefik.yml"), ":443")
        timeout = f"readTimeout: {timeout_s}s" if timeout_s else "writeTimeout: 0"  # A default.
        path = "/" if server else "/elsewhere"
        self.start(
            install.replace("readTimeout: 0", timeout),
            "http:\n"
            f"  routers: {{all: {{rule: 'PathPrefix(`{path}`)', service: all}}}}\n"
            "  services:\n"
            f"    all: {{loadBalancer: {{servers: [url: 'h2c://{server or self.address}']}}}}\n",
        )

    def start_shipped(self, servers: list[str]) -> None:
        self.start(
            self.on_loopback(self.shipped("traefik.yml"), ":443"),
            self.with_servers(self.shipped("traefik-routes.yml"), servers),
        )
