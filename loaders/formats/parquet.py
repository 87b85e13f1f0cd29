"""Parquet tables."""

from collections.abc import Iterator

from wsigraph.core.errors import InputError, UsageError
from wsigraph.loaders.reading import limits, tables
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".parquet",)
ROWS = 64  # decoded at once


def recognises(file: File) -> bool:
    return file.start.startswith(b"PAR1\x15")


def read(file: File) -> Iterator[Passage]:
    return tables.passages(records(file), file)


def records(file: File) -> Iterator[tables.Record]:
    try:
        import pyarrow.parquet
    except ImportError:
        raise UsageError(
            f"{file.name} is Parquet, which needs pyarrow; run: pip install pyarrow"
        ) from None

    with file.seekable() as stream:
        try:
            size = stream.seek(0, 2)
            table = pyarrow.parquet.ParquetFile(stream, buffer_size=2**20)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            limits.check_expansion(sum(group.total_byte_size for group in groups), size, file.name)
            unpacked = 0
            for batch in table.iter_batches(ROWS):
                # The stated sizes count a value once, however many rows repeat it.
                limits.check_expansion(unpacked := unpacked + batch.nbytes, size, file.name)
                yield from batch.to_pylist()
        except pyarrow.ArrowException as error:
            raise InputError(
                f"{file.name} is not sound Parquet ({error}); write it again."
            ) from None
