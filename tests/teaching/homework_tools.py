from pathlib import Path

from click.testing import CliRunner

from labeltrace.cli.main import main
from labeltrace.teaching.homework import class_marks

FROZEN = Path(__file__).parents[1] / "frozen"
CASES = Path(__file__).with_name("cases")
KEY_FILE = FROZEN / "answer-key-1.json"
CANVAS_CLASS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (4711),Essay (4712),Current Score
    Points Possible,,,,,100.00,20.00,(read only)
"Lee, Ann",501,70001,alee,Section 1,,18.00,90.00
"Chan, Bo",502,70002,bchan,Section 1,,EX,
"Diaz, Cy",503,70003,cdiaz,Section 2,,11.00,55.00
"""


def solved(sheet, signed=True):
    lines = [f"Q{n}: {question.solution()}" for n, question in enumerate(sheet.questions, 1)]
    return "\n".join([f"Sheet: {sheet.code}"] * signed + lines)


def mark_all(*arguments):
    return class_marks.mark_all(*arguments).results


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))
