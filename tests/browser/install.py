"""Makes sure that there is a browser for the tests. `start.py test` runs this."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.browser.harness import find_browser


def _installers() -> list[list[list[str]]]:
    playwright = [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return [playwright]
    playwright[0].append("--with-deps")
    if "ID=debian" not in Path("/etc/os-release").read_text():  # Ubuntu's package is a snap
        return [playwright]
    install = ["apt-get", "install", "-y", "-qq", "chromium-headless-shell"]
    debian = [["apt-get", "update", "-qq"], install]
    return [debian, playwright]


def main() -> None:
    for commands in _installers():
        if find_browser():
            return
        print("Installing Chromium for the browser tests", flush=True)
        for command in commands:
            subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    if not find_browser():
        sys.exit(
            "Could not install Chromium. Install Chrome, or set LABELTRACE_BROWSER to its path."
        )


if __name__ == "__main__":
    main()
