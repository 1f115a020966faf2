import bz2

import arff
import numpy as np
import pytest
from scipy import sparse

from labeltrace import InputError, load_dataset
from labeltrace.data.formats.reading import read_source

HEADER = """% a remark
@RELATION 'songs: -C -2' % another
@attribute 'it\\'s size' NUMERIC
@attribute mood{calm, 'very, wild'}
@attribute rock {1,0}
@attribute happy {0,1}
@DATA
"""
NESTED = '<labels xmlns="x"><label name="happy"><label name="rock"/></label></labels>'


@pytest.mark.parametrize(
    "rows",
    [
        "1.5,calm,1,0\n?,'very, wild',0,1 % remark\n",
        '1.5\tcalm\t1\t0\n\n% remark\n? , "very, wild" , 0 , 1, {2}',
        "{0 1.5}\n{0 ?, 1 'very, wild', 2 0, 3 1}",
        "{0 1.5}\n?,'very, wild',0,1",
    ],
)
def test_dense_and_sparse_rows_agree_and_an_omitted_value_is_the_first_declared(load, rows):
    data = load(HEADER + rows)
    assert data.feature_names == ("it's size", "mood = calm", "mood = very, wild")
    assert np.array_equal(
        sparse.csr_array(data.X).toarray(), [[1.5, 1, 0], [np.nan, 0, 1]], equal_nan=True
    )
    assert (data.label_names, data.Y.tolist()) == (("rock", "happy"), [[1, 0], [0, 1]])


def test_the_xml_beside_the_file_wins_and_may_be_nested(load, tmp_path):
    (tmp_path / "songs.xml").write_text(NESTED)
    text = HEADER.replace("-C -2", "-C 1") + "1,calm,1,0"
    assert load(text, name="songs-train.arff").label_names == ("rock", "happy")
    assert "other labels are not used" in load(text, ["rock"], name="songs.arff").notes[0]


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY e "rock">]><labels><label name="&e;"/></labels>', "entities"),
        ("<labels><label name='jazz'/></labels>", "does not belong to this file"),
        ("<labels>", "not well-formed"),
    ],
)
def test_a_bad_xml_is_named(load, tmp_path, xml, message):
    (tmp_path / "songs.xml").write_text(xml)
    with pytest.raises(InputError, match=message):
        load(HEADER + "1,calm,1,0", name="songs.arff")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,calm,1", "Line 8: it has 3 values"),
        ("1,calm,1,0\n1,calm,1,2", 'Line 9: "2" is not among the values of "happy"'),
        ("x,calm,1,0", "is numeric"),
        ("1,'calm,1,0", "quote is not closed"),
        ("{9 1}", "index 9"),
        ("{0 1, 0 2}", "index 0"),
        ("{0 1", "must end with"),
    ],
)
def test_a_bad_row_is_named(load, rows, message):
    with pytest.raises(InputError, match=message):
        load(HEADER + rows)


@pytest.mark.parametrize(
    ("name", "rows", "columns", "labels", "cardinality"),
    [
        ("emotions.arff", 593, 72, 6, 1.868),
        ("flags.arff", 194, 19, 7, 3.392),
        ("yeast.arff", 2417, 103, 14, 4.237),
        ("medical.arff", 978, 1449, 45, 1.245),
        ("enron.arff", 1702, 1001, 53, 3.378),
        ("enron-meka.arff.bz2", 1702, 1001, 53, 3.378),
        ("bibtex.arff", 7395, 1836, 159, 2.402),
        ("corel5k.arff", 5000, 499, 374, 3.522),
        ("mediamill-2500.arff", 2500, 120, 101, 4.353),
    ],
)
def test_the_papers_data_has_its_published_shape(shared, name, rows, columns, labels, cardinality):
    data = load_dataset(shared / "benchmarks" / name)
    assert data.Y.shape == (rows, labels)
    assert len({feature.partition(" = ")[0] for feature in data.feature_names}) == columns
    assert data.Y.sum(axis=1).mean() == pytest.approx(cardinality, abs=5e-4)
    assert sparse.issparse(data.X) or name != "bibtex.arff"


def test_the_graded_data_of_the_interval_paper_loads(shared):
    bela = load_dataset(shared / "benchmarks" / "bela-e.csv", ["q1..q48"])
    assert (bela.X.shape, bela.Y.shape, bela.grades) == ((1930, 2), (1930, 48), (1, 2, 3, 4, 5))
    jester = load_dataset(
        shared / "benchmarks" / "jester-1.1.csv", ["joke1..joke5"], bins=(-10, 10, 5)
    )
    assert (jester.X.shape, jester.Y.shape) == ((7200, 95), (7200, 5))


@pytest.mark.parametrize(
    "name",
    [
        "benchmarks/flags.arff",
        "benchmarks/medical.arff",
        "arff/weka_labor.arff",
        "arff/liac_issue69.arff",
    ],
)
def test_every_cell_is_what_liac_arff_reads(shared, name):
    table, text = read_source(shared / name), (shared / name).read_bytes()
    theirs = arff.loads((bz2.decompress(text) if name.endswith("bz2") else text).decode())["data"]
    for place, cells in enumerate(zip(*theirs, strict=True)):
        assert table.texts(place) == [
            f"{c:.15g}" if isinstance(c, float) else c or "" for c in cells
        ]


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "boomer_meka.arff": (14, 7),
        "boomer_weather.arff": (14, 7),
        "meka_Music-test.arff": (101, 77),
        "meka_solar_flare.arff": (323, 13),
        "mulan_sparseDataSet-test.arff": (61, 505),
        "scipy_missing.arff": (3, 2),
        "scipy_nodata.arff": (0, 5),
        "scipy_quoted_nominal_spaces.arff": (6, 2),
        "scipy_test5.arff": (3, 5),
        "scipy_test7.arff": (6, 5),
        "weka_FilterTest.arff": (21, 7),
        "sklearn_openml_emotions_head.arff.gz": (13, 78),
        "skmultilearn_example.arff": (65, 26),
        "scipy_test2.arff": "values, but the header declares",
        "scipy_test9.arff": "relational",
    }.items(),
)
def test_public_arff_files_read_or_are_refused(shared, name, expected):
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            read_source(shared / "arff" / name)
    else:
        assert read_source(shared / "arff" / name).cells.shape == expected
