import pytest

from labeltrace.display.table import Table, to_text


def test_columns_are_as_wide_as_their_widest_cell():
    table = Table(["Name", "n"], [["a", "10"], ["longer", ""]], "A note.")
    assert to_text(table) == "Name    n\na       10\nlonger\nA note."
    assert to_text(Table(["Name", "n"], [])) == "Name  n"


@pytest.mark.parametrize("cell", ["0.50", "007", "1e-5", "1,000", "nan", "True", "  indented", "é"])
def test_a_cell_stays_as_it_was_written(cell):
    assert to_text(Table(["x", "y"], [[cell, cell]])).endswith(f"\n{cell}  {cell}")


def test_a_control_character_in_a_cell_becomes_a_space():
    assert to_text(Table(["x"], [["two\nlines"]])) == "x\ntwo lines"
    assert to_text(Table(["x", "y"], [["\x01", "kept"]])) == "x  y\n   kept"
