"""Makes sure that there are browsers for the tests. `start.py test` runs this, with its options."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.browser.harness import find_browser

GECKODRIVER_FOLDER = Path(sys.prefix, "geckodriver")
_APT_INSTALL = ("apt-get", "install", "-y", "-qq")


def _has_apt() -> bool:
    return bool(shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0)


def _is_debian() -> bool:
    """Ubuntu's packages of browsers are snaps."""
    return "ID=debian" in Path("/etc/os-release").read_text()


def _run(commands: list[list[str]]) -> None:
    for command in commands:
        subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


def _installers() -> list[list[list[str]]]:
    playwright = [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]
    if not _has_apt():
        return [playwright]
    playwright[0].append("--with-deps")
    if not _is_debian():
        return [playwright]
    debian = [["apt-get", "update", "-qq"], [*_APT_INSTALL, "chromium-headless-shell"]]
    return [debian, playwright]


def _install_other_engines() -> None:
    """Install Firefox and WebKit where that is possible. Elsewhere their tests skip."""
    is_missing = not all(map(shutil.which, ("firefox-esr", "WebKitWebDriver", "Xvfb")))
    if is_missing and _has_apt() and _is_debian():
        print("Installing Firefox and WebKit for the browser tests", flush=True)
        packages = ("--no-install-recommends", "firefox-esr", "webkit2gtk-driver", "xvfb")
        _run([["apt-get", "update", "-qq"], [*_APT_INSTALL, *packages]])
    has_driver = shutil.which("geckodriver") or GECKODRIVER_FOLDER.exists()
    if not has_driver and shutil.which("micromamba"):  # Debian has no geckodriver
        create = ("micromamba", "create", "-qy", "-c", "conda-forge")
        _run([[*create, "-p", str(GECKODRIVER_FOLDER), "geckodriver"]])


def main() -> None:
    if "--thorough" in sys.argv:
        _install_other_engines()
    for commands in _installers():
        if find_browser():
            return
        print("Installing Chromium for the browser tests", flush=True)
        _run(commands)
    if not find_browser():
        sys.exit(
            "Could not install Chromium. Install Chrome, or set LABELTRACE_BROWSER to its path."
        )


if __name__ == "__main__":
    main()
