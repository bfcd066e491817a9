"""A real sshd on loopback, with throwaway keys and a configuration of its own."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.terminal import Terminal

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")


class Server:
    def __init__(self, folder, keep_alive):
        self.folder, self.port = folder, free_port()
        self.log, self.authorized = folder / "sshd.log", folder / "authorized_keys"
        host_key = self._new_key("host")
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {host_key}")
        settings = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "HostKey": folder / "host",
            "AuthorizedKeysFile": self.authorized,
            "PidFile": "none",
            "StrictModes": "no",  # it would refuse keys in a temporary folder
            "AuthenticationMethods": "publickey",
            "PermitUserRC": "no",
            "ClientAliveInterval": keep_alive,
            "ClientAliveCountMax": 2,
        }
        config = folder / "sshd_config"
        config.write_text("".join(f'{name} "{value}"\n' for name, value in settings.items()))
        self.log.touch()
        self.process = subprocess.Popen([SSHD, "-D", "-f", config, "-E", self.log])

    def wait_until_listening(self):
        deadline = time.monotonic() + 20
        while "Server listening" not in self.log.read_text():
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.01)

    def _new_key(self, name):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / name], check=True
        )
        return (self.folder / f"{name}.pub").read_text()

    def admit(self, name, *forced_command):
        """Make a key. One with a forced command gets the line that docs/server.md gives."""
        command = shlex.join(map(str, forced_command))
        options = f'restrict,pty,command="{command}" ' if command else ""
        with self.authorized.open("a") as file:
            file.write(options + self._new_key(name))

    def ssh(self, name):
        options = {
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "IdentityFile": self.folder / name,
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "BatchMode": "yes",
            "Port": self.port,
            "User": getpass.getuser(),
        }
        flags = [f"-o{option}={value}" for option, value in options.items()]
        return ["ssh", "-F", os.devnull, *flags]

    def connect(self, name, command="", **settings):
        return Terminal(*self.ssh(name), "-t", "127.0.0.1", command, **settings)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def keep_alive():
    """Seconds between the server's probes of a link. A test may override it."""
    return 15


@pytest.fixture
def server(tmp_path, need, keep_alive):
    need(SSHD and shutil.which("ssh"), "OpenSSH's server and client are not both installed")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # root's sshd won't start without it
    (folder := tmp_path / "ssh").mkdir()
    running = Server(folder, keep_alive)
    try:
        running.wait_until_listening()
        yield running
    finally:
        running.process.terminate()
        running.process.wait()
