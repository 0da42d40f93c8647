"""Game records: keeping, saving and reading them."""

from fishcore._records.reading import read_records, read_stream
from fishcore._records.record import Record, write_records
from fishcore._util.pickling import publish

__all__ = ["Record", "read_records", "read_stream", "write_records"]

publish("fishcore", Record, read_records, write_records)
