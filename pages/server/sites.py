"""Sites are built only for the user of this machine: a build runs npm and pip, and takes a core."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import streamlit as st

from labeltrace.screens.dispatch.site_building import Sites
from labeltrace.sharing.classroom import is_classroom, is_loopback
from labeltrace.teaching.lessons.lesson import Lesson


def sites_at(url: str) -> Sites:
    """Behind a proxy the server listens on loopback, but the browser's address is another."""
    hosts = st.get_option("server.address"), urlsplit(url).hostname
    is_private = not is_classroom() and all(is_loopback(host or "") for host in hosts)
    return Sites(_zipped if is_private else None)


def _zipped(title: str, lessons: Sequence[Lesson]) -> bytes:
    from labeltrace.site.build import site_files
    from labeltrace.site.destination import site_zip

    return site_zip(site_files(title, lessons))
