"""How one server is set up, and the limits that follow from that."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from labeltrace.data import limits
from labeltrace.sharing.classroom import is_loopback, network_addresses, with_host


class Visitor(NamedTuple):
    tab: str
    """A random token, which only that tab knows."""
    root: str
    """The app's address, as the browser has it."""
    is_private: bool


@dataclass(frozen=True)
class Settings:
    is_classroom: bool = False
    address: str | None = "localhost"
    """Where it listens. None is every interface."""
    base_path: str = ""
    allowed_hosts: Sequence[str] = ()
    """Streamlit's `server.allowedHosts`. If there are none, any will do."""
    allowed_origins: Sequence[str] | None = ()
    """Besides the server's own and this machine's. None allows any."""
    model: str = ""
    """A language model to offer: a name on the hub, or a folder."""

    @property
    def prefix(self) -> str:
        """The start of every path: "/", or such as "/course/"."""
        path = self.base_path.strip("/")
        return f"/{path}/" if path else "/"

    @property
    def file_mb(self) -> int:
        """The limit for one upload."""
        return 5 if self.is_classroom else limits.FILE_MB

    @property
    def store_mb(self) -> int:
        """The limit for all users' files, with what is made from them."""
        return 400 if self.is_classroom else 3_000

    @property
    def worker_mb(self) -> int:
        """The limit for one worker process."""
        return 1_000 if self.is_classroom else int(psutil.virtual_memory().total / 2e6)

    @property
    def quick_workers(self) -> int:
        return max(2, min(os.cpu_count() or 2, 4)) if self.is_classroom else 2

    def is_private(self, host: str) -> bool:
        """Return whether only this machine's user can have sent a request with this Host header.

        Behind a proxy the server listens on loopback, but the browser names another host.
        """
        names = self.address, urlsplit(f"//{host}").hostname
        return not self.is_classroom and all(is_loopback(name or "") for name in names)

    def public_urls(self, root: str) -> list[str]:
        """Return where others can open the app that a browser has at `root`, likeliest first."""
        # A lecturer's "localhost" is no use to a class.
        if not (self.is_classroom and is_loopback(urlsplit(root).hostname or "")):
            return [root]
        return [with_host(root, host) for host in network_addresses(self.address)] or [root]
