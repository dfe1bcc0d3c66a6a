"""What every figure of one job says about itself."""

from srnlab.config.model import Settings


class Labels(Settings):
    """`origin` opens the note under each figure, and names the reading or corpus that it shows."""

    origin: str = ""
    titles: bool = True  # without them, a figure has neither title nor note
