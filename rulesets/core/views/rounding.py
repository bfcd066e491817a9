"""Figures that the GM's screen and the players' view must round alike."""

from fractions import Fraction


def rounded_dose(rads: Fraction | int) -> str:
    """Down, so that it never claims a line early, and to a tenth while it is small."""
    whole, tenths = divmod(rads.numerator * 10 // rads.denominator, 10)
    return f"{whole}.{tenths}" if tenths and whole < 100 else str(whole)
