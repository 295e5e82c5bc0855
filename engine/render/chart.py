"""A small bar chart of the chances of each total."""

import math
from collections import Counter
from collections.abc import Mapping

from engine.render import theme
from engine.render.axes import round_step
from engine.render.canvas import Canvas, fitted

_WIDTH, _HEIGHT = 1100, 520
_LEFT, _RIGHT, _TOP, _BOTTOM = 110, 1070, 150, 460
_MOST_BARS = 60
_TAIL = 0.0002


def draw_chances(title: str, subtitle: str, chances: Mapping[int, float]) -> bytes:
    """One bar a total, or a bar for each run of totals when there are many."""
    low, high = _worth_showing(chances)
    run = math.ceil((high - low + 1) / _MOST_BARS)
    bars: Counter[int] = Counter()
    for total, chance in chances.items():
        if low <= total <= high:
            bars[(total - low) // run] += chance  # type: ignore[assignment]
    count, tallest = (high - low) // run + 1, max(bars.values())

    canvas = Canvas(_WIDTH, _HEIGHT)
    canvas.text(fitted(title, 38, _WIDTH - 56), (28, 56), 38)
    runs = f"  ·  Each bar is {run:,} totals" if run > 1 else ""
    canvas.text(fitted(subtitle + runs, 23, _WIDTH - 56), (28, 96), 23, theme.MUTED)

    tick = round_step(tallest / 4)
    for level in range(int(tallest / tick + 1e-9) + 1):
        y = _BOTTOM - (_BOTTOM - _TOP) * level * tick / tallest
        canvas.box(_LEFT, y - 1, _RIGHT, y + 1, theme.CELL)
        canvas.text(f"{100 * level * tick:.3g}%", (_LEFT - 12, y + 8), 22, theme.MUTED, "right")

    step = (_RIGHT - _LEFT) / count
    half = min(step * 0.42, 60)
    label_width = 14 * max(len(str(low)), len(str(high))) + 16
    every = round(round_step(max(1, label_width / step)))
    for bar in range(count):
        x = _LEFT + (bar + 0.5) * step
        top = _BOTTOM - (_BOTTOM - _TOP) * bars[bar] / tallest
        if bars[bar]:
            canvas.box(x - half, min(top, _BOTTOM - 2), x + half, _BOTTOM, theme.ACCENT)
        if bars[bar] and step >= 56:
            canvas.text(f"{100 * bars[bar]:.1f}", (x, top - 9), 22, theme.TEXT, "centre")
        if (low + bar if run == 1 else bar) % every == 0:
            canvas.text(str(low + bar * run), (x, _BOTTOM + 34), 23, theme.TEXT, "centre")
    return canvas.png()


def _worth_showing(chances: Mapping[int, float]) -> tuple[int, int]:
    """The lowest and highest totals to draw: long, invisible tails would squeeze the rest."""
    totals = sorted(chances)
    if totals[-1] - totals[0] < 30:
        return totals[0], totals[-1]
    below, shown = 0.0, []
    for total in totals:
        if below + chances[total] > _TAIL and below < 1 - _TAIL:
            shown.append(total)
        below += chances[total]
    return shown[0], shown[-1]
