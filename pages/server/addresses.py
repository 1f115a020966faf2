"""The address at which others can open this app."""

from urllib.parse import urlsplit

import streamlit as st

from labeltrace.sharing.classroom import is_classroom, is_loopback, network_addresses, with_host


def app_urls(path: str) -> list[str]:
    """Of the first page, given the present one's path; the likeliest first. A lecturer's
    "localhost" is no use to a class."""
    port, base_path = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
    page = urlsplit(st.context.url or f"http://localhost:{port}/{base_path}")
    root = page.path.removesuffix(f"/{path}").rstrip("/") + "/"
    url = page._replace(path=root, query="", fragment="").geturl()
    if not (is_classroom() and is_loopback(page.hostname or "")):
        return [url]
    hosts = network_addresses(st.get_option("server.address"))
    return [with_host(url, host) for host in hosts] or [url]
