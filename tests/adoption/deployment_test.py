"""The commands in the image and in deploy/, run on loopback with secrets from start.sh."""

import json
import re
import unittest

from support import BUILD, ROOT, Case, server

START = ROOT / "deploy/start.sh"
MOUNT = "/run/secrets/sortie"


class Deployment(Case):
    def make_secrets(self, *names: str) -> dict[str, str]:
        self.output(START, "secrets", *names, SORTIE_SECRETS="secrets")
        return {file.name: file.read_text() for file in (self.folder / "secrets").iterdir()}

    def test_secrets_are_private_and_made_once(self) -> None:
        made = self.make_secrets("pilots.test")
        self.assertCountEqual(made, ["token", "tls.crt", "tls.key"])
        self.assertEqual((self.folder / "secrets").stat().st_mode & 0o777, 0o700)
        refused = self.attempt(START, "secrets", "other.test", SORTIE_SECRETS="secrets")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("is not for other.test", refused.stderr)
        self.assertEqual(self.make_secrets("pilots.test"), made)

    def test_the_image_serves_the_load_tests_only_over_tls(self) -> None:
        self.make_secrets()
        secrets = str(self.folder / "secrets")
        text = (ROOT / "Dockerfile").read_text().replace("\\\n", "").replace(MOUNT, secrets)
        command = json.loads(re.sub(r"0\.0\.0\.0:\d+", "127.0.0.1:0", text.split("\nCMD")[-1]))
        self.assertEqual(command[:2], ["sortie-server", "--listen"])
        with server(*command[3:]) as (address, *_):
            load = [BUILD / "bin/sortie-load", "--server", address, "--lockstep", "--pilots=2"]
            load += ["--seconds=0.5", "--warm-up-s=0"]
            for file in ("compose.yaml", "kubernetes/load-job.yaml"):
                text = (ROOT / "deploy" / file).read_text().replace(MOUNT, secrets)
                self.output(*load, *re.findall(r"--(?:token-file|tls-ca)=\S+", text))
                self.make_secrets(*re.findall(r"--server=(\w+)", text))
            in_clear = self.attempt(*load, f"--token-file={secrets}/token")
            self.assertIn("likely it wants TLS", in_clear.stderr)

    def test_a_host_sends_its_token_in_clear_only_when_told_that_the_link_is_safe(self) -> None:
        token = f"--token-file={self.write('token', 'open-sesame')}"
        with server(token, "--link-is-encrypted") as (address,):
            # This is loopback too, but the SDK does not know it for that.
            disguised = address.replace("127.0.0.1", "[::ffff:127.0.0.1]")
            for program, *words in (
                ("sortie-arena", "duel"),
                ("sortie-jsbsim", "duel"),
                ("sortie-load", "--pilots=2", "--lockstep"),
            ):
                host = [BUILD / "bin" / program, *words, "--seconds=1", token]
                host.append(f"--server={disguised}")
                self.assertIn("unencrypted", self.attempt(*host).stderr, program)
                self.output(*host, "--link-is-encrypted")


if __name__ == "__main__":
    unittest.main()
