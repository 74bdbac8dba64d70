"""The exact value of plain arithmetic, such as `2 + 3 × 4` or `1/2 + 1/4`."""

from fractions import Fraction
from functools import cache
from math import isqrt
from typing import cast

from lark import Lark, LarkError, Transformer, v_args

from bot.rules.cards.answers import as_number, value_of

# A fraction with no spaces is one number, so `1/2 ÷ 1/4` is 2. People disagree over `6 ÷ 2(1 + 2)`, so it is left out.
_GRAMMAR = r"""
?start: product | start "+" product -> add | start "-" product -> sub
?product: signed | product "×" signed -> mul | product ("÷" | "/") signed -> truediv | product "%×" signed -> percent
?signed: raised | "-" signed -> neg | "+" signed
?raised: atom | atom "^" signed -> power
?atom: NUMBER -> number | "(" start ")" | "√" atom -> root
NUMBER: /(?<![\^√])(\d+ )?\d+\/\d+(?![\d.,^])|[\d.,]*\d/
%ignore " "
"""
_MOST_BITS = 1000


@v_args(inline=True)
class _Values(Transformer[str, Fraction]):
    from operator import add, mul, neg, sub, truediv  # type: ignore[misc]

    def number(self, text: str) -> Fraction:
        if " " in text and value_of(text.split()[1]) >= 1:  # "1 12/4" is a numbered line, and no mixed number
            raise ValueError
        return value_of(str(as_number(text)))

    def percent(self, part: Fraction, whole: Fraction) -> Fraction:
        return part * whole / 100

    def power(self, base: Fraction, times: Fraction) -> Fraction:
        if times.denominator > 1 or abs(times) * max(abs(base.numerator), base.denominator).bit_length() > _MOST_BITS:
            raise ValueError
        return base ** int(times)

    def root(self, square: Fraction) -> Fraction:
        root = Fraction(isqrt(square.numerator), isqrt(square.denominator))
        if root * root != square:
            raise ValueError
        return root


_parser = cache(lambda: Lark(_GRAMMAR, parser="lalr", transformer=_Values()))


def worked_out(text: str) -> Fraction | None:
    """None unless it is plain arithmetic with an exact value. It may raise ZeroDivisionError."""
    try:
        return cast(Fraction, _parser().parse(text.replace("²", "^2").replace("³", "^3")))
    except (LarkError, ValueError):
        return None
