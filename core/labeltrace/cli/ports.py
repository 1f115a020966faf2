"""Finding a port to listen on."""

import errno
import socket

from labeltrace.base.errors import InputError, quote

_REASONS = {
    "EADDRINUSE": "the port is already in use. Choose another with --port",
    "EACCES": "this user may not open that port. Choose another with --port",
    "EADDRNOTAVAIL": "this machine has no such address",
    "EAFNOSUPPORT": "this machine has no such address",
}


def free_port(address: str, ports: list[int]) -> int:
    family, reason = socket.AF_INET6 if ":" in address else socket.AF_INET, ""
    try:
        socket.getaddrinfo(address, None, family)
    except (socket.gaierror, UnicodeError) as error:
        raise InputError(f"Cannot listen on {quote(address)}: there is no such address.") from error
    for port in ports:
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            reason = _reason(error)
        else:
            return port
    raise InputError(f"Cannot listen on {quote(address)}, port {ports[0]}: {reason}.")


def _reason(error: OSError) -> str:
    """Explain an error by its name, since numbers differ by system. Windows puts WSA before it."""
    name = errno.errorcode.get(error.errno or 0, "").removeprefix("WSA")
    return _REASONS.get(name, str(error.strerror or error))
