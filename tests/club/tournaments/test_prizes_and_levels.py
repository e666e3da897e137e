from itertools import pairwise

import pytest

from bot.club.core.ambiguity import Ambiguous
from bot.club.tournaments.levels import options_at
from bot.club.tournaments.prizes import payouts, placings
from bot.club.tournaments.request import parse_payouts
from bot.club.tournaments.state import Entry, Exit, Tournament
from bot.club.tournaments.terms import Terms
from bot.errors import Malformed
from cogs.tournaments.wording import ordinal, stakes
from tests.club.tournaments.field import terms_of


@pytest.mark.parametrize("buy_in", [0, 1, 7, 333, 500, 10_000_000])
def test_prizes_add_up_to_the_pool_fall_by_place_and_cover_the_buy_in(buy_in):
    for entries in range(2, 37):
        prizes = payouts(entries, entries * buy_in)
        assert sum(prizes) == entries * buy_in
        assert prizes == sorted(prizes, reverse=True)
        assert prizes[-1] >= buy_in


def test_players_who_tie_share_their_places_prizes_to_the_last_chip():
    exits = [None, *[Exit(9, 50)] * 3, Exit(9, 40), Exit(2, 900), Exit(1, 900)]
    tournament = Tournament(1, 1, 1, 1, Terms(buy_in=100), 0)
    tournament.entries = [Entry(player, 0, out=out) for player, out in enumerate(exits)]
    assert [(finish, prize) for _, finish, prize in placings(tournament)] == [
        *((1, 350), (2, 117), (2, 117), (2, 116)),
        *((5, 0), (6, 0), (7, 0)),
    ]


def test_blinds_rise_at_each_step():
    blinds = [options_at(terms_of(), step).blinds for step in range(1, 25)]
    assert all(a.big < b.big <= 2 * a.big for a, b in pairwise(blinds))


def test_a_mix_has_stakes_for_limit_and_for_no_limit_and_an_ante_that_rises():
    terms = terms_of("rotation", {"games": "deuces", "big_blind_ante": True})
    assert stakes(terms, 1) == "limits 40/80, blinds 10/20, big-blind ante 20"
    assert stakes(terms, 5) == "limits 200/400, blinds 50/100, big-blind ante 100"


@pytest.mark.parametrize(
    "terms",
    [
        {"stack": 0},
        {"stack": 10**7},
        {"buy_in": 10**9},
        {"most": 37},
        {"length": 90, "minutes": 5},
        {"payouts": (60, 30)},
        {"payouts": (40, 60)},
    ],
)
def test_terms_beyond_the_limits_are_refused(terms):
    with pytest.raises(Malformed):
        Terms(**terms)


def test_places_are_written_as_people_say_them():
    assert (
        " ".join(map(ordinal, (1, 2, 3, 4, 11, 13, 21, 32)))
        == "1st 2nd 3rd 4th 11th 13th 21st 32nd"
    )


def test_payouts_are_read_as_people_type_them():
    for text in (
        "50/30/20",
        "50%, 30%, 20%",
        "50 30 20",
        "50-30-20",
        "50,30,20",
        "50/30/20/0",
        "1st 50%, 2nd: 30% and 3rd place 20%",
    ):
        assert parse_payouts(text) == (50, 30, 20), text
    assert parse_payouts("62,5/37,5") == parse_payouts("62.5% 37.5%") == (62.5, 37.5)
    assert parse_payouts("Winner takes all") == parse_payouts("100%") == (100,)


def test_other_proportions_get_a_question_and_anything_else_a_refusal():
    asked = {
        "5/3/2": "50/30/20",
        "30/70": "70/30",
        "33/33/33": "34/33/33",
        "1,500/500": "75/25",
        ".7 .3": "70/30",
    }
    for text, meant in asked.items():
        with pytest.raises(Ambiguous) as question:
            parse_payouts(text)
        assert [reading.options for reading in question.value.readings] == [{"payouts": meant}]
    for text in ("top 3", "3", "half/half", "0/0", "-50/150", "2k/1k", "1 " * 13):
        with pytest.raises(Malformed) as refusal:
            parse_payouts(text)
        assert not isinstance(refusal.value, Ambiguous), text


def test_places_that_nobody_fills_are_shared_among_the_rest():
    assert payouts(2, 1_000, (50, 30, 20)) == [625, 375]
