"""Keeping the many records of a large file in little memory, between reading and storing them."""

import pickle
import zlib
from dataclasses import replace
from typing import NamedTuple

from referee.score.matches import Record


class PackedRecord(NamedTuple):
    without_deals: Record
    deals: bytes
    """Made by `pack` in this process, and never read from outside."""

    def unpack(self) -> Record:
        return replace(self.without_deals, deals=pickle.loads(zlib.decompress(self.deals)))


def pack(record: Record) -> PackedRecord:
    return PackedRecord(replace(record, deals=()), zlib.compress(pickle.dumps(record.deals), 1))


def unpacked(record: Record | PackedRecord) -> Record:
    return record.unpack() if isinstance(record, PackedRecord) else record
