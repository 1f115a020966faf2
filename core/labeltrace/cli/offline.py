"""Streamlit asks outside hosts for this machine's addresses: to print them when it listens on
every interface, and to judge a request from another origin. No setting turns off the second."""


def keep_streamlit_offline() -> None:
    from streamlit import net_util

    net_util.get_internal_ip = net_util.get_external_ip = lambda: None  # type: ignore[assignment]
