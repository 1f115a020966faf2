"""What the app uses of Streamlit and Starlette beyond their documented interfaces.

These parts keep it offline and bound its memory, so it does not run without them.
"""

from functools import cache
from pkgutil import resolve_name

from labeltrace.base.errors import InputError

TESTED_VERSIONS = ("streamlit>=1.69.0,<1.70", "starlette>=1.11.2,<2")
_PARTS = (
    "streamlit.web.cli:main",
    "streamlit.net_util:get_internal_ip",
    "streamlit.net_util:get_external_ip",
    "streamlit.runtime:exists",
    "streamlit.runtime:get_instance",
    "streamlit.runtime:Runtime.is_active_session",
    "streamlit.runtime:Runtime.uploaded_file_mgr",
    "streamlit.runtime.scriptrunner:get_script_run_ctx",
    "streamlit.runtime.memory_uploaded_file_manager:MemoryUploadedFileManager.remove_file",
    "starlette.formparsers:MultiPartParser.parse",
    "starlette.formparsers:MultiPartParser.spool_max_size",
)
_PARTS_OF_INSTANCES: tuple[tuple[str, dict[str, object], str], ...] = (
    (
        "streamlit.runtime.memory_uploaded_file_manager:MemoryUploadedFileManager",
        {"upload_endpoint": "/"},
        "file_storage",
    ),
    ("starlette.formparsers:MultiPartParser", {"headers": {}, "stream": None}, "headers"),
    ("starlette.formparsers:MultiPartParser", {"headers": {}, "stream": None}, "stream"),
)


@cache
def check_streamlit_parts() -> None:
    try:
        for part in _PARTS:
            resolve_name(part)
        for owner, arguments, attribute in _PARTS_OF_INSTANCES:
            getattr(resolve_name(owner)(**arguments), attribute)
    except (ImportError, AttributeError, TypeError) as error:
        versions = " ".join(f'"{each}"' for each in TESTED_VERSIONS)
        raise InputError(
            f"This version of Streamlit or Starlette lacks a part that labeltrace needs ({error}). "
            f"Install versions that have it: pip install {versions}"
        ) from error
