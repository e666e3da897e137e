"""The checks in which the tester does what a player does: taps, a form, and DMs."""

import discord
from discord import Interaction

from bot.errors import quoted
from cogs.common import replies
from cogs.common.replies import Token
from cogs.common.screens import Screen, rows
from cogs.live_test import pictures
from cogs.live_test.findings import REPORT_IT, Verdict
from cogs.live_test.taps import NoTap, Taps
from cogs.live_test.trial import NAME, TO_POST, Trial, expect, expect_new_picture

_DELETED_LINE = '"Original message was deleted"'
_DELETED_ORIGINAL = "Follow-up to a deleted message"


class PlayerChecks:
    """Runs the checks in order, and skips any that depend on one that has failed.

    Each check returns a sentence that says what worked, or else raises.
    """

    def __init__(self, trial: Trial, taps: Taps) -> None:
        self._trial, self._taps = trial, taps
        self._follow_up: discord.Message | None = None

    async def run(self) -> None:
        trial = self._trial
        if not await trial.check("Table picture", self._post_table(), TO_POST):
            trial.report(Verdict.NOTE, "Tap", "With no button, taps and DMs were not tested.")
            return
        try:
            where = quoted(trial.channel.name)
            _, tap = await self._taps.next(f"Press Tap to test in {where}", "start")
            await self._in_the_channel(tap)
            await self._in_dms(tap.user.id)
        except NoTap as missed:
            remedy = "run the test again. If you did do it, run `tripledraw doctor` and see Clicks"
            text = f'Nothing arrived for "{missed}", so later taps were not tested: {remedy}.'
            trial.report(Verdict.FIX, "Tap", text)

    async def _in_the_channel(self, tap: Interaction) -> None:
        check = self._trial.check
        if not (
            await check("Update", self._update(tap))
            and await check("Edit by token", self._offer_form(tap), TO_POST)
        ):
            self._trial.report(Verdict.NOTE, "Form", "With no button, the form was not tested.")
            return
        name, used = await self._taps.next("Press Open the form", "open")
        # The tester may close the form and open it again.
        while name == "open":
            if not await check("Opening a form", self._open_form(used)):
                return
            name, used = await self._taps.next("Submit the form", "open", "submit")
        await check("Form", self._answer_form(used))

    async def _in_dms(self, user: int) -> None:
        check = self._trial.check
        if not await check("DM", self._send_dm(user)):
            self._trial.report(Verdict.NOTE, "DM follow-up", "With no DM, it was not tested.")
            return
        _, tap = await self._taps.next("Press Draw 1 in your DMs", "draw")
        if not await check("DM follow-up", self._follow_up_in_dm(tap)):
            return
        await check("Edit by token in a DM", self._edit_in_dm(tap))
        if await check("Delete by token", self._ask_after_deleting(tap)):
            await self._read_answer_about_heading()

    async def _post_table(self) -> str:
        text = f"{NAME}: tap the button. You fill in a form and get a few DMs, then all is deleted."
        screen = Screen(text, rows([self._taps.button("Tap to test", "start")]), pictures.TABLE)
        message = await self._trial.send("message with the button", self._trial.channel, screen)
        expect(message.attachments, "The message arrived without its picture")
        return "A table's picture was posted with a button."

    async def _update(self, tap: Interaction) -> str:
        assert tap.message
        kept = tap.message.attachments
        await replies.edit_clicked(tap, Screen(f"{NAME}: thanks."), kept)
        message = await tap.original_response()
        expect(message.attachments == kept, "The answer to the tap lost the picture")
        return "The tap was answered by updating its message, which kept its picture."

    async def _offer_form(self, tap: Interaction) -> str:
        assert tap.message
        buttons = rows([self._taps.button("Open the form", "open")])
        screen = Screen(f"{NAME}: now try a form.", buttons, pictures.TABLE_AFTER_A_CHECK)
        expect_new_picture(tap.message, await Token(tap, tap.message.id).edit(screen))
        return "The picture was replaced through the tap's token."

    async def _open_form(self, tap: Interaction) -> str:
        field = replies.text_field("Raise to (any number will do)", "amount", default="40")
        await replies.ask(tap, NAME, self._taps.id("submit"), field)
        return "The tap was answered with a form."

    async def _answer_form(self, form: Interaction) -> str:
        expect(replies.typed(form).get("amount"), "The form arrived without what was typed")
        await replies.update(form, f"{NAME}: the form arrived.")
        screen = Screen(f"{NAME}: now look in your DMs.", picture=pictures.HAND)
        private = await replies.follow_up(form, False, screen)
        self._trial.remove_later("private reply", private.delete)
        expect(private.flags.ephemeral, "A private reply was shown to everyone")
        return "What was typed arrived, and was answered with an update and a private picture."

    async def _send_dm(self, user: int) -> str:
        channel = await self._trial.client.create_dm(discord.Object(user))
        buttons = rows([self._taps.button("Draw 1", "draw")])
        screen = Screen(f"{NAME}: DMs reach you. Tap the button.", buttons, pictures.HAND)
        await self._trial.send("DM", channel, screen)
        return "A DM with a hand's picture reached whoever tapped."

    async def _follow_up_in_dm(self, tap: Interaction) -> str:
        await replies.edit_clicked(tap, Screen(f"{NAME}: thanks."))
        screen = Screen(f"{NAME}: the next hand.", picture=pictures.HAND, silent=True)
        self._follow_up = await self._send_follow_up(tap, screen)
        expect(self._follow_up.attachments, "The follow-up arrived without its picture")
        return "A new DM was sent as a follow-up to a tap, as each hand's is."

    async def _edit_in_dm(self, tap: Interaction) -> str:
        assert self._follow_up and tap.message
        screen = Screen(f"{NAME}: after the draw.", picture=pictures.HAND_AFTER_A_DRAW)
        for message in tap.message, self._follow_up:
            token = Token(tap, message.id, is_follow_up=message is self._follow_up)
            expect_new_picture(message, await token.edit(screen))
        return "The tapped DM and the follow-up were both edited through the tap's token."

    async def _ask_after_deleting(self, tap: Interaction) -> str:
        await Token(tap, None).delete()
        text = f"{NAME}: look at the top of this message. Does it say {_DELETED_LINE}?"
        buttons = rows([self._taps.button("Yes", "yes"), self._taps.button("No", "no")])
        await self._send_follow_up(tap, Screen(text, buttons, silent=True))
        return "The tapped DM was deleted, and its tap's token could still send a follow-up."

    async def _send_follow_up(self, tap: Interaction, screen: Screen) -> discord.Message:
        message = await replies.follow_up(tap, True, screen)
        self._trial.remove_later("follow-up in DMs", message.delete)
        expect(not message.flags.ephemeral, "The follow-up is not a lasting message")
        return message

    async def _read_answer_about_heading(self) -> None:
        answer, tap = await self._taps.next("Answer the question in your DMs", "yes", "no")
        await self._trial.check("Tap on a follow-up", self._thank(tap))
        if answer == "yes":
            text = f"Discord heads it with {_DELETED_LINE}. That does no harm to a game, but if "
            text += f"players often see it above their cards, {REPORT_IT}."
            self._trial.report(Verdict.NOTE, _DELETED_ORIGINAL, text)
        else:
            self._trial.report(Verdict.OK, _DELETED_ORIGINAL, "It looks like any other message.")

    async def _thank(self, tap: Interaction) -> str:
        await replies.edit_clicked(tap, Screen(f"{NAME}: thanks. The rest needs no taps."))
        return "The follow-up's own button worked."
