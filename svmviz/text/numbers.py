"""Numbers as they are printed for people."""

import math

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4) -> str:
    """Round to significant digits, with a true minus sign and powers of ten for extremes."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 10**digits - 0.5 <= abs(value) < 1e6:
        text = f"{value:.0f}"
    else:
        text, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
        if exponent:
            text += "×10" + str(int(exponent)).translate(_SUPERSCRIPT)
    return text.replace("-", "−")


def percent(share: float) -> str:
    """One decimal place, and never 100% for less than all."""
    shown = min(100 * share, 99.9) if share < 1 else 100 * share
    return f"{shown:.1f}".removesuffix(".0") + "%"
