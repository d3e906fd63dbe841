from typing import Annotated

import typer

from analyzer.commands.options import TextFormat
from reports.text import DocumentFormat


def decode(
    value: Annotated[list[str], typer.Argument(help="Such as 137, 35072, 0x8900, 9:0, -9 or WTERMSIG 53.")],
    format: TextFormat = DocumentFormat.text,
) -> None:
    """Explain an exit status: every reading, and how each source prints it.

    Example: swhy decode 9:0
    """
    from analyzer.operations import decode
    from reports.decoding import render_readings

    text = " ".join(value)
    print(render_readings(text, decode.decode(text), format))
