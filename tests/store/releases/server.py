"""The fixture's Discord server, with its people and channels by name, and the playing of turns."""


def _is_redrawn_prompt(message):
    return "Your turn" in message.content.splitlines()[0] and "Rules" in message.labels


class Server:
    def __init__(self, standin):
        self.standin = standin
        (self.guild,) = standin.guilds.values()
        self._clicked = set()
        self._old_messages = [each for kept in standin.history.values() for each in kept.values()]

    def people(self, *names):
        by_name = {user.name: user for user in self.guild.members}
        return [by_name[name] for name in names]

    def channel(self, name):
        return next(each for each in self.guild.channels.values() if each.name == name)

    async def click(self, person, channel, button, text=""):
        """Click the newest such button, once it is there, and wait for the answer."""
        message = await person.wait_for(channel, button=button, text=text)
        return await person.click(message, button)

    def old_message(self, channel, button, text=""):
        """The newest message with such a button, as it stood when this object was made."""
        for message in reversed(self._old_messages):
            if message.channel is channel and message.control(button) and text in message.text:
                return message
        return None

    def click_old(self, person, channel, button, text=""):
        message = self.old_message(channel, button, text)
        assert message, f"No old message in {channel.name} has {button}"
        return person.click(message, button)

    async def take_turn(self, players, *buttons, text=""):
        """Whoever is asked next by DM clicks the first of these buttons that they are offered."""
        await self._play(await self.standin.until(lambda: self._next_turn(players, buttons, text)))

    async def play_until(self, finished, players, *buttons, text=""):
        """Take turns until `finished` gives something true, and return that."""
        while True:
            turn = await self.standin.until(
                lambda: finished() or self._next_turn(players, buttons, text)
            )
            if result := finished():
                return result
            await self._play(turn)

    def _next_turn(self, players, buttons, text):
        for player in players:
            prompt = player.find(player.dm, button=buttons, text=text, where=_is_redrawn_prompt)
            is_draw = prompt and "to draw" in prompt.content.splitlines()[0]
            fitting = [each for each in buttons if is_draw == each.startswith(("Stand", "Draw"))]
            control = prompt and next(filter(None, map(prompt.control, fitting)), None)
            # A prompt keeps its buttons for a moment after it has been answered.
            if control and control["custom_id"] not in self._clicked:
                return player, prompt, control["custom_id"]
        return None

    async def _play(self, turn):
        player, prompt, custom_id = turn
        self._clicked.add(custom_id)
        await player.click(prompt, custom_id)
