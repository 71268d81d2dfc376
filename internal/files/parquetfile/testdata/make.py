"""Writes the Parquet files beside it. They were made with pyarrow 25.0 and DuckDB 1.5."""
import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

table = pa.table({
    "half": pa.array([1.5, -0.25, -2.0**-24], pa.float32()).cast(pa.float16()),
    "none": pa.nulls(3),
    "lists": pa.array([[], None, []], pa.list_(pa.null())),
    "map": pa.array([[("a", None)], [], None], pa.map_(pa.string(), pa.null())),
    "grade": pa.DictionaryArray.from_arrays([2, 0, None], ["low", "mid", "high"], ordered=True),
    "text": ["first", "dropped", "last"],
    "time": pa.array([3661500, 0, None], pa.time32("ms")),
})
with pq.ParquetWriter("arrow.parquet", table.schema, compression="none") as writer:
    for part in table[:2], table[:0], table[2:]:
        writer.write_table(part)
pq.write_table(table.select(["text"])[:0], "empty.parquet")

duckdb.sql("""copy (from (values
    (interval '14 months 3 days 1.5 seconds', 'infinity'::date, {'a': 1, 'b': ['x']}::variant),
    (null, null, {'a': 2, 'b': ['y', null]}::variant),
    (null, '-infinity'::date, [{'on': date '2025-03-04', 'price': -1.50::decimal(9, 2), 'big': 1.5::decimal(30, 1), 'ok': true}]::variant)
) t(span, until, anything)) to 'duckdb.parquet' (field_ids {span: 0, until: 1})""")
