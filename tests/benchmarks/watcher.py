"""Takes a server's first world from its inspector, as the viewer's page would."""

import json
import socket
import threading
import urllib.parse

UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Watcher:
    def __init__(self, url: str) -> None:
        address = urllib.parse.urlsplit(url)
        self.socket = socket.create_connection((address.hostname or "", address.port or 0))
        self.samples = 0
        self.thread = threading.Thread(target=self.watch, daemon=True)
        self.thread.start()

    def watch(self) -> None:
        wish = json.dumps({"world": 1, "ship": "1", "hz": 20}).encode()
        with self.socket:
            self.socket.sendall(UPGRADE)
            has_asked = False
            while data := self.socket.recv(1 << 20):
                self.samples += data.count(b'{"is":"sample"')
                if not has_asked and b'"number":1' in data:
                    # A text frame, with a mask of zeros.
                    self.socket.sendall(bytes([0x81, 0x80 + len(wish), 0, 0, 0, 0]) + wish)
                    has_asked = True

    def count_samples(self) -> int:
        """Once the server has gone."""
        self.thread.join()
        return self.samples
