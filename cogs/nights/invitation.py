"""The message that asks who is coming."""

from discord import ButtonStyle

from bot.club.nights.calendar_file import calendar_file
from bot.club.nights.state import Answer, Night, Stage
from cogs.common.bot import PokerBot
from cogs.common.screens import Button, Row, Screen, control_id, rows
from cogs.common.text import lines, plain, timestamp
from cogs.nights import wording
from cogs.nights.status import open_panel_button
from cogs.tables.welcome import learn_rows

LABELS = {Answer.GOING: "Going", Answer.MAYBE: "Maybe", Answer.CANT: "Can't"}
_ROOM_FOR_NAMES = {Answer.GOING: 600, Answer.MAYBE: 250, Answer.CANT: 150}
_OUTCOMES = {
    Stage.OPEN: "has begun",
    Stage.ENDED: "is over",
    Stage.MISSED: "was missed",
    Stage.CALLED_OFF: "is off",
}


def channel_url(night: Night) -> str:
    return f"https://discord.com/channels/{night.plan.guild}/{night.plan.channel}"


def answer_buttons(night: Night) -> tuple[Row, ...]:
    return rows(
        Button(
            label,
            control_id("rsvp", night.id, answer),
            ButtonStyle.success if answer is Answer.GOING else ButtonStyle.secondary,
        )
        for answer, label in LABELS.items()
    )


async def invitation_screen(bot: PokerBot, night: Night) -> Screen:
    plan = night.plan
    if night.stage in _OUTCOMES:
        date = timestamp(night.starts_at, "F")
        return Screen(f"{wording.title(plan)} of {date} {_OUTCOMES[night.stage]}.")
    people = await bot.club.look_up([plan.host, *night.answers])

    def those(answer: Answer) -> str:
        names = [plain(people[player].name) for player in night.answered(answer)]
        listed = wording.as_many_as_fit(names, _ROOM_FOR_NAMES[answer])
        return f"**{LABELS[answer]} ({len(names)}):** {listed}" if names else ""

    text = lines(
        f"{wording.title(plan)} is {wording.when(night.starts_at)}. Are you in?"
        + (f" <@&{plan.role}>" if plan.role else ""),
        lines(*map(those, Answer)) or "Nobody has answered yet.",
        f"-# Hosted by {plain(people[plan.host].name)} · {wording.game(plan)}",
    )
    uid = f"{bot.nonce('night', night.id)}@tripledraw"
    revised_at = night.revised_at or night.invited_at or 0
    entry = calendar_file(
        uid, night.revision, revised_at, night.span, plan.name, channel_url(night)
    )
    return Screen(
        text,
        answer_buttons(night) + rows([open_panel_button(night)]) + learn_rows(plan.options),
        files=(("poker-night.ics", entry),),
        role_pings=(plan.role,) if plan.role else (),
    )
