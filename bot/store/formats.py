"""Dataclasses saved as JSON, with a version on each row and steps that upgrade older rows."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from pydantic import TypeAdapter

from bot.errors import UserError

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]
# Changes one version's JSON, in place, into the next version's.
Upgrade: TypeAlias = Callable[[Json], None]


class UnreadableRow(ValueError):
    """A saved row's JSON does not fit the format of its version.

    The original error is not chained to this one, because it can quote hidden cards.
    """


class Format(Generic[T]):
    """Writes one dataclass as JSON, and reads it back from any version of that JSON.

    The current version is 1 plus the number of upgrade steps.
    """

    def __init__(self, kind: type[T], *upgrades: Upgrade) -> None:
        self.kind = kind
        self.version = 1 + len(upgrades)
        self._upgrades = upgrades

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def dump(self, item: T) -> str:
        return self._adapter.dump_json(item).decode()

    def read(self, state: str | bytes, version: int | None = None) -> T:
        """Read an item, upgrading it if its version is older.

        Unknown fields are refused, so that a renamed field cannot silently take its default.
        """
        try:
            if version not in (None, self.version):
                state = self._upgraded(state, version)
            return self._adapter.validate_json(state, extra="forbid")
        except (ValueError, TypeError, LookupError, AttributeError, UserError):
            raise UnreadableRow from None

    def _upgraded(self, state: str | bytes, version: int) -> str:
        if not 1 <= version < self.version:
            raise UnreadableRow
        fields = json.loads(state)
        for upgrade in self._upgrades[version - 1 :]:
            upgrade(fields)
        return json.dumps(fields)


def rename_fields(fields: Json, **new_names: str) -> None:
    for old, new in new_names.items():
        fields[new] = fields.pop(old)
