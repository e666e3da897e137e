"""The size limits of an import, and the error messages for a file that cannot be read."""

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 100_000  # filled cells, in all sheets together
MAX_RANGE = 2_000_000  # cells, filled or not, from A1 to each sheet's last row and column
MAX_COLUMNS = 1_000
MAX_NAMES = 1_000
MAX_NAME_LENGTH = 80
# This is half of the smallest host's memory, and enough for every limit above.
MAX_MEMORY_BYTES = 128_000_000
# The largest files take 3 seconds of a core, and a host may give only a quarter of a core.
MAX_SECONDS = 60

TOO_LARGE = f"That file is too large: the most is {MAX_BYTES // 1_000_000} MB."
OUT_OF_MEMORY = (
    f"There is not enough memory to read that file. A workbook can span {MAX_RANGE:,} cells at "
    "most, empty ones included. Copy the results into a new file, or into several smaller ones."
)
RANGE_TOO_LARGE = (
    f"That workbook is too large: its sheets can span {MAX_RANGE:,} cells, empty ones included. "
    "Copy the results into a new workbook, or save their sheet as CSV."
)
SAVE_AS = "Save it again as an Excel or OpenDocument workbook, or as CSV UTF-8."
DAMAGED = f"I cannot read that file as a workbook. It may be damaged. {SAVE_AS}"
