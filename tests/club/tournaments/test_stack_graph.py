from bot.club.standings.graph_points import tournament_stacks
from bot.store.standings import sessions


async def test_a_line_of_stacks_starts_again_at_a_reentry(field):
    await field.open(4, table={"betting": "no-limit"})
    start = field.now.terms.starting_stack
    stacks = [dict.fromkeys(field.players, start)]
    out = await field.knock_out(field.tables[0])
    stacks.append({entry.player: entry.stack for entry in field.now.entries})
    await field.reenter(out)
    await field.knock_out(field.tables[0])
    stacks.append({entry.player: entry.stack for entry in field.now.entries})

    sql = field.club.database.reader
    session = await sessions.find(sql, field.now.event)
    lines = await tournament_stacks(sql, session, field.players, start)
    assert lines == {player: tuple(each[player] for each in stacks) for player in field.players}
    assert lines[out][1] == 0 and sum(line[-1] for line in lines.values()) == 5 * start
