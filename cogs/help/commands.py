"""/help: the game and the bot in a few pages. A mention of the bot points to it."""

import logging
from enum import StrEnum

import discord
from cachetools import TTLCache
from discord import ButtonStyle, Interaction, app_commands

from bot.poker.games import DEFAULT_GAME, GAMES, Game
from card_images import lessons
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES, describe_failure
from cogs.common.replies import picked, reply, update
from cogs.common.screens import Button, Drawing, Menu, Row, Screen, control_id, rows
from cogs.common.send_queue import Priority
from cogs.common.text import counted, lines
from cogs.help.command_list import what_they_can_do
from cogs.help.lessons import how_it_differs
from cogs.tables.welcome import learn_button
from cogs.tables.wording import how_to_win, lesson_picture

log = logging.getLogger(__name__)

SECONDS_BETWEEN_POINTERS = 60
_POINTER = "I take slash commands. Type `/help` to see what I can do."


class Topic(StrEnum):
    WHAT_WINS = "What wins"
    A_HAND = "A hand"
    DRAWING = "Drawing"
    AT_THE_TABLE = "At the table"
    COMMANDS = "Commands"


_A_HAND = (
    "On your turn you **fold**, **check** or **call**, or **bet** or **raise**. At limit 10/20, "
    "bets are 10 in the early rounds and 20 in the later ones.\n"
    "- The **button** marks the dealer, and moves left each hand. After the first round it "
    "acts last, which is the best place to be.\n"
    "- The two players on its left post the **blinds**, a small and a big forced bet, so that "
    "there is something to play for. With two players, the button posts the small one.\n"
    "- At the **showdown**, a hand that cannot win is **mucked**: thrown away unseen. "
    "**Show cards** shows yours anyway, and **Show some…** shows one card or what you threw."
)
_DRAWING = (
    "Throw any cards and get as many new ones, or keep all five and **stand pat**. Keep "
    "different low cards, best of all with a 2. Throw pairs and high cards, and take care "
    "with four to a straight or a flush. Everyone sees how many you drew.\n"
    "`/odds` gives your chances, and `/practice` lets you try them."
)
_AT_THE_TABLE = (
    "Each hand is one DM, which follows the play. **My hand** shows the same privately in the "
    "channel, and `/settings show` makes that your usual way.\n"
    "- Every button keeps its place for the whole hand. On your turn it plays at once.\n"
    "- Before your turn it waits for your turn, which speeds the game up. Nobody else sees "
    "that, and **Take back** cancels it.\n"
    "- Tap cards to mark them, and then **Draw** to throw them. **Rules** says what wins.\n"
    "- A double tap is safe: only the first tap counts.\n"
    "- You are alerted after 20 seconds with no tap, or after 4 if your last turn needed an "
    "alert.\n"
    "- If time runs out you check, fold or throw what you marked. With chips in the pot you "
    "first get 30 seconds more, once in ten hands.\n"
    "- **Leave** and **Sit out** wait until your hand is over."
)


def _controls(shown: Topic, game: Game) -> tuple[Row, ...]:
    # The advice on drawing holds only where the best 2-7 hand takes the whole pot.
    topics = [t for t in Topic if t is not Topic.DRAWING or game.rankings == DEFAULT_GAME.rankings]
    tabs = [
        Button(
            topic,
            control_id("help", topic, game.key),
            ButtonStyle.primary if topic is shown else ButtonStyle.secondary,
        )
        for topic in topics
    ]
    games = tuple((each.title, each.key) for each in GAMES.values())
    return rows(
        [learn_button(game)],
        tabs[:-2],
        [*tabs[-2:], Button("Privacy", control_id("privacy"))],
        [Menu("The rules of another game", control_id("help-game"), games)],
    )


def _page(topic: Topic, game: Game) -> Screen:
    controls = _controls(topic, game)
    if topic is Topic.A_HAND:
        flow = Drawing(lessons.draw_hand_flow) if game is DEFAULT_GAME else None
        return Screen(lines(f"In {game.title}:", how_it_differs(game), _A_HAND), controls, flow)
    if topic is Topic.DRAWING:
        return Screen(_DRAWING, controls, Drawing(lessons.draw_drawing_lesson))
    if topic is Topic.AT_THE_TABLE:
        return Screen(_AT_THE_TABLE, controls)
    text = lines(
        f"**{game.title}:** {how_to_win(game)}",
        f"You get {game.hand_size} cards and {counted(game.draws, 'draw')}, and the betting is "
        f"usually {game.betting}. To play, use `/practice` alone or `/poker open` with friends.",
    )
    return Screen(text, controls, lesson_picture(game))


def _mentions_the_bot(message: discord.Message) -> bool:
    """Whether the message mentions the bot or its own role. Replies and @everyone do not count."""
    guild = message.guild
    return guild is not None and (
        guild.me.id in message.raw_mentions or guild.self_role in message.role_mentions
    )


class Help(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._answered: TTLCache[int, bool] = TTLCache(
            10_000, SECONDS_BETWEEN_POINTERS, self.club.clock.elapsed
        )

    @app_commands.command(description="Learn the game and the bot")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def help(self, interaction: Interaction) -> None:
        await reply(interaction, _page(Topic.WHAT_WINS, self._game_in_play(interaction)))

    def _game_in_play(self, interaction: Interaction) -> Game:
        """The game at this channel's table, or else at the asker's own, or else the default."""
        here, club = self.club.table_in(interaction.channel_id or 0), self.club
        own = [
            table
            for table in club.tables.values()
            if interaction.guild_id in (None, table.guild)
            and any(club.player(seat.player).user == interaction.user.id for seat in table.seats)
        ]
        # A table with other people matters more than a practice that was left open.
        table = here or max(own, key=lambda each: (not each.is_solo, each.id), default=None)
        return table.rules.game if table else DEFAULT_GAME

    @route("help")
    async def turn_to(self, interaction: Interaction, topic: Topic, key: str) -> None:
        game = GAMES.get(key, DEFAULT_GAME)
        if topic is Topic.COMMANDS:
            is_owner = interaction.user.id == self.bot.owner_id
            text = await what_they_can_do(self.club, interaction, is_owner)
            await update(interaction, Screen(text, _controls(topic, game)))
        else:
            await update(interaction, _page(topic, game))

    @route("help-game")
    async def pick_game(self, interaction: Interaction) -> None:
        await self.turn_to(interaction, Topic.WHAT_WINS, "".join(picked(interaction)))

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        channel = message.channel.id
        if message.author.bot or channel in self._answered or not _mentions_the_bot(message):
            return
        self._answered[channel] = True
        await self.bot.send_queue.wait(Priority.ANNOUNCEMENT)
        try:
            await self.bot.channels.get(channel).send(_POINTER, silent=True)
        except DISCORD_FAILURES as error:
            log.info("A mention could not be answered: %s", describe_failure(error))
