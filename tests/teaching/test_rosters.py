import json

import pytest

from labeltrace import InputError
from labeltrace.teaching.homework.roster import read_roster
from tests.screens.test_homework_screen import new_tab
from tests.teaching.homework_tools import CASES, run

ROSTERS = CASES / "rosters"
MAILED = [("Ann Lee", "a@x"), ("Bo Chan", "b@x")]
QUICK = ("--seed", 1, "--method", "greedy")


@pytest.mark.parametrize(
    ("name", "students", "said"),
    [
        ("canvas", [("Alpha, First", "501"), ("Beta, Second", "502")], '"Student, Test"'),
        ("spanish", [("Uno Alfa", "1001"), ("Uno Beta", "1002")], '"Nombre" and "Apellido(s)"'),
        ("german", [("Eins Alpha", "1001"), ("Eins Alpha", "1002")], 'Ids are from "ID-Nummer"'),
        ("student_id_number", [("Ann Lee", "1"), ("Ann Lee", "2"), ("Bo Chan", "3")], "Matricul"),
        ("float_ids", [("First Alpha", "1001"), ("Second Beta", "1002")], 'Ids are from "id"'),
    ],
)
def test_the_command_reads_each_case_and_says_how(name, students, said, tmp_path):
    result = run("worksheet", ROSTERS / f"{name}.csv", "--out", tmp_path, *QUICK, "--json")
    assert [(each["name"], each["id"]) for each in json.loads(result.stdout)["sheets"]] == students
    assert said in result.stderr


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Ann Lee\r\n\r\nKim, Bo\r\n", [("Ann Lee", ""), ("Kim, Bo", "")]),
        ("1001,Ann Lee\nBo Kim,bo@x", [("Ann Lee", "1001"), ("Bo Kim", "bo@x")]),
        ("Ann Lee,\nBo Kim,1002", [("Ann Lee", ""), ("Bo Kim", "1002")]),
        ("Name\nLee, Ann\nKim, Bo", [("Lee, Ann", ""), ("Kim, Bo", "")]),
        ("Class of 2026\n\nID number;First name;Surname\n007;Ann;Lee", [("Ann Lee", "007")]),
        ("Course,2026\nname,id\nAnn Lee,7", [("Ann Lee", "7")]),
        ("Students\nname,id\nAnn Lee,7\nBo Kim,8", [("Ann Lee", "7"), ("Bo Kim", "8")]),
        ('Student,ID\n  Points Possible,\n"Lee, Ann",7', [("Lee, Ann", "7")]),
        ("Vorname\tName\tE-Mail\nAnn\tLee\ta@x", [("Ann Lee", "a@x")]),
        ("Nom;Prénom;Courriel\nLee;Ann;a@x", [("Ann Lee", "a@x")]),
        ("\ufeffid\n17\n18", [("17", "17"), ("18", "18")]),
        ("name,id\nAnn Lee,1\nAnn Lee,2", [("Ann Lee", "1"), ("Ann Lee", "2")]),
        ("name,id,email\nAnn,1,a@x\nBo,,b@x", [("Ann", "1"), ("Bo", "b@x")]),
        ("Row No,Name,Roll No.\n1,Ann,12\n2,Bo,7", [("Ann", "12"), ("Bo", "7")]),
        ("Name,Seat Number\nAnn,1\nBo,2", [("Ann", ""), ("Bo", "")]),
        ("Ann\nBo\n\nCy\nDi\nEd", [(name, "") for name in ("Ann", "Bo", "Cy", "Di", "Ed")]),
        ("Ann\n\nBo\n\nCy\n\nDi", [(name, "") for name in ("Ann", "Bo", "Cy", "Di")]),
        ("Quiz,ID,Student\n9.00,,Points Possible\n,7,Ann", [("Ann", "7")]),
        ("name,score\nAnn,100\nBo,200", [("Ann", ""), ("Bo", "")]),
        (
            "No,Ad,Soyad,Öğrenci No\n1,Can,Ak,20231\n2,Can,Er,20232",
            [("Can Ak", "20231"), ("Can Er", "20232")],
        ),
        ("Όνομα;Επώνυμο;Ταχυδρομείο\nAnn;Lee;a@x", [("Ann Lee", "a@x")]),
        ("LastName,FirstName,ID,Section\nLee,Ann,7,S\nStudent,Test,9,S", [("Ann Lee", "7")]),
        ("Name,Matric\nAnn,A01\nBo,A02", [("Ann", "A01"), ("Bo", "A02")]),
        (
            "Name,Matric,Email\nAnn,A01,a@x\nBo,,b@x\nCy,A03,",
            [("Ann", "A01"), ("Bo", "b@x"), ("Cy", "A03")],
        ),
        ("Nimi;Opiskelijanumero\nAnn;123\nBo;124", [("Ann", "123"), ("Bo", "124")]),
        ("Nro,Nimi,Tunnus\n1,Ann,al7\n2,Bo,bk12", [("Ann", "al7"), ("Bo", "bk12")]),
        ("Name,Group,Age\nAnn,G1,19\nBo,G2,20", [("Ann", ""), ("Bo", "")]),
        ("Ann Lee <a@x>; Bo Chan <b@x>", MAILED),
        ("To: Ann Lee <a@x>, Bo\r\nChan <b@x>,", MAILED),
        ("Ann Lee <a@x>\nBo Chan (b@x)", MAILED),
        (
            '"Lee, Ann" <a@x>, b@x; Do, Cy <c@x>',
            [("Lee, Ann", "a@x"), ("b@x", ""), ("Do, Cy", "c@x")],
        ),
        ("a@x; b@x", [("a@x", ""), ("b@x", "")]),
        ("name,id\nAnn <a@x>,7", [("Ann <a@x>", "7")]),
    ],
)
def test_a_roster_reads_as_people_save_it(text, students):
    assert read_roster(text).students == students


@pytest.mark.parametrize(
    ("text", "choices", "student"),
    [
        ("name,id,login\nAnn,1,al", {"id_column": "LOGIN"}, ("Ann", "al")),
        ("name,id\nAnn,1", {"id_column": "none"}, ("Ann", "")),
        ("x,y,z\nAnn,Lee,7", {"name_columns": ["y", "x"], "id_column": "z"}, ("Lee Ann", "7")),
        ("x,y\nAnn,Lee", {"has_header": True}, ("Ann Lee", "")),
        ("Ann,red,7", {"name_columns": ["1"], "id_column": "3"}, ("Ann", "7")),
        ("Nome", {"has_header": False}, ("Nome", "")),
    ],
)
def test_every_guess_can_be_changed(text, choices, student):
    assert read_roster(text, **choices).students == [student]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name\n", "no students"),
        ("Ann\nAnn", '"Ann" 2 times'),
        ("name,id\nLee, Ann,7", "more cells than its header"),
        ("name,id\nAnn,2.02E+11", "has rounded the id"),
        ("\n".join(f"N{n}" for n in range(1001)), "up to 1,000"),
        ("PK\x03\x04", "Save it as CSV"),
    ],
    ids=range(6),
)
def test_a_bad_roster_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_roster(text).check()


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("CS101 Autumn\nAnn Lee\nBo Chan\nTotal: 2", ("CS101 Autumn", "Total: 2")),
        ("Maschinelles Lernen\r\n\r\nAnn Lee\r\nBo Chan", ("Maschinelles Lernen",)),
        ("Statistics,\n,\nAnn Lee,7\nBo Chan,8", ("Statistics",)),
        ("Kurssi 2026\nAnn Lee\nBo Chan\nYhteensä: 2", ("Kurssi 2026", "Yhteensä: 2")),
        (
            "Autumn\nName,ID\nAnn Lee,1\n=====\nBo Chan,2\n2 students",
            ("Autumn", "=====", "2 students"),
        ),
    ],
)
def test_titles_and_totals_are_left_out_aloud(text, skipped):
    roster = read_roster(text)
    assert [student.name for student in roster.students] == ["Ann Lee", "Bo Chan"]
    assert (roster.skipped, roster.warning) == (skipped, "")
    assert all(line in roster.reading for line in skipped)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Ann Lee\nGroup B\nBo Chan", 'Perhaps no student: "Group B"'),
        ("Ann Lee\nBo Chan\nPrinted 3 May", 'Perhaps no student: "Printed 3 May"'),
        ("Name,ID\nAnn,1\nMondays,\nBo,2", 'Perhaps no student: "Mondays"'),
        ("Ann Lee; Bo Chan", 'Perhaps several students: "Ann Lee, Bo Chan"'),
    ],
)
def test_an_odd_line_is_pointed_out_by_the_command_and_the_app(text, warning, tmp_path):
    (tmp_path / "r.csv").write_text(text)
    assert warning in run("worksheet", tmp_path / "r.csv", "--out", tmp_path / "w", *QUICK).stdout
    tab = new_tab().use("Roster", text)
    assert warning.partition(":")[0] in json.dumps(tab.reply)


def test_a_title_that_a_blank_line_sets_apart_gets_no_sheet(tmp_path):
    ran = run("worksheet", ROSTERS / "roster_title.txt", "--out", tmp_path, *QUICK, "--json")
    names = [sheet["name"] for sheet in json.loads(ran.stdout)["sheets"]]
    assert names == ["Ann Lee", "Bo Chan", "Cara Diaz", "Dev Rao"]
    assert 'Skipped: "Machine Learning"' in ran.stderr
    assert len(read_roster("Machine Learning\nAutumn term\n\nAnn\nBo\nCy").students) == 3
