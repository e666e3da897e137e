"""A Discord bot for poker home games."""

import os

# numpy reads this when it is first imported. Our matrices are small, so its extra threads gain
# nothing, and while they wait for work they use up a cheap host's share of the processor.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
