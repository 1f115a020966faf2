"""A lesson's questions as Moodle XML: https://docs.moodle.org/en/Moodle_XML_format"""

from base64 import b64encode
from html import escape
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import printable
from labeltrace.display.pictures.parts import Options
from labeltrace.teaching.lessons.lesson import Lesson, WorkedStep, work_out
from labeltrace.teaching.lessons.pictures import step_picture

_PICTURE = Options(width_cm=16)


def moodle_xml(lesson: Lesson) -> str:
    """Return the lesson as a quiz. A step with a right choice is marked by Moodle. Another is an
    essay worth no points, as it asks for a guess, or, with nothing to reveal, a description."""
    quiz = Element("quiz")
    for index in range(len(lesson.steps)):
        try:
            quiz.append(_question(f"{lesson.title}, {index + 1}", work_out(lesson, index)))
        except InputError as error:
            raise InputError(f"Step {index + 1} cannot be exported. {error}") from error
    indent(quiz)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(quiz, encoding="unicode")


def _question(name: str, step: WorkedStep) -> Element:
    choices = list(dict.fromkeys(step.choices))
    is_marked = step.right in choices and len(choices) > 1
    is_question = step.answer or choices or step.asked
    kind = "multichoice" if is_marked else "essay" if is_question else "description"
    question = Element("question", type=kind)
    SubElement(SubElement(question, "name"), "text").text = printable(name)
    ask = step.ask if is_marked or not choices else f"{step.ask}\n{' / '.join(choices)}"
    picture = step_picture(step, _PICTURE, revealed=False) if step.asked else None
    _add_text(question, "questiontext", ask, picture)
    if step.answer or step.revealed:
        picture = step_picture(step, _PICTURE, revealed=True) if step.revealed else None
        _add_text(question, "generalfeedback", step.answer, picture)
    if not is_marked:
        SubElement(question, "defaultgrade").text = "0"
    else:
        for setting, value in {"single": "true", "shuffleanswers": "0"}.items():
            SubElement(question, setting).text = value
        for choice in choices:
            fraction = "100" if choice == step.right else "0"
            answer = SubElement(question, "answer", fraction=fraction, format="html")
            SubElement(answer, "text").text = _html(choice)
    return question


def _add_text(question: Element, tag: str, text: str, svg: str | None) -> None:
    part, name = SubElement(question, tag, format="html"), f"{tag}.svg"
    if svg is None:
        SubElement(part, "text").text = f"<p>{_html(text)}</p>"
        return
    alt = escape(fromstring(svg).findtext("{*}title", ""))
    image = f'<img src="@@PLUGINFILE@@/{name}" alt="{alt}" style="width: 100%; max-width: 56em">'
    SubElement(part, "text").text = f"<p>{_html(text)}</p><p>{image}</p>"
    file = SubElement(part, "file", name=name, path="/", encoding="base64")
    file.text = b64encode(svg.encode()).decode()


def _html(text: str) -> str:
    return "<br>".join(escape(printable(line)) for line in text.splitlines())
