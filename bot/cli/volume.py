"""In a container, the database must be on a volume, since all else is lost at the next deploy."""

import os
import re
from pathlib import Path

from bot.errors import UserError

MOUNTS = Path("/proc/self/mountinfo")
_ROOT = Path("/")
_KEPT_IN_MEMORY = ("tmpfs", "ramfs")


def require_volume(database: Path) -> None:
    folder = database.resolve().parent
    mounts = _file_systems()
    mount = next((each for each in (folder, *folder.parents) if each in mounts), _ROOT)
    if mount == _ROOT or mounts[mount] in _KEPT_IN_MEMORY:
        raise UserError(
            f"tripledraw has not started, because {folder} is not on a volume. Your league's "
            "chips and results would be lost the next time that this container is replaced.\n"
            f"Add a volume with the mount path {folder}, and start it again. With `docker run`, "
            f"add: --volume tripledraw:{folder}"
        )
    existing = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    if not os.access(existing, os.W_OK | os.X_OK):
        raise UserError(
            f"tripledraw has not started, because it may not write to the volume at {existing}.\n"
            "Check that the volume is not read-only. Then either make the container's user its "
            f"owner, or run the container as user {existing.stat().st_uid}, who owns it now."
        )


def _file_systems() -> dict[Path, str]:
    """The type of the file system at each mount point.

    `Path.is_mount` is not used, because it misses a folder that is mounted from the same disk.
    """
    found = {}
    for line in os.fsdecode(MOUNTS.read_bytes()).splitlines():
        mount, _, source = line.partition(" - ")
        path = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), mount.split(" ")[4])
        found[Path(path)] = source.split(" ")[0]
    return found
