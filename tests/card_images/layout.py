"""Checks on the boxes that drawing really used."""

from itertools import combinations

from card_images.canvas import Box
from card_images.theme import WIDTH

PHONE_WIDTH = 280
LEAST_POINTS = 11


def _touch(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def _holds(outer, inner):
    across = outer.x <= inner.x and inner.right <= outer.right
    return across and outer.y <= inner.y and inner.bottom <= outer.bottom


def faults(canvas):
    """Whatever leaves the picture, is too small for a phone, or lies on something else."""
    whole = Box(0, 0, *canvas.image.size)
    found = [("outside", mark) for mark in canvas.marks if not _holds(whole, mark.box)]
    for mark in canvas.marks:
        if mark.kind == "text" and mark.size * PHONE_WIDTH < LEAST_POINTS * WIDTH:
            found.append(("small", mark))
    for under, over in combinations(canvas.marks, 2):
        if _touch(under.box, over.box) and not (
            under.kind == "panel" and _holds(under.box, over.box)
        ):
            found.append(("overlap", under, over))
    return found


def texts(canvas):
    return [mark.text for mark in canvas.marks if mark.kind == "text"]
