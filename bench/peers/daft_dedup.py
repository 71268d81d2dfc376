"""Usage: daft_dedup.py IN.jsonl OUT_FOLDER

Drops each record that shares a band of its MinHash signature with an earlier one, and checks nothing.
"""

import sys

import daft
from daft import col, functions

daft.api_annotations.type_check_function = lambda *_, **__: None  # Under Python 3.14 it refuses a str for a union.

HASHES: int = 128
ROWS: int = 8  # in a band, which puts the threshold near a Jaccard similarity of 0.7
WORDS: int = 5  # in a shingle
BATCH: int = 512  # records; without batches, one core does all the work


def main(source: str, target: str) -> None:
    records = daft.read_json(source).with_column("id", functions.monotonically_increasing_id()).collect()
    text = col("text").normalize(remove_punct=True, lowercase=True, nfd_unicode=True, white_space=True)
    signed = records.into_batches(BATCH).select("id", text.minhash(num_hashes=HASHES, ngram_size=WORDS, hash_function="xxhash").alias("signature"))
    bands = signed.select("id", col("signature").chunk(ROWS).alias("band")).explode("band")
    buckets = bands.select("id", col("band").hash().alias("bucket")).collect()
    firsts = buckets.groupby("bucket").agg(col("id").min().alias("first"))
    copies = buckets.join(firsts, on="bucket").where(col("id") != col("first")).select("id").distinct()
    dropped: list[int] = copies.to_pydict()["id"]
    records.where(~col("id").is_in(dropped)).exclude("id").write_json(target)
    print(f"Dropped: {len(dropped)}.", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
