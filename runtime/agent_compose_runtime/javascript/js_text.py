"""Text and numbers as JavaScript treats them, since hashes and limits must equal the original's."""

import math
import re

WHITESPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)

_DECIMAL = r"[+-]?(?:Infinity|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
_OTHER_BASE = r"0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+"


def trim(text: str) -> str:
    return text.strip(WHITESPACE)


def trim_end(text: str) -> str:
    return text.rstrip(WHITESPACE)


def utf16_units(text: str) -> bytes:
    """Big-endian, so that the bytes sort as JavaScript sorts strings."""
    return text.encode("utf-16-be", "surrogatepass")


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(utf16_units(text)) // 2


def utf16_prefix(text: str, length: int) -> str:
    """`text.slice(0, length)`, which may cut a surrogate pair in half."""
    return utf16_units(text[:length])[: 2 * length].decode("utf-16-be", "surrogatepass")


def well_formed(text: str) -> str:
    """`text.toWellFormed()`: halves that pair up are joined, and the others become U+FFFD."""
    return text if text.isascii() else utf16_units(text).decode("utf-16-be", "replace")


def to_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return well_formed(text).encode()


def to_number(text: str) -> float:
    """`Number(text)`: NaN where it is no number."""
    text = trim(text)
    if not text:
        return 0.0
    if re.fullmatch(_OTHER_BASE, text):
        value = int(text, 0)
        return float(value) if value.bit_length() < 1024 else math.inf
    return float(text) if re.fullmatch(_DECIMAL, text) else math.nan


def number_text(value: float) -> str:
    """`String(value)`, for a finite number."""
    if value == 0:
        return "0"
    if value < 0:
        return "-" + number_text(-value)
    # Python finds the same shortest digits; only the layout differs.
    mantissa, _, exponent = repr(float(value)).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    point = len(digits) - len(fraction) + int(exponent or 0)
    digits = digits.rstrip("0")
    if len(digits) <= point <= 21:
        return digits.ljust(point, "0")
    if 0 < point <= 21:
        return f"{digits[:point]}.{digits[point:]}"
    if -6 < point <= 0:
        return f"0.{'0' * -point}{digits}"
    return f"{digits[0]}{'.' if digits[1:] else ''}{digits[1:]}e{point - 1:+d}"
