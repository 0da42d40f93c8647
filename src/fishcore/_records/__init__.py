"""Game records: keeping, saving, reading and reviewing them."""

from fishcore._records.findings import Review, ReviewedMove
from fishcore._records.page import page_parts
from fishcore._records.reading import parse_record, read_records, read_stream
from fishcore._records.record import Record, write_records
from fishcore._records.reviewing import review
from fishcore._util.pickling import publish

__all__ = ["Record", "Review", "ReviewedMove", "read_records", "read_stream", "review", "write_records"]

Record._parse, Review._page_parts = parse_record, page_parts
publish("fishcore", Record, Review, ReviewedMove, read_records, review, write_records)
