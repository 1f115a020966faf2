"""`labeltrace`, with a log of fits and stopped work. Outside contact is logged and blocked."""

import sys
from pathlib import Path

from labeltrace.chains.judging import comparison
from labeltrace.cli.main import main
from labeltrace.experiments import trained_samples
from labeltrace.experiments.studies import running
from labeltrace.sharing.classroom import is_loopback


def note(line):
    with LOG.open("a") as log:
        print(line, file=log)


def block_outside(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[0] if "get" in event else arguments[1]
        host = target[0] if isinstance(target, tuple) else target
        if host and not is_loopback(host):
            note(f"outside {host}")
            raise OSError("blocked")


def watch(module, name, started="", stopped=""):
    work = getattr(module, name)

    def watched(*arguments, **options):
        note(started)
        try:
            return work(*arguments, **options)
        except BaseException:
            note(stopped)
            raise

    setattr(module, name, watched)


if __name__ == "__main__":
    LOG = Path(sys.argv[1])
    sys.addaudithook(block_outside)
    watch(trained_samples, "_train", started="fit")
    watch(running, "run_study", stopped="stopped experiment")
    watch(comparison, "compare", stopped="stopped search")
    main(sys.argv[2:])
