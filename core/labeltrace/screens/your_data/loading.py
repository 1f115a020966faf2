"""Works out the table and the data set that a state describes, through the tab's memory."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import TypeVar

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError
from labeltrace.data.columns.roles import dataset_of
from labeltrace.data.formats.choosing import with_choices
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.reading import data_and_xml, read_files
from labeltrace.data.formats.unpacking import File
from labeltrace.data.formats.workbook import first_cells
from labeltrace.data.loading import layout_of, roles_of
from labeltrace.screens.common.memory import TabMemory, UploadedFile
from labeltrace.screens.common.own_data import OwnData
from labeltrace.screens.your_data.roles import Plan, plan_for
from labeltrace.screens.your_data.state import DataState

Value = TypeVar("Value")


class FileGoneError(InputError):
    """The server has lost a file. Unlike other refusals, this ends when it is loaded again."""

    def __str__(self) -> str:
        return f"The server no longer has {self.args[0]}. Load it again; your choices are kept."


def cached_or_refused(memory: TabMemory, key: Hashable, make: Callable[[], Value]) -> Value:
    """Cache a value or its `InputError`, so that a bad file is not read again on each request."""

    def make_unless_refused() -> Value:
        if earlier := memory.find(("refusal", key)):
            raise copy(earlier)
        return make()

    try:
        return memory.cached(key, make_unless_refused)
    except InputError as error:
        refusal = copy(error)  # without its traceback, which holds the file
        if not isinstance(error, FileGoneError):
            memory.cached(("refusal", key), lambda: refusal)
        raise


def is_gone(state: DataState, memory: TabMemory) -> bool:
    if state.openml:
        return memory.find(state.download) is None
    return not all(memory.has_file(file.id) for file in state.files)


def content_of(file: UploadedFile, memory: TabMemory) -> File:
    if (content := memory.read_file(file.id)) is None:
        raise FileGoneError(file.name)
    return File(file.name, content)


def sheets_in(files: Sequence[UploadedFile], memory: TabMemory) -> list[str]:
    """Return a workbook's sheets; none for another format. Refuse files that hold no table."""

    def read() -> list[str]:
        data, _ = data_and_xml([content_of(file, memory) for file in files])
        return list(first_cells(data.content)) if data.is_workbook else []

    return cached_or_refused(memory, ("sheets", tuple(files)), read)


def table_of(state: DataState, memory: TabMemory) -> DataTable:
    layout = layout_of(state.options)

    def read() -> DataTable:
        if not state.openml:
            return read_files([content_of(file, memory) for file in state.files], layout)
        if (table := memory.find(state.download)) is None:
            raise FileGoneError(state.name)
        return with_choices(table, layout.columns)

    return cached_or_refused(memory, ("table", state.files, state.openml, layout), read)


def plan_of(state: DataState, memory: TabMemory) -> Plan:
    key = repr([state.files, state.openml, state.options, state.meanings, state.order, state.bins])
    return cached_or_refused(memory, key, lambda: plan_for(state, table_of(state, memory)))


def data_of(state: DataState, memory: TabMemory) -> OwnData:
    """Return the data set. An `InputError` says what must be chosen, answered or mended first."""
    roles = roles_of(plan_of(state, memory).settled_options())
    id_ = fingerprint(repr([state.files, state.openml, layout_of(state.options), roles]))
    dataset = cached_or_refused(memory, id_, lambda: dataset_of(table_of(state, memory), roles))
    return OwnData(dataset, id_, memory)
