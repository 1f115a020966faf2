"""An option that other commands let you repeat, where only one value can be used."""

import click


def only_one(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> str | None:
    """Return the value of a `multiple` option, and refuse a second. Click would keep the last."""
    if len(given) > 1:
        raise click.BadParameter(f"{context.info_name} takes one. Run it once for each.")
    return given[0] if given else None
