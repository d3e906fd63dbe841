"""The `swhy` command."""

import typer

app = typer.Typer(no_args_is_help=True, help="Tells you why your cluster jobs failed.")


def main() -> None:
    app()
