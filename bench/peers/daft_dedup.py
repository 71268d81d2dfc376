"""Usage: daft_dedup.py IN.jsonl OUT_FOLDER

Drops each record that shares a band of its MinHash signature with an earlier one, and checks nothing.
Daft 0.3 cannot write JSON, so the kept records are written as Parquet, without compression.
"""

import os
import sys

import daft
from daft import col

HASHES: int = 128
ROWS: int = 8  # in a band, which puts the threshold near a Jaccard similarity of 0.7
WORDS: int = 5  # in a shingle


def main(source: str, target: str) -> None:
    records = daft.read_json(source).into_partitions(os.cpu_count() or 1)._add_monotonically_increasing_id("id").collect()
    text = col("text").str.normalize(remove_punct=True, lowercase=True, nfd_unicode=True, white_space=True)
    signed = records.select("id", text.minhash(num_hashes=HASHES, ngram_size=WORDS, hash_function="xxhash").alias("signature"))
    bands = signed.select("id", col("signature").list.chunk(ROWS).alias("band")).explode("band")
    buckets = bands.select("id", col("band").hash().alias("bucket")).collect()
    firsts = buckets.groupby("bucket").agg(col("id").min().alias("first"))
    copies = buckets.join(firsts, on="bucket").where(col("id") != col("first")).select("id").distinct()
    records.where(~col("id").is_in(copies.to_pydict()["id"])).exclude("id").write_parquet(target, compression="none")


if __name__ == "__main__":
    main(*sys.argv[1:])
