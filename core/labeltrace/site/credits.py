"""The page that names what a site carries, and gives its licences."""

import re
from html import escape
from importlib.metadata import distribution

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.experiments.trained_samples import held_out_data
from labeltrace.scenarios.recorded_words import RECORDINGS, recording
from labeltrace.site.runtime import Runtime, pins

_SAMPLE_SOURCES = {
    "emotions": ("Taken from scikit-multiflow, BSD-3-Clause.", "LICENSE.scikit-multiflow"),
    "yeast": ("Taken from river, BSD-3-Clause.", "LICENSE.river"),
    "bfi": ("Taken from psychTools, GPL-2 or later.", "LICENSE.psychTools"),
    "digits": ("The labels, a display's segments, are derived from the digit.", ""),
}
_WORKED_TREES = (
    "The paper's tree is the worked tree of Mena, Montañés, Quevedo and del Coz.",
    "The words and probabilities of the textbook tree follow the figures in Patrick von Platen, "
    "“How to generate text”, Hugging Face blog, 2020.",
)
_PYODIDE = (
    "Pyodide is under the Mozilla Public License 2.0 (mozilla.org/MPL/2.0), and its source is at "
    "github.com/pyodide/pyodide. The Python in it is under the PSF License "
    "(docs.python.org/3/license.html). Parts of its standard library come compiled."
)
_IS_LICENCE = re.compile(r"(^|/)(LICEN[CS]E|COPYING)[^/]*$", re.IGNORECASE)


def credits_page(runtime: Runtime) -> str:
    samples = [
        _entry(
            f"{held_out_data(name).credit} {source}",
            (SAMPLE_DIR / licence).read_text(encoding="utf-8") if licence else "",
        )
        for name, (source, licence) in _SAMPLE_SOURCES.items()
    ]
    models = dict.fromkeys(recording(name).credit for name in RECORDINGS)
    software = [
        _entry(pin.requirement.replace("==", " "), _licences(runtime[name]) or _PYODIDE)
        for name, pin in pins().items()
    ]
    plotly = distribution("plotly")
    texts = (file for file in plotly.files or () if _IS_LICENCE.search(file.as_posix()))
    software.append(_entry("Plotly", "\n\n".join(file.read_text() for file in texts)))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Credits and licences</title>
<style>
body {{ max-width: 50rem; margin: 1rem auto; padding: 0 1rem; font: 1rem/1.6 sans-serif; }}
pre {{ white-space: pre-wrap; }}
</style>
<main>
<h1>Credits and licences</h1>
<p>This site was made with labeltrace. <a href="index.html">Back to the course</a>
<h2>Data</h2>
<p>It carries a third of each data set's rows, and models trained on the rest.
{"".join(samples)}
<h2>Trees</h2>
{"".join(_entry(credit, "") for credit in (*_WORKED_TREES, *models))}
<h2>Software</h2>
{"".join(software)}
</main>
</html>
"""


def _licences(files: dict[str, bytes]) -> str:
    texts = (text for name, text in files.items() if _IS_LICENCE.search(name))
    return b"\n\n".join(texts).decode(errors="replace")


def _entry(title: str, licence: str) -> str:
    if not licence:
        return f"<p>{escape(title)}\n"
    return f"<details><summary>{escape(title)}</summary><pre>{escape(licence)}</pre></details>\n"
