"""The page "Join": the address and its QR code, for the projector."""

from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from labeltrace.sharing.classroom import is_loopback
from pages.host.text import notice
from pages.server.addresses import app_urls


def show_join() -> None:
    urls = [url.removesuffix("/") for url in app_urls("join")]
    url = urls[0]
    if len(urls) > 1:
        url = st.sidebar.selectbox("This machine has several addresses", urls, filter_mode=None)
    with st.sidebar:
        if is_loopback(urlsplit(url).hostname or ""):
            notice(
                "Only this machine can open this address. Join a network and start without "
                "--address, or open this page through your proxy."
            )
        else:
            st.caption(
                "Anyone on this network can open the app. If phones cannot, a firewall is in "
                "the way, or the network keeps devices apart: see “Classroom” in the manual."
            )
    code = segno.make(url, micro=False).svg_data_uri(light="white")
    st.html(
        f'<div class="join"><h1 data-testid="address">{escape(url)}</h1>'
        f'<img src="{code}" alt="QR code of the address"></div>'
    )
