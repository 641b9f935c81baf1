#!/usr/bin/env python3
"""Check the chain, commitments, draws and promises in a file of records. See docs/dealing.md."""

from __future__ import annotations

import argparse
import json
import re
import struct
import sys
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from typing import Any

MAX_LINE = 4 << 20
MASK = 0xFFFFFFFF
COLUMNS = ((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15))
DIAGONALS = ((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14))
DECK_52 = bytes(suit * 16 + rank for suit in range(4) for rank in range(1, 14))
CARDS = {*DECK_52, 0x4E, 0x4F}


class RecordError(Exception):
    """Why a line is wrong."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise RecordError(cause)


def unhex(fields: Any, name: str, size: int | None = None) -> bytes:
    text = fields[name]
    is_hex = isinstance(text, str) and len(text) % 2 == 0 and re.fullmatch("[0-9a-f]*", text)
    require(is_hex, f"`{name}` is not lower-case hex")
    require(size is None or len(text) == 2 * size, f"`{name}` is not {size} bytes")
    return bytes.fromhex(text)


def number(fields: Any, name: str, low: int, high: int) -> int:
    value = fields[name]
    require(type(value) is int and low <= value <= high, f"`{name}` is not from {low} to {high}")
    return int(value)


def unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    require(len(fields) == len(pairs), "a field appears twice")
    return fields


def commitment(round_id: bytes, seed: bytes) -> bytes:
    return sha256(b"tablesink commitment 1" + round_id + seed).digest()


def deal_key(seed: bytes, entropy: list[Any]) -> bytes:
    chairs = [number(entry, "chair", 0, 255) for entry in entropy]
    require(chairs == sorted(set(chairs)), "the chairs in `entropy` do not rise")
    added = b"".join(bytes([entry["chair"]]) + unhex(entry, "entropy", 16) for entry in entropy)
    return sha256(b"tablesink deal 1" + seed + added).digest() if added else seed


def chacha20(key: bytes) -> Iterator[int]:
    for block in count():
        start = struct.unpack("<16I", b"expand 32-byte k" + key + struct.pack("<QQ", block, 0))
        state = list(start)
        for a, b, c, d in (COLUMNS + DIAGONALS) * 10:
            for x, y, z, shift in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
                state[x] = (state[x] + state[y]) & MASK
                mixed = state[z] ^ state[x]
                state[z] = (mixed << shift | mixed >> (32 - shift)) & MASK
        yield from ((word + first) & MASK for word, first in zip(state, start))


def below(stream: Iterator[int], bound: int) -> int:
    return next(word for word in stream if word < 2**32 - 2**32 % bound) % bound


def shuffle(stream: Iterator[int], cards: bytes) -> bytes:
    deck = bytearray(cards)
    for i in range(len(deck) - 1):
        j = i + below(stream, len(deck) - i)
        deck[i], deck[j] = deck[j], deck[i]
    return bytes(deck)


def unseal(line: bytes, previous: str) -> Any:
    require(len(line) <= MAX_LINE, "longer than 4 MiB")
    require(line.endswith(b"\n"), "cut short: no newline at its end")
    record = json.loads(line.decode(), object_pairs_hook=unique_fields)
    version = number(record, "format", 1, MASK)
    require(version == 1, f"format {version} is newer than this verifier, which reads format 1")
    body, _, ending = line.rpartition(b',"hash":"')
    require(ending == sha256(body).hexdigest().encode() + b'"}\n', "the hash does not match")
    require(record["previous"] == previous, "the chain is broken: `previous` does not match")
    return record


def check_deal(record: Any) -> None:
    seed = unhex(record, "seed", 32)
    expected = commitment(unhex(record, "round", 16), seed)
    require(unhex(record, "commitment", 32) == expected, "the commitment does not match the seed")
    for name in ("entropy", "draws"):
        require(isinstance(record[name], list), f"`{name}` is not a list")
    stream = chacha20(deal_key(seed, record["entropy"]))
    for index, draw in enumerate(record["draws"], 1):
        require(("deck" in draw) != ("lot" in draw), f"draw {index} must be a deck or a lot")
        if "deck" in draw:
            deck = unhex(draw, "deck")
            require(CARDS.issuperset(deck), f"draw {index} holds a byte that is no card")
            before = unhex(draw, "from", len(deck)) if "from" in draw else bytes(sorted(deck))
            is_plain = before in (bytes(sorted(deck)), DECK_52 * (len(deck) // 52))
            require(is_plain, f"draw {index}: `from` is not in a standard order")
            require(shuffle(stream, before) == deck, f"draw {index}: the deck does not match")
        else:
            lot = below(stream, number(draw, "of", 1, 2**32))
            require(number(draw, "lot", 0, MASK) == lot, f"draw {index}: the lot does not match")


def check_promise(record: Any, promises: dict[bytes, tuple[bytes, bytes]]) -> bool:
    """Note this round's promise, and return whether the one made before it was not kept."""
    own = unhex(record, "round", 16), unhex(record, "commitment", 32)
    promised = own if record["follows"] is None else promises.get(unhex(record, "follows", 16), own)
    require(promised == own or promised[0] != own[0], "forgery: another commitment was promised")
    if (upcoming := record["next"]) is not None:
        promises[own[0]] = unhex(upcoming, "round", 16), unhex(upcoming, "commitment", 32)
    return promised != own


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    path = parser.parse_args().file
    promises: dict[bytes, tuple[bytes, bytes]] = {}
    last_hash, rounds, draws, unkept = "0" * 64, 0, 0, 0
    try:
        with open(path, "rb") as file:
            while line := file.readline(MAX_LINE + 1):
                rounds += 1
                record = unseal(line, last_hash)
                check_deal(record)
                unkept += check_promise(record, promises)
                draws += len(record["draws"])
                last_hash = record["hash"]
    except OSError as error:
        cause = f"cannot read: {error.strerror}"
    except RecordError as error:
        cause = f"line {rounds}: {error}"
    except KeyError as error:
        cause = f"line {rounds}: the field {error} is missing"
    except (ValueError, TypeError, RecursionError) as error:
        cause = f"line {rounds}: not a record: {error}"
    else:
        print(f"rounds: {rounds}, draws: {draws}, promises not kept: {unkept}")
        print(f"last hash: {last_hash}")
        return 0
    print(f"{path}: {cause}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
