"""An outside program as a player: it reads a line of JSON for each decision, and answers a line."""

import json
import os
import random
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from bot.computer.choices import legal_in
from bot.errors import Malformed, UserError, quoted
from bot.poker.cards import code, parse_cards
from bot.poker.moves import FOLD, Move, raise_to, throw
from bot.poker.phh.actions import Verb
from bot.poker.phh.variants import CODES
from bot.poker.phh.writer import actions_seen_in
from bot.poker.view import View

SECONDS_TO_ANSWER = 10.0
SECONDS_TO_EXIT = 1.0
LONGEST_ANSWER = 200  # bytes


class ProgramFailed(UserError):
    """An outside program did not start, or gave no legal answer."""


class OutsidePlayer:
    """A player whose moves come from another program, which runs until `close` is called."""

    def __init__(self, command: str) -> None:
        self._name = f"The program {quoted(command)}"
        self._last_answer = ""
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        try:
            self._process = subprocess.Popen(
                # Windows programs split their own command lines.
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise ProgramFailed(f"{self._name} cannot be started: {reason}.") from None
        # On Windows, only a thread can put a time limit on a pipe.
        Thread(target=self._exchange_lines, daemon=True).start()

    def __call__(self, view: View, rng: random.Random) -> Move:
        self._questions.put(f"{_question(view)}\n".encode())
        try:
            line = self._answers.get(timeout=SECONDS_TO_ANSWER)
        except Empty:
            raise ProgramFailed(
                f"{self._name} gave no answer in {SECONDS_TO_ANSWER:g} seconds. "
                "It must end each answer with a newline, and flush its output."
            ) from None
        if not line:
            raise ProgramFailed(f"{self._name} {self._why_output_ended()} without answering.")
        self._last_answer = line.decode(errors="replace").strip()
        if len(line) > LONGEST_ANSWER:
            raise self.bad_answer(f"An answer has at most {LONGEST_ANSWER} bytes.")
        try:
            return _move(self._last_answer, view)
        except Malformed as error:
            raise self.bad_answer(str(error)) from None

    def bad_answer(self, reason: str) -> ProgramFailed:
        return ProgramFailed(f"{self._name} answered {quoted(self._last_answer)}. {reason}")

    def close(self) -> None:
        """Close the program's input, give it a moment to exit, and then kill what is left."""
        self._questions.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_EXIT)
        finally:
            if sys.platform == "win32":
                self._process.kill()
            else:
                # The whole group, since the command may be a script that starts the real program.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _exchange_lines(self) -> None:
        to_program, from_program = self._process.stdin, self._process.stdout
        assert to_program is not None and from_program is not None
        with suppress(OSError), from_program, to_program:
            while (question := self._questions.get()) is not None:
                # A program that has exited may still have written something to report.
                with suppress(OSError):
                    to_program.write(question)
                    to_program.flush()
                self._answers.put(from_program.readline(LONGEST_ANSWER + 1))

    def _why_output_ended(self) -> str:
        try:
            return f"exited with status {self._process.wait(SECONDS_TO_EXIT)}"
        except subprocess.TimeoutExpired:
            return "closed its output"


def _question(view: View) -> str:
    assert view.me is not None
    legal, rules = legal_in(view), view.rules
    return json.dumps(
        {
            "variant": CODES[rules.game_key, rules.betting],
            "me": f"p{view.me + 1}",
            "cards": code(view.cards),
            "actions": actions_seen_in(view),
            "drawing": legal.drawing,
            "call": legal.call,
            "min_to": legal.min_to,
            "max_to": legal.max_to,
        }
    )


def _move(answer: str, view: View) -> Move:
    match answer.split():
        case [Verb.FOLD]:
            return FOLD
        case [Verb.CHECK_OR_CALL]:
            return legal_in(view).check_or_call
        case [Verb.BET_OR_RAISE, amount] if amount.isdecimal():
            return raise_to(int(amount))
        case [Verb.DISCARD, *cards]:
            return throw(parse_cards("".join(cards)))
    raise Malformed("An answer looks like f, cc, cbr 20, sd or sd Kc.")
