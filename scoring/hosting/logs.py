import logging
import re

from scoring.keys import KEY_PATTERN


class KeylessFormatter(logging.Formatter):
    """An error is logged with its address, and an address is the key to a match."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(KEY_PATTERN, "[key]", super().format(record))
