"""Usage: datasketch_dedup.py IN.jsonl OUT.jsonl

Drops each record that shares a band of its MinHash signature with a kept one, and checks nothing.
All cores make the signatures.
"""

import json
import multiprocessing
import re
import sys

from datasketch import LeanMinHash, MinHash, MinHashLSH

HASHES: int = 128
ROWS: int = 8  # in a band, which puts the threshold near a Jaccard similarity of 0.7
WORDS: int = 5  # in a shingle
EMPTY: MinHash = MinHash(num_perm=HASHES)  # Its copies share the permutations, which are slow to make.


def sign(line: bytes) -> LeanMinHash:
    words: list[str] = re.findall(r"\w+", json.loads(line)["text"].lower())
    signature = EMPTY.copy()
    signature.update_batch({" ".join(words[at : at + WORDS]).encode() for at in range(max(1, len(words) - WORDS + 1))})
    return LeanMinHash(signature)


def main(source: str, target: str) -> None:
    index = MinHashLSH(num_perm=HASHES, params=(HASHES // ROWS, ROWS))
    with open(source, "rb") as file:
        lines: list[bytes] = file.readlines()
    # Forked workers are this process's children, so their CPU time is counted with its own.
    with multiprocessing.get_context("fork").Pool() as pool, open(target, "wb") as out:
        for number, signature in enumerate(pool.imap(sign, lines, chunksize=64)):
            if not index.query(signature):
                index.insert(number, signature)
                out.write(lines[number])
        pool.close()
        pool.join()
    print(f"Dropped: {len(lines) - len(index.keys)}.", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
