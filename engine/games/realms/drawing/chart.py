"""The race for coins, round by round, shown when the totals are revealed."""

import math
from itertools import pairwise

from engine.core.game import Picture
from engine.games.realms.board import WIDTH
from engine.games.realms.drawing.map import emblem
from engine.games.realms.events import Ended
from engine.games.realms.view import RealmsView
from engine.render import theme
from engine.render.canvas import Canvas, Point, fitted

_HEIGHT = 820
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 790, 120, 720
_LABEL = 46


def draw_chart(view: RealmsView, ended: Ended) -> Picture:
    totals, canvas = view.totals, Canvas(WIDTH, _HEIGHT)
    rounds, most = max(map(len, totals.values())) - 1, max(1, *map(max, totals.values()))
    tick = 10 * math.ceil(most / 70)
    ceiling = tick * math.ceil(most / tick)

    def spot(number: int, coins: int) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * number / rounds
        return x, _BOTTOM - (_BOTTOM - _TOP) * coins / ceiling

    canvas.text("The race for coins", (24, 58), 40)
    for coins in range(0, ceiling + 1, tick):
        _, y = spot(0, coins)
        canvas.box(_LEFT, y - 1, _RIGHT, y + 1, theme.CELL)
        canvas.text(str(coins), (_LEFT - 22, y + 8), 24, theme.MUTED, "right")
    for number in range(1, rounds + 1):
        canvas.text(str(number), (spot(number, 0)[0], _BOTTOM + 38), 24, theme.MUTED, "centre")
    canvas.text("after round", ((_LEFT + _RIGHT) / 2, _BOTTOM + 76), 24, theme.MUTED, "centre")

    for seat, _ in reversed(ended.coins):  # so that the winner lies on top
        points = [spot(*each) for each in enumerate(totals[seat])]
        for start, end in pairwise(points):
            canvas.line(start, end, 5, emblem(view, seat).colour)
        for point in points[1:]:
            canvas.emblem(emblem(view, seat), point, 12)
    y = 0.0
    for row, (seat, coins) in enumerate(ended.coins):
        lowest = _BOTTOM - _LABEL * (len(ended.coins) - 1 - row)
        y = min(max(y + _LABEL, spot(rounds, coins)[1]), lowest)
        canvas.emblem(emblem(view, seat), (_RIGHT + 46, y), 17)
        left = _RIGHT + 82 + canvas.text(str(coins), (_RIGHT + 72, y + 11), 30)
        name = fitted(view.names[seat], 26, WIDTH - 16 - left)
        canvas.text(name, (left, y + 10), 26, emblem(view, seat).colour)
    series = (f"{view.names[seat]}: {', '.join(map(str, totals[seat]))}." for seat in totals)
    return Picture(canvas.png(), f"Coins at the start and after each round. {' '.join(series)}")
