from bot.club.tournaments.state import Tournament
from tests.cogs.tournaments.test_commands import gather, play_to_a_winner
from tests.support.discord_room import labels, said


async def test_a_tournament_ends_with_its_podium_its_stacks_and_its_moments(room):
    room.rng.stack("8c7c6d5h3s", "8d5s4s3c2d")
    members = await gather(room, 2, buy_in="100", game="single-draw", hours=1)
    await play_to_a_winner(room)
    (recap,) = [each for each in room.channel.history() if "takes 200" in each.content]
    assert "2 players · pool 200 · 1 hand · ended at level 1" in recap.content
    assert "8-7 low lost to" in recap.content and not recap.mentions
    alt = recap.attachments[0].description
    assert "A graph shows stacks" in alt
    assert "highest 4,000, lowest 2,000" in alt and "highest 2,000, lowest 0" in alt
    assert labels(recap) == ["Bad beat", "My decisions"]
    assert "Hand #1" in said(await members[0].click("Bad beat", recap))


async def test_the_result_of_a_named_tournament_has_its_name(room):
    await gather(room, 2, buy_in="100", game="single-draw", hours=1)
    async with room.club.change() as change:
        (tournament,) = change.all(Tournament)
        change.draft(Tournament, tournament.id).name = "Championship"
    await play_to_a_winner(room)
    (recap,) = [each for each in room.channel.history() if "takes 200" in each.content]
    assert recap.content.startswith("🏆 **Championship** · Tournament · ")
