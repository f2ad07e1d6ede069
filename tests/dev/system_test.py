"""`./dev dependencies` on made-up systems, whose commands are stand-ins."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

DEV = Path(__file__).resolve().parents[2] / "dev"
REAL_COMMANDS = ("bash", "cat", "dirname", "env", "install", "sed", "sort", "uname")
# The version in the folder's file for the package that is the last argument, or else in `others`.
LOOK_UP = 'version=$(cat "$HOME/{0}/${{*: -1}}" 2>/dev/null || cat "$HOME/{0}/others")\n'
RECENT = "99999999-1"


class System(unittest.TestCase):
    """Each test starts as root on a Debian 12 that has everything."""

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("log", "")
        self.write("os-release", 'ID=debian\nVERSION_ID="12"\n')
        self.write("installed/others", RECENT)
        self.write("offered/others", RECENT)
        self.command("id", "echo 0")
        self.command("cmake", "echo cmake version 3.25.1")
        self.compiler("c++", "c++ (Debian 12.2.0-14) 12.2.0", "12")
        self.command("apt-get", 'echo "apt-get $*" >>"$HOME/log"')
        self.command(
            "apt-cache", LOOK_UP.format("offered") + 'echo "  Candidate: ${version:-(none)}"'
        )
        self.command(
            "dpkg-query", LOOK_UP.format("installed") + '[[ $version ]] && echo installed $version'
        )
        for name in REAL_COMMANDS:
            (self.home / "bin" / name).symlink_to(str(shutil.which(name)))

    def write(self, name: str, text: str) -> Path:
        path = self.home / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def command(self, name: str, script: str) -> None:
        self.write(f"bin/{name}", f"#!/usr/bin/env bash\n{script}\n").chmod(0o755)

    def compiler(self, name: str, banner: str, version: str) -> None:
        self.command(name, f'[[ $1 == --version ]] && echo "{banner}" || echo {version}')

    def remove(self, *commands: str) -> None:
        for name in commands:
            (self.home / "bin" / name).unlink()

    def package(self, name: str, installed: str = "", offered: str = RECENT) -> None:
        self.write(f"installed/{name}", installed)
        self.write(f"offered/{name}", offered)

    def dev(self, status: int, command: str = "dependencies", **variables: str) -> str:
        variables |= {
            "HOME": str(self.home),
            "PATH": str(self.home / "bin"),
            "SORTIE_OS_RELEASE": str(self.home / "os-release"),
        }
        result = subprocess.run(
            [str(DEV), *command.split()], env=variables, capture_output=True, text=True, timeout=60
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def log(self) -> str:
        return (self.home / "log").read_text()

    def installed(self) -> list[str]:
        return self.log().partition("--no-install-recommends")[2].split()

    def test_a_complete_system_is_left_alone(self) -> None:
        for version in (12, 13):
            self.write("os-release", f'ID=debian\nVERSION_ID="{version}"\n')
            self.assertEqual(self.dev(0), "")
        self.assertEqual(self.log(), "")

    def test_only_what_is_missing_or_too_old_is_installed(self) -> None:
        self.remove("cmake")
        self.package("cmake", offered="3.25.1-1")
        self.package("ccache")
        self.package("libgrpc++-dev", installed="1.30.2-3", offered="1.51.1-3+b1")
        self.package("libembree-dev", installed="4.3.3+dfsg-1")
        self.dev(0)
        self.assertCountEqual(self.installed(), ["cmake", "ccache", "libgrpc++-dev"])

    def test_an_old_system_is_told_all_that_it_lacks_and_gets_nothing(self) -> None:
        self.write("os-release", 'ID=ubuntu\nVERSION_ID="22.04"\nPRETTY_NAME="Ubuntu 22.04"\n')
        self.command("cmake", "echo cmake version 3.22.1")
        self.compiler("c++", "c++ (Ubuntu 11.4.0) 11.4.0", "11")
        self.package("ccache")
        self.package("libgrpc++-dev", offered="1.30.2-3build6")
        self.package("libspdlog-dev", offered="1:1.9.2+ds-0.2")
        self.package("libstb-dev", offered="")
        said = self.dev(1)
        self.assertIn("this is Ubuntu 22.04", said)
        self.assertRegex(said, r"CMake 3\.25 or later: \S+ is 3\.22\.1")
        self.assertIn("GCC 12 or later: c++ is 11", said)
        self.assertIn("libgrpc++-dev >= 1.51: apt offers 1.30.2-3build6", said)
        self.assertIn("libspdlog-dev >= 1.10: apt offers 1:1.9.2+ds-0.2", said)
        self.assertIn("libstb-dev: apt offers none", said)
        self.assertEqual(self.installed(), [])

    def test_an_untested_system_with_the_right_versions_goes_on(self) -> None:
        self.write("os-release", 'ID=ubuntu\nVERSION_ID="24.04"\nPRETTY_NAME="Ubuntu 24.04"\n')
        self.package("ccache")
        self.assertIn("tested on Debian 12 and 13, and this is Ubuntu 24.04", self.dev(0))
        self.assertEqual(self.installed(), ["ccache"])

    def test_the_compiler_is_the_one_that_cxx_names(self) -> None:
        self.compiler("clang++", "Debian clang version 13.0.1", "13.0.1")
        self.assertIn("Clang 14 or later: clang++ is 13.0.1", self.dev(1, CXX="clang++"))
        self.assertIn("there is no g++-15", self.dev(1, CXX="g++-15"))

    def test_a_command_is_checked_whole_before_any_part_is_installed(self) -> None:
        self.package("ccache")
        self.package("eslint")
        self.package("chromium", offered="")
        self.assertIn("chromium: apt offers none", self.dev(1, "lint"))
        self.assertEqual(self.installed(), [])

    def test_nginx_is_installed_with_no_site_and_a_users_own_site_is_kept(self) -> None:
        self.package("nginx")
        site = self.home / "nginx/sites-enabled/default"
        # The command stops at this failure, before it builds anything.
        self.command("apt-get", f'[[ $1 == update ]] || {{ cat "{site}" >"$HOME/log"; exit 7; }}')
        self.dev(7, "test", SORTIE_NGINX_SITE=str(site))
        self.assertRegex(self.log(), r"\A(#.*\n)+\Z")
        site.write_text("server {}")
        self.dev(7, "test", SORTIE_NGINX_SITE=str(site))
        self.assertEqual(self.log(), "server {}")

    def test_a_user_installs_with_sudo_or_is_told_what_root_must_run(self) -> None:
        self.command("id", "echo 1000")
        self.package("ccache")
        self.assertIn("As root, run: apt-get install ccache", self.dev(1))
        self.assertEqual(self.log(), "")
        self.command("sudo", 'echo -n "sudo " >>"$HOME/log"; "$@"')
        self.dev(0)
        self.assertRegex(self.log(), "sudo apt-get install .* ccache\n")

    def test_without_apt_the_tools_are_still_checked(self) -> None:
        self.remove("apt-get", "apt-cache", "dpkg-query")
        self.assertRegex(self.dev(0), "needs the likes of: .*libembree-dev>=3.13")
        self.remove("cmake")
        self.assertIn("lacks:\n  cmake >= 3.25\n", self.dev(1))

    def test_portability_says_that_micromamba_is_missing(self) -> None:
        self.package("rsync")
        self.assertIn("lacks:\n  micromamba on PATH", self.dev(1, "portability conda"))
        self.assertEqual(self.installed(), [])


if __name__ == "__main__":
    unittest.main()
