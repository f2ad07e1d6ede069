"""A host and a server with a real proxy between them. Name the class to run: Nginx, or Traefik."""

import json
import signal
import subprocess
import time
import unittest
import urllib.request
from dataclasses import dataclass
from typing import Any

from proxies import NAME, NginxProxy, Proxy, TraefikProxy, free_port
from support import BUILD, ROOT, Case

# About 2 MB of ticks.
BULK = ["--pilots=200", "--seconds=2.5", "--lockstep"]


@dataclass
class Server:
    process: subprocess.Popen[str]
    address: str
    metrics: str

    def ticks(self) -> float:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.metrics}/metrics") as page:
            return float(page.read().split(b"\nsortie_ticks_total ")[1].split()[0])


class Proxied(Case):
    kind: type[Proxy]

    def setUp(self) -> None:
        super().setUp()
        self.proxy = self.kind(self.folder)
        self.addCleanup(self.proxy.stop)
        self.access: list[str] = []

    def start(self, program: str, *flags: str) -> subprocess.Popen[str]:
        command = [str(BUILD / "bin" / program), *flags]
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe, text=True)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def serve(self, *flags: str) -> Server:
        ports = ["--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0"]
        process = self.start("sortie-server", *ports, "--log-level=error", "--threads=1", *flags)
        assert process.stdout
        address, metrics = [process.stdout.readline().split()[-1] for _ in ports]
        return Server(process, address, metrics)

    def serve_as_shipped(self, replicas: int, *flags: str) -> list[Server]:
        self.output(ROOT / "deploy/start.sh", "secrets", SORTIE_SECRETS=self.folder)
        self.output(
            *"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split(),
            *f"-subj /CN=proxy -addext subjectAltName=DNS:{NAME}".split(),
            *"-keyout proxy.key -out proxy.crt".split(),
        )
        secure = ["--token-file=token", "--tls-cert=tls.crt", "--tls-key=tls.key"]
        servers = [self.serve(*secure, *flags) for _ in range(replicas)]
        self.proxy.start_shipped([server.address for server in servers])
        self.access = ["--token-file=token", "--tls-ca=proxy.crt"]
        return servers

    def host(self, *flags: str) -> subprocess.Popen[str]:
        common = [f"--server={self.proxy.address}", "--warm-up-s=0", "--json"]
        return self.start("sortie-load", *common, *self.access, *flags)

    def flying(self, seconds: int, *servers: Server) -> tuple[subprocess.Popen[str], Server]:
        """A small world in real time, once it is under way, and the server that has it."""
        host = self.host("--pilots=2", "--hz=20", f"--seconds={seconds}")
        while host.poll() is None:
            for server in servers:
                if server.ticks() > 2:
                    return host, server
            time.sleep(0.02)
        self.fail(host.communicate()[1])

    def finish(self, host: subprocess.Popen[str]) -> tuple[dict[str, Any], str]:
        out, said = host.communicate(timeout=300)
        self.assertEqual(host.returncode, 0, said)
        figures = json.loads(out)
        self.assertEqual(figures["problems"], 0, said)
        return figures, said

    def assert_came_back(self, host: subprocess.Popen[str], cause: str) -> None:
        figures, said = self.finish(host)
        self.assertGreaterEqual(figures["breaks"], 1)
        self.assertIn(cause, said)

    def assert_fails(self, host: subprocess.Popen[str], cause: str) -> None:
        self.assertIn(cause, host.communicate(timeout=300)[1])
        self.assertEqual(host.returncode, 1)

    def test_the_shipped_settings_carry_a_long_stream_over_tls_by_name(self) -> None:
        self.serve_as_shipped(1)
        figures, _ = self.finish(self.host(*BULK))
        self.assertEqual((figures["breaks"], figures["pilot_ticks"]), (0, 200 * 150))

    def test_a_world_moves_from_a_replica_that_is_killed(self) -> None:
        servers = self.serve_as_shipped(2)
        host, server = self.flying(3, *servers)
        server.process.kill()
        self.assert_came_back(host, "the server behind it stopped")
        servers.remove(server)
        self.assertGreater(servers[0].ticks(), 0)

    def test_the_servers_refusal_reaches_a_host_that_waits_for_its_reply(self) -> None:
        self.serve_as_shipped(1, "--max-message-mb=2")
        self.assert_fails(self.host("--pilots=30000", "--lockstep"), "refused the world")

    def test_a_spell_with_no_route_is_not_the_end(self) -> None:
        server = self.serve()
        self.proxy.start_plain(server.address)
        host, _ = self.flying(4, server)
        self.proxy.start_plain(None)
        time.sleep(1)  # Longer than the SDK waits between tries.
        ticks = server.ticks()
        self.proxy.start_plain(server.address)
        self.assert_came_back(host, "likely")
        self.assertGreater(server.ticks(), ticks)

    def test_a_missing_route_is_named(self) -> None:
        self.proxy.start_plain(None)
        self.assert_fails(self.host(), "no route")

    def test_a_missing_server_is_named(self) -> None:
        self.proxy.start_plain(f"127.0.0.1:{free_port()}")
        self.assert_fails(self.host(), "a proxy that cannot reach the server")

    def test_a_timeout_during_a_pause_is_named_and_the_world_comes_back(self) -> None:
        server = self.serve()
        self.proxy.start_plain(server.address, timeout_s=2)
        host, _ = self.flying(4, server)
        # The server stops too, as it would otherwise talk through the first 10 s of the pause.
        for process in (host, server.process):
            process.send_signal(signal.SIGSTOP)
        time.sleep(2.5)
        for process in (server.process, host):
            process.send_signal(signal.SIGCONT)
        self.assert_came_back(host, "likely a proxy's timeout")


class Nginx(Proxied):
    kind = NginxProxy

    def test_the_default_body_limit_is_named_and_the_world_comes_back(self) -> None:
        self.proxy.start_plain(self.serve().address)
        self.assert_came_back(self.host(*BULK), "client_max_body_size")


class Traefik(Proxied):
    kind = TraefikProxy

    def test_the_default_time_limit_is_named_and_the_world_comes_back(self) -> None:
        server = self.serve()
        self.proxy.start_plain(server.address)
        self.assert_came_back(self.flying(63, server)[0], "after 60 s; likely a proxy's timeout")

    def test_the_shipped_settings_have_no_time_limit(self) -> None:
        host, _ = self.flying(63, *self.serve_as_shipped(1))
        self.assertEqual(self.finish(host)[0]["breaks"], 0)


if __name__ == "__main__":
    unittest.main(defaultTest="Nginx")
