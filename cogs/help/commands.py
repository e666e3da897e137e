"""/help: the game and the bot in a few pages. A mention of the bot points to it."""

import logging
from typing import NamedTuple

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
from cogs.tables.wording import how_to_win, lesson_picture

log = logging.getLogger(__name__)

SECONDS_BETWEEN_POINTERS = 60
_POINTER = "I take slash commands. Type `/help` to see what I can do."


class Page(NamedTuple):
    title: str
    text: str
    picture: Drawing | None = None


PAGES = (
    Page(
        "Hands",
        f"In {DEFAULT_GAME.title}: **{how_to_win(DEFAULT_GAME)}**\n"
        "The best hand is 7-5-4-3-2 in mixed suits. Read a hand from its top card down: "
        "8-6 beats 8-7, and any hand with no pair, straight or flush beats a pair.\n"
        "To play now: `/practice` alone, or `/poker open` with friends. "
        "**Commands** lists what else you can do.",
        lesson_picture(DEFAULT_GAME),
    ),
    Page(
        "A hand",
        "You get five cards. A round of betting comes before and after each of three draws. On "
        "your turn you **fold**, **check** or **call**, or **bet** or **raise**. At 10/20, bets "
        "are 10 in the first two rounds and 20 in the last two.\n"
        "- The **button** marks the dealer, and moves left each hand. After the first round it "
        "acts last, which is the best place to be.\n"
        "- The two players on its left post the **blinds**, a small and a big forced bet, so that "
        "there is something to play for. With two players, the button posts the small one.\n"
        "- At the **showdown**, a hand that cannot win is **mucked**: thrown away unseen. "
        "**Show cards** shows yours anyway.",
        Drawing(lessons.draw_hand_flow),
    ),
    Page(
        "Drawing",
        "Throw any cards and get as many new ones, or keep all five and **stand pat**. Keep "
        "different low cards, best of all with a 2. Throw pairs and high cards, and take care "
        "with four to a straight or a flush. Everyone sees how many you drew.\n"
        "`/odds` gives your chances, and `/practice` lets you try them.",
        Drawing(lessons.draw_drawing_lesson),
    ),
    Page(
        "At the table",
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
        "- **Leave** and **Sit out** wait until your hand is over.",
    ),
)
# After the others, since its text depends on who asks.
COMMANDS_PAGE = len(PAGES)
_TITLES = (*(page.title for page in PAGES), "Commands")


def _controls(shown: int | None) -> tuple[Row, ...]:
    tabs = [
        Button(
            title,
            control_id("help", index),
            ButtonStyle.primary if index == shown else ButtonStyle.secondary,
        )
        for index, title in enumerate(_TITLES)
    ]
    games = tuple((game.title, game.key) for game in GAMES.values())
    return rows(
        tabs[:3],
        [*tabs[3:], Button("Privacy", control_id("privacy"))],
        [Menu("The rules of each game", control_id("help-game"), games)],
    )


def _page(number: int) -> Screen:
    page = PAGES[number % len(PAGES)]
    return Screen(page.text, _controls(number), page.picture)


def _game_page(game: Game) -> Screen:
    text = lines(
        f"**{game.title}: {game.what_wins.lower()}.**",
        how_to_win(game),
        f"You get {game.hand_size} cards and {counted(game.draws, 'draw')}. It is usually "
        f"{game.betting}: `/poker open game:{game.title}`.",
    )
    return Screen(text, _controls(None), lesson_picture(game))


def _mentions_the_bot(message: discord.Message) -> bool:
    """A mention of the bot or of its own role counts. A reply to it, or @everyone, does not."""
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
        """Open at the game that is being played in the channel."""
        table = self.club.table_in(interaction.channel_id or 0)
        game = table.rules.game if table else DEFAULT_GAME
        await reply(interaction, _page(0) if game is DEFAULT_GAME else _game_page(game))

    @route("help")
    async def turn_to(self, interaction: Interaction, number: int) -> None:
        if number == COMMANDS_PAGE:
            is_owner = interaction.user.id == self.bot.owner_id
            text = await what_they_can_do(self.club, interaction, is_owner)
            await update(interaction, Screen(text, _controls(number)))
        else:
            await update(interaction, _page(number))

    @route("help-game")
    async def pick_game(self, interaction: Interaction) -> None:
        await update(interaction, _game_page(GAMES.get("".join(picked(interaction)), DEFAULT_GAME)))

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
