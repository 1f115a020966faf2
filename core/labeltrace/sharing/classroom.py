"""Sharing the app on the local network. Nothing here sends a packet."""

import os
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

CLASSROOM_VARIABLE = "LABELTRACE_CLASSROOM"
MODEL_VARIABLE = "LABELTRACE_MODEL"
EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "vir", "vmnet", "vmware", "vbox", "tun", "utun", "wg", "tail")


def is_classroom() -> bool:
    return os.environ.get(CLASSROOM_VARIABLE, "0") not in ("", "0")


def network_addresses(listening_on: str | None) -> list[str]:
    """Return the addresses at which others can reach a server that listens there, read from this
    machine's interfaces. Those of containers, virtual machines and VPNs come last."""
    import psutil

    if listening_on and listening_on not in (EVERY_INTERFACE, "::"):
        return [listening_on]
    is_up = {name: state.isup for name, state in psutil.net_if_stats().items()}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(each.address).is_link_local, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and is_up.get(name) and not is_loopback(each.address)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def with_host(url: str, host: str) -> str:
    parts = urlsplit(url)
    name = f"[{host}]" if ":" in host else host
    return parts._replace(netloc=name + (f":{parts.port}" if parts.port else "")).geturl()
