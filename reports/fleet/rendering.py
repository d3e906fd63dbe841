"""Jinja, set up so that text from logs stays text in each kind of document."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reports.fleet import causes, words
from reports.text import markdown_text, printable


def fill(template: str, **values: object) -> str:
    """Renders a file of templates/. Its ending says how values are escaped."""
    environment = _environment(template.rpartition(".")[2])
    return environment.get_template(template).render(words=words, causes=causes, asset=_asset, **values)


@cache
def _environment(ending: str) -> Environment:
    escape = markdown_text if ending == "md" else printable

    def finalize(value: object) -> object:
        return escape(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    environment = Environment(
        loader=PackageLoader("reports.fleet"),
        autoescape=ending == "html",
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    # Inside a fenced block nothing is markup, so escapes would be shown.
    environment.filters["verbatim"] = lambda text: Markup(printable(text))
    return environment


@cache
def _asset(name: str) -> Markup:
    return Markup(files("reports.fleet").joinpath("templates", name).read_text(encoding="utf-8"))
