"""`labeltrace`, with any outside contact by its main process logged and blocked."""

import sys
from pathlib import Path

from labeltrace.cli.main import main
from labeltrace.sharing.classroom import is_loopback


def block_outside(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[0] if "get" in event else arguments[1]
        if "get" not in event and not isinstance(target, tuple):
            return  # a worker's local channel
        host = target[0] if isinstance(target, tuple) else target
        if host and not is_loopback(host):
            with LOG.open("a") as log:
                print(f"outside {host}", file=log)
            raise OSError("blocked")


if __name__ == "__main__":
    LOG = Path(sys.argv[1])
    sys.addaudithook(block_outside)
    main(sys.argv[2:])
