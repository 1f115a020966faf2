"""The address at which others can open this app."""

from urllib.parse import urlsplit

import streamlit as st

from labeltrace.sharing.classroom import is_classroom, is_loopback, network_addresses, with_host


def page_urls() -> list[str]:
    """Of the present page, the likeliest first. A lecturer's "localhost" is no use to a class."""
    page = urlsplit(st.context.url or f"http://localhost:{st.get_option('server.port')}")
    url = page._replace(path=page.path or "/", query="", fragment="").geturl()
    if not (is_classroom() and is_loopback(page.hostname or "")):
        return [url]
    hosts = network_addresses(st.get_option("server.address"))
    return [with_host(url, host) for host in hosts] or [url]
