"""Times every slash command as a manager, and the controls on each command's answer."""

import time
from collections import defaultdict
from datetime import UTC, datetime

from bot.demo.forms import offered_commands
from bot.demo.protocol import Component
from bot.demo.routing import Upload

REPEATS = 5
DEPTH = 3
REPORTS = [
    ("leaderboard", {}),
    ("leaderboard", {"period": "all time"}),
    ("leaderboard", {"period": "season 1", "game": "badeucy"}),
    ("leaderboard", {"period": "latest night"}),
    ("leaderboard", {"by": "rate", "period": "all time"}),
    ("leaderboard", {"by": "chips"}),
    ("leaderboard", {"by": "daily"}),
    ("leaderboard", {"by": "streak"}),
    ("stats", {}),
    ("stats", {"period": "this season"}),
    ("stats", {"game": "badugi"}),
    ("season show", {}),
    ("history", {}),
    ("history", {"mine": True}),
    ("history", {"game": "badugi", "pot": "20bb"}),
    ("history", {"mine": True, "game": "badugi", "pot": "1m"}),
    ("chips balance", {}),
    ("chips log", {}),
    ("odds", {"hand": "7432K"}),
    ("help", {}),
    ("settings show", {}),
    ("server show", {}),
]


async def timed(interaction):
    await interaction
    return 1000 * (interaction.answered_at - interaction.sent_at)


class Tour:
    """`times` and `controls` hold milliseconds by command; `said` holds each one's answer."""

    def __init__(self, standin, guild, host, rival):
        self.standin, self.guild, self.host, self.rival = standin, guild, host, rival
        self.others = [standin.add_person(name, guild) for name in ("Dot", "Eve", "Flo")]
        self.channel = standin.add_channel(guild, "reports")
        self.times, self.controls, self.said = defaultdict(list), defaultdict(dict), {}
        self._commands_left = offered_commands(standin, host, self.channel)
        self._used = set()

    async def run(self):
        await self._plan_a_night()
        for command, options in REPORTS:
            name = " ".join([command, *map(str, options.values())])
            for _ in range(REPEATS):
                await self.use(command, name=name, **options)
        for _ in range(REPEATS):
            await self.use("stats", who=self.rival, name="stats player", player=self.host)
        parts = self._table, self._tournament, self._between_nights, self._bank, self._night
        for part in (*parts, self._season):
            await part()
        assert not self._commands_left, f"The tour leaves out {list(self._commands_left)}"

    async def use(self, command, /, who=None, name=None, press=True, **options):
        """Time a command, its suggestions, and those controls of its answer not yet timed."""
        person, name = who or self.host, f"/{name or command}"
        for option in self._commands_left.pop(command, [{}])[-1].get("options") or ():
            if option.get("autocomplete"):
                typing = person.autocomplete(self.channel, command, option["name"])
                self.controls[name][f"typing {option['name']}"] = await timed(typing)
        asked = person.slash(self.channel, command, **options)
        message = await self._answer(asked)
        self.times[name].append(1000 * asked.age)
        self.said[name] = message.text
        if press:
            await self._press(name, person, message, DEPTH)
        return message

    async def _answer(self, interaction):
        await interaction
        if interaction.source and not interaction.posted:
            return None if interaction.modal else self.standin.current(interaction.source)
        message = await interaction.reply(90)
        assert "went wrong" not in message.text, interaction
        return message

    async def _press(self, name, person, message, depth):
        for control in message.controls if message and depth else ():
            label = control.get("label") or control.get("placeholder", "")
            key = (control.get("custom_id", ":").split(":")[1], label)
            if control.get("disabled") or not key[0] or key in self._used:
                continue
            self._used.add(key)
            used = self._use_control(person, message, control)
            answer = await self._answer(used)
            self.controls[name][label] = 1000 * used.age
            await self._press(name, person, answer, depth - 1)

    def _use_control(self, person, message, control):
        if control["type"] == Component.BUTTON:
            return person.click(message, control["custom_id"])
        if "options" in control:
            pick = control["options"][0]["value"]
        elif control["type"] == Component.CHANNEL_SELECT:
            pick = self.channel
        elif control["type"] == Component.USER_SELECT:
            pick = self.host
        else:
            pick = self.guild.roles[self.guild.id]
        return person.select(message, pick, menu=control["custom_id"])

    async def _click_through(self, name, message, *labels):
        for label in labels:
            clicked = self.host.click(message, label)
            message = await self._answer(clicked)
            self.controls[name][label] = 1000 * clicked.age
        return message

    async def _settings(self, name):
        """Time the panel and a preset, before anyone has joined."""
        message = await self.host.wait_for(self.channel, button="Settings")
        panel = await self._click_through(name, message, "Settings")
        self.controls[name]["Use a preset"] = await timed(self.host.select(panel, "relaxed"))

    async def _join(self, name, people):
        for person in people:
            clicked = person.click(await person.wait_for(self.channel, button="Join"), "Join")
            self.controls[name]["Join"] = await timed(clicked)

    async def _table(self):
        dot, eve, _ = self.others
        self.channel = self.standin.add_channel(self.guild, "table")
        await self.use("chips grant", player=self.host, amount="10k", reason="to play")
        await self.use("poker open", press=False)
        await self._settings("/poker open")
        await self.use("poker join", press=False)
        await self._join("/poker open", [dot, eve])
        await self.use("poker kick", player=eve)
        for command in ("sit-out", "back", "pause", "resume"):
            await self.use(f"poker {command}", press=False)
        await self.use("poker rebuy", amount="100")
        deal = self.host.click(await self.host.wait_for(self.channel, button="Deal"), "Deal")
        self.controls["/poker open"]["Deal"] = await timed(deal)
        await self.use("poker hand", press=False)
        await self.use("poker leave", who=dot)
        await self.use("poker close")

    async def _tournament(self):
        self.channel = self.standin.add_channel(self.guild, "tournament")
        await self.use("tournament open", press=False)
        await self._settings("/tournament open")
        await self._join("/tournament open", self.others)
        lobby = await self.use("tournament lobby", press=False)
        await self._click_through("/tournament open", lobby, "Start")
        for command in ("pause", "resume", "cancel"):
            await self.use(f"tournament {command}", press=command == "cancel")

    async def _between_nights(self):
        dot, eve, _ = self.others
        self.channel = self.standin.add_channel(self.guild, "between")
        gus = self.standin.add_person("Gus", self.guild)
        await self.use("daily", who=gus, press=False)
        await self._fold("/daily", gus, "Share result")
        await self.use("daily", who=gus, name="daily, once played")
        await self.use("practice", who=gus, press=False)
        await self._press("/practice", gus, await self._fold("/practice", gus, "Coach"), 1)
        await self.use("poker call", press=False)
        for person in (dot, eve):
            clicked = person.click(await person.wait_for(self.channel, button="I'm in"), "I'm in")
            self.controls["/poker call"]["I'm in"] = await timed(clicked)

    async def _fold(self, name, person, until):
        """Give up each hand in their DM, until a message has that button."""
        moves = ("Fold", "Check", "Stand pat")
        while True:
            message = await person.wait_for(person.dm, button=(*moves, until))
            if until in message.labels:
                return message
            move = next(label for label in message.labels if label.startswith(moves))
            self.controls[name][move] = await timed(person.click(message, move))

    async def _bank(self):
        flo = self.others[-1]
        await self.use("chips take", player=flo, amount="5000", reason="for a refill")
        await self.use("chips refill", who=flo)
        await self.use("settings set", silent=True)
        await self.use("server bar", player=flo)
        await self.use("server unbar", player=flo)
        await self.use("server setup")
        # Its buttons would move or restore the bot.
        await self.use("owner", press=False)
        # It is refused, since the live table is open.
        await self.use("delete-server-data", press=False)
        await self.use("settings forget-me", who=flo)
        waiting, began = await self.use("export"), time.monotonic()
        await self.standin.until(lambda: self.standin.current(waiting).attachments, 600)
        self.times["/export, to its file"].append(1000 * (time.monotonic() - began))

    async def _plan_a_night(self):
        """First, so that its start time comes while the rest is timed."""
        start = datetime.fromtimestamp(time.time() + 65, UTC)
        when = {"day": f"{start:%A}", "time": f"{start:%H:%M%p}", "timezone": "UTC"}
        await self.use("night schedule", press=False, **when)
        self._night_channel = self.channel

    async def _night(self):
        self.channel, (dot, eve, _) = self._night_channel, self.others
        status = await self.host.wait_for(self.channel, text="is open", timeout=90)
        await self._join("/night schedule", [dot, eve])
        for command in ("show", "list"):
            await self.use(f"night {command}", press=False)
        status = await self.host.wait_for(
            self.channel, text="is open", where=lambda message: message.id != status.id
        )
        labels = ("Manage", "Redraw seats", "End the night", "End now")
        await self._click_through("/night schedule", status, *labels)
        await self.use("night edit", length="2h")
        await self.use("night move", time="23:45")
        await self.use("night skip")
        listing = await self.use("night list", press=False)
        await self._click_through("/night list", listing, "Manage", "Cancel", "Cancel for good")

    async def _season(self):
        rows = "".join(f"Guest {number},{number - 15}\n" for number in range(31))
        sheet = Upload("league.csv", f"Name,Net\n{rows}".encode())
        await self.use("season import", file=sheet)
        await self.use("season link", guest="Guest 1", player=self.host)
        await self.use("season forget-guest", guest="Guest 2")
        await self.use("season adjust", player=self.host, amount="5", reason="a slip")
        await self.use("season edits")
        await self.use("season rules", length="Monthly")
        await self.use("season end")
