"""Leaderboards and records of made-up clubs."""

from itertools import accumulate
from random import Random

from card_images.standings_scenes import (
    FigureScene,
    LeaderboardScene,
    LineScene,
    MatchupScene,
    StandingScene,
    StatsScene,
    TrophyScene,
)
from tests.card_images.play import NAMES


def running_total(seed, steps, scale=1):
    random = Random(seed)
    return tuple(accumulate((random.randint(-90, 100) * scale for _ in range(steps)), initial=0))


def leaderboard(players, names=NAMES, scale=1, steps=60, avatar=None, seed=0):
    """The first page, as the player in last place sees it."""
    totals = [running_total(seed + player, steps, scale) for player in range(players)]
    totals.sort(key=lambda points: -points[-1])
    rows = [
        StandingScene(
            index + 1,
            names[index % len(names)],
            f"player{index}",
            f"{points[-1]:+,}",
            points[-1],
            Random(index).randint(-players // 3, players // 3),
            index == players - 1,
            avatar if index % 2 else None,
        )
        for index, points in enumerate(totals)
    ]
    return LeaderboardScene(
        "Net winnings",
        "Season 3 · all games",
        tuple(rows[:10]),
        rows[-1] if players > 10 else None,
        tuple(LineScene(r.name, r.username, p) for r, p in zip(rows[:5], totals, strict=False)),
        ("1 Mar", "28 Mar"),
        f"Page 1 of {-(-players // 10)}" if players > 10 else "",
    )


def stats(name="Chloé", figures=8, games=3, scale=1, steps=200, avatar=None, seed=0):
    points = running_total(seed, steps, scale)
    labelled = (
        FigureScene("Net", f"{points[-1]:+,}", points[-1]),
        FigureScene("Win rate", "+3.2 BB/100", 1),
        FigureScene("Hands", f"{steps:,}"),
        FigureScene("Pots entered", "34%"),
        FigureScene("Showdowns won", "52%"),
        FigureScene("Pat rate", "12%"),
        FigureScene("Biggest pot", f"{840 * scale:,}"),
        FigureScene("Wheels shown", "3"),
    )
    results = (
        FigureScene("Triple Draw", f"{1240 * scale:+,}", 1, "1,120 hands"),
        FigureScene("No-limit Single Draw", f"{-310 * scale:+,}", -1, "64 hands"),
        FigureScene("Badeucy", "0", 0, "1 hand"),
    )
    return StatsScene(
        name,
        "chloe",
        "All time · 3rd of 12",
        avatar,
        (labelled * 2)[:figures],
        (results * 3)[:games],
        points if steps else (),
        ("1 Mar", "28 Mar"),
    )


def trophies(count=2, season="3"):
    return (
        TrophyScene("season", f"Champion of Season {season}"),
        TrophyScene("tournament", f"{count:,} tournaments won"),
        TrophyScene("streak", f"{count + 2:,} winning sessions in a row"),
        TrophyScene("wheel", f"{count:,} wheels"),
        TrophyScene("snow", f"{count:,} snows shown"),
    )


def matchup(name="Bob", scale=1):
    figures = {"Pots contested": 42, "Won from you": 310, "Lost to you": 430}
    return MatchupScene(
        name,
        "bob",
        FigureScene("Against you", f"{-120 * scale:+,}", -1),
        tuple(FigureScene(label, f"{value * scale:,}") for label, value in figures.items()),
    )
