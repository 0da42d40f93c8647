"""Game records: keeping, saving, reading and reviewing them."""

from fishcore._records.findings import Review, ReviewedMove
from fishcore._records.reading import read_records, read_stream
from fishcore._records.record import Record
from fishcore._records.reviewing import review
from fishcore._records.writing import write_records

__all__ = ["Record", "Review", "ReviewedMove", "read_records", "read_stream", "review", "write_records"]
