"""Text that may hold a user's words. Markdown would turn those into links and images."""

from html import escape

import streamlit as st

from labeltrace.display.table import Table, to_html


def notice(message: str) -> None:
    st.html(f'<div class="notice" role="alert">{escape(message)}</div>')


def plain_text(text: str, name: str, *, strong: bool = False) -> None:
    look = "plain-text strong" if strong else "plain-text"
    st.html(f'<p class="{look}" data-testid="{name}">{escape(text)}</p>')


def plain_table(table: Table, name: str) -> None:
    st.html(f'<div class="plain-table" data-testid="{name}" tabindex="0">{to_html(table)}</div>')
