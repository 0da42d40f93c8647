"""Game records: keeping, saving, reading and reviewing them."""

from fishcore._records.findings import Review
from fishcore._records.page import page_of
from fishcore._records.performance import ReviewedPlayer
from fishcore._records.reading import parse_record, read_records, read_stream
from fishcore._records.record import Record, write_records
from fishcore._records.reviewed_move import ReviewedMove
from fishcore._records.reviewing import review
from fishcore._util.pickling import publish

__all__ = [
    "Record",
    "Review",
    "ReviewedMove",
    "ReviewedPlayer",
    "read_records",
    "read_stream",
    "review",
    "write_records",
]

Record._parse, Review._page = parse_record, page_of
publish("fishcore", Record, Review, ReviewedMove, ReviewedPlayer, read_records, review, write_records)
