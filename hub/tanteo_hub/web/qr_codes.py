"""QR codes, as an `<svg>` that takes its size from the page and stays black on white."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from math import isqrt

import segno
from markupsafe import Markup, escape

_MARGIN = 4  # modules, which the standard asks for
_MANY = 200  # about as many codes as a batch must have segno make
_DIGITS = bytes.maketrans(b"\0\1", b"01")
_STROKE = re.compile("0*1+")


def qr_code(text: str, title: str | None = None) -> Markup:
    return _drawn(_modules(text.encode()), title or text)


def qr_codes(texts: Sequence[str]) -> list[Markup]:
    """The same as `qr_code` of each, and far quicker for many links that differ only in a token."""
    if len(texts) < _MANY or len(set(map(len, texts))) > 1 or not all(map(str.isascii, texts)):
        return [qr_code(text) for text in texts]
    modules = _modules_like(texts[0].encode())
    return [_drawn(modules(text.encode()), text) for text in texts]


def _modules(text: bytes) -> str:
    """Row after row, with 1 for black."""
    # Left to choose a mask, segno tries all eight, which takes most of its time.
    # Without the ECI mark a reader guesses the encoding, and may take an ñ for Chinese.
    code = segno.make_qr(
        text.decode(), error="m", mode="byte", mask=2, encoding="utf-8", eci=not text.isascii()
    )
    return b"".join(code.matrix).translate(_DIGITS).decode()


def _modules_like(first: bytes) -> Callable[[bytes], str]:
    """For ASCII texts of one length. A QR code's error correction is linear: with the mask fixed,
    each bit of the text flips the same modules whatever the other bits are."""
    model = _modules(first)
    base = int(model, 2)

    @cache
    def flipped_by(position: int, bits: int) -> int:
        lowest = bits & -bits
        if lowest != bits:
            return flipped_by(position, lowest) ^ flipped_by(position, bits ^ lowest)
        other = bytearray(first)
        other[position] ^= bits
        return base ^ int(_modules(bytes(other)), 2)

    def modules(text: bytes) -> str:
        found = base
        for position, (ours, theirs) in enumerate(zip(text, first, strict=True)):
            if ours != theirs:
                found ^= flipped_by(position, ours ^ theirs)
        return f"{found:0{len(model)}b}"

    return modules


@cache
def _stroke(run: str) -> str:
    return f"m{run.count('0')} 0h{run.count('1')}"


def _drawn(modules: str, title: str) -> Markup:
    side = isqrt(len(modules))
    path = "".join(
        f"M{_MARGIN} {_MARGIN + row}.5"
        + "".join(map(_stroke, _STROKE.findall(modules, row * side, (row + 1) * side)))
        for row in range(side)
    )
    size = side + 2 * _MARGIN
    return Markup(
        f'<svg viewBox="0 0 {size} {size}" class="qr"><title>{escape(title)}</title>'
        f'<path fill="#fff" d="M0 0h{size}v{size}H0z"/><path stroke="#000" d="{path}"/></svg>'
    )
