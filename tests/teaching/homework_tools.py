from pathlib import Path

from click.testing import CliRunner

from labeltrace.cli.main import main
from labeltrace.teaching.homework import class_marks

FROZEN = Path(__file__).parents[1] / "frozen"
CASES = Path(__file__).with_name("cases")
KEY_FILE = FROZEN / "answer-key-1.json"


def solved(sheet, signed=True):
    lines = [f"Q{n}: {question.solution()}" for n, question in enumerate(sheet.questions, 1)]
    return "\n".join([f"Sheet: {sheet.code}"] * signed + lines)


def mark_all(*arguments):
    return class_marks.mark_all(*arguments).results


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))
