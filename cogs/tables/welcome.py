"""What a newcomer is offered: the welcome after their first Join, and buttons to start a lesson."""

from discord import ButtonStyle

from bot.club.tables.options import Mix, TableOptions
from bot.poker.games import GAMES, Game
from cogs.common.screens import Button, Menu, Row, Screen, control_id, rows
from cogs.common.text import lines
from cogs.tables.wording import how_to_win, lesson_picture


def learn_button(game: Game) -> Button:
    return Button(f"Learn {game.title}", control_id("learn", game.key))


def learn_menu(games: list[Game]) -> Menu:
    choices = tuple((game.title, game.key) for game in games)
    return Menu("Learn a game in a few minutes", control_id("learn-picked"), choices)


def learn_rows(options: TableOptions) -> tuple[Row, ...]:
    """A button that starts the lesson for the table's game, or a menu of lessons for a mix."""
    games = list(dict.fromkeys(GAMES[variant.game] for variant in options.variants))
    return rows([learn_button(games[0]) if len(games) == 1 else learn_menu(games)])


def welcome(text: str, table: int, options: TableOptions, game: Game | None = None) -> Screen:
    """The reply to a player's first Join, which begins with `text`.

    It says which hand wins, and asks whether they would like to play by DM or in the channel.
    """
    game = game or GAMES[options.variants[0].game]
    choices = [
        Button("By DM", control_id("where", table, True), ButtonStyle.primary),
        Button("In the channel", control_id("where", table, False)),
    ]
    where = "Your cards and turns come **by DM**, unless you would rather play **in the channel**."
    mixed = "The game changes at this table. **Rules**, under your cards, always says what wins."
    rule = f"In {game.title}: {how_to_win(game)}"
    text = lines(text, rule, "" if options.mix is Mix.NONE else mixed, where)
    return Screen(text, rows([learn_button(game)], choices), lesson_picture(game))
