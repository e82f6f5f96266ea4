import re
from random import Random

import pytest
import segno

from tanteo_hub.web.qr_codes import qr_code, qr_codes


def black_modules(svg):
    found = set()
    for left, y, strokes in re.findall(r"M(\d+) (\d+)\.5([^M\"]*)", svg):
        x = int(left)
        for gap, width in re.findall(r"m(\d+) 0h(\d+)", strokes):
            x += int(gap) + int(width)
            found |= {(column, int(y)) for column in range(x - int(width), x)}
    return found


@pytest.mark.parametrize("text", ["http://10.0.0.1:8000/p/abc", "WIFI:T:WPA;S:Peña <b>;;"])
def test_a_code_is_drawn_as_segno_makes_it_with_its_margin(text):
    made = segno.make_qr(text, error="m", mask=2, encoding="utf-8", eci=not text.isascii())
    rows = enumerate(made.matrix_iter(border=4))
    assert black_modules(qr_code(text)) == {(x, y) for y, r in rows for x, on in enumerate(r) if on}
    assert "<b>" not in qr_code(text)


def test_a_batch_of_codes_is_the_same_as_each_made_alone():
    random, letters = Random(1), "abcdefghijklmnopqrstuvwxyz234567AZ-_~"
    links = [f"http://10.0.0.1:8000/p/{''.join(random.choices(letters, k=24))}" for _ in range(210)]
    assert qr_codes(links) == [qr_code(link) for link in links]
