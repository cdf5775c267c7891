"""Argument types that several commands share."""

import math
import re
from typing import Any

import click

from crownhead.engine import VARIANTS, Game, UnknownVariantError, Variant, get_variant

_MOVE_NUMBER = re.compile(r"(?<!\S)\d+\.+|\.\.\.|…")


class _VariantType(click.ParamType[Variant]):
    name = "variant"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(variant.name for variant in VARIANTS)}]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Variant:
        try:
            return get_variant(value)
        except UnknownVariantError as error:
            self.fail(str(error), param, ctx)


class _PositiveNumber(click.ParamType[float]):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = click.FLOAT.convert(value, param, ctx)
        if not 0 < number < math.inf:
            self.fail(f"{value} is not a finite number above 0", param, ctx)
        return number


def play_moves(game: Game, text: str) -> None:
    """Play what `--moves` lists, with or without move numbers."""
    for move in _MOVE_NUMBER.sub(" ", text).split():
        game.play(move)


VARIANT = _VariantType()
POSITIVE_NUMBER = _PositiveNumber()
