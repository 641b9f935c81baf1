#!/usr/bin/env python3
"""Check the chain, commitments, draws and promises in a file of records. See docs/dealing.md.

The status is 0 for a pass, 1 for a fault, and 3 where a deal could not be checked.
"""

from __future__ import annotations

import argparse
import json
import re
import struct
import sys
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import count
from typing import Any, BinaryIO

MAX_LINE = 4 << 20
MASK = 0xFFFFFFFF
COLUMNS = ((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15))
DIAGONALS = ((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14))
DECK_52 = bytes(suit * 16 + rank for suit in range(4) for rank in range(1, 14))
DECK_54 = DECK_52 + b"\x4e\x4f"
TAIZHOU_DECK = bytes.fromhex(
    "02040506070809 0A0B0C 141617181A 22242526272829 2A2B2C 3133343637383A"
)
HONGZHONG_WALL = bytes(
    sorted([0x35, *(suit * 16 + rank for suit in range(3) for rank in range(1, 10))] * 4)
)
NO_LINE = "0" * 64
NOT_CHECKED = 3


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


def rising_chairs(entries: Any, name: str) -> list[int]:
    require(isinstance(entries, list), f"`{name}` is not a list")
    chairs = [number(entry, "chair", 0, 255) for entry in entries]
    require(chairs == sorted(set(chairs)), f"the chairs in `{name}` do not rise")
    return chairs


def commitment(round_id: bytes, seed: bytes) -> bytes:
    return sha256(b"tablesink commitment 1" + round_id + seed).digest()


def deal_key(seed: bytes, entropy: list[Any]) -> bytes:
    rising_chairs(entropy, "entropy")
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


class Deal:
    """One round, dealt again from its key. Each draw must be the record's next."""

    def __init__(self, record: Any, key: bytes) -> None:
        self.record, self.stream, self.drawn = record, chacha20(key), 0
        self.chairs = rising_chairs(record["seats"], "seats")
        inputs = [entry for entry in record["inputs"] if "move" in entry]
        self.moves = [{**entry["move"], "chair": entry["chair"]} for entry in inputs]

    def expect(self, name: str, draw: dict[str, Any]) -> None:
        recorded = self.record["draws"][self.drawn : self.drawn + 1]
        self.drawn += 1
        require(recorded, f"draw {self.drawn}: the {name} is missing")
        is_same = json.dumps(recorded, sort_keys=True) == json.dumps([draw], sort_keys=True)
        require(is_same, f"draw {self.drawn}: the {name} does not match")

    def shuffle(self, cards: bytes) -> bytes:
        deck = shuffle(self.stream, cards)
        before = {} if list(cards) == sorted(cards) else {"from": cards.hex()}
        self.expect("deck", {"deck": deck.hex(), **before})
        return deck

    def lot(self, bound: int) -> int:
        lot = below(self.stream, bound)
        self.expect("lot", {"lot": lot, "of": bound})
        return lot

    def draw_opener(self) -> int | None:
        """The chair that the opening lot names, where one is drawn."""
        is_gold = self.record["terms"]["kind"] == "gold"
        if is_gold and self.record["rules"].get("draw_opener") is True and len(self.chairs) > 1:
            return self.chairs[self.lot(len(self.chairs))]
        return None

    def moves_of(self, *types: str) -> list[dict[str, Any]]:
        return [move for move in self.moves if move["type"] in types]


def doudizhu(deal: Deal) -> None:
    rules, moves, favoured = deal.record["rules"], deal.moves, None
    if rules["first_bidder"] == "last_winner":
        opener = deal.draw_opener()
        favoured = deal.record["carry"]["last_winner"] if opener is None else opener
    for _ in range(1 + number(rules, "max_redeals", 0, 100)):
        deck = deal.shuffle(DECK_54)
        first = deal.lot(3) if favoured is None else favoured
        require(not moves or moves[0]["chair"] == first, f"chair {first} should have bid first")
        if [move["type"] for move in moves[:3]] != ["decline"] * 3:
            break
        moves = moves[3:]
    plays = deal.moves_of("play")
    landlord = plays[0]["chair"] if plays else None
    holders = {card: at // 17 if at < 51 else landlord for at, card in enumerate(deck)}
    for play in plays:
        is_held = all(holders.pop(card, -1) == play["chair"] for card in play["cards"])
        require(is_held, f"chair {play['chair']} played a card that it did not hold")


def taizhou(deal: Deal) -> None:
    banker = deal.draw_opener()
    deck = deal.shuffle(TAIZHOU_DECK)
    for move in deal.moves_of("stake"):
        require(banker in (None, move["chair"]), f"chair {banker} should have held the bank")
    for move in deal.moves_of("split"):
        chair = number(move, "chair", 0, 3)
        is_held = sorted(move["front"] + move["back"]) == sorted(deck[4 * chair : 4 * chair + 4])
        require(is_held, f"chair {chair} split cards that it did not hold")


def tenhalf(deal: Deal) -> None:
    last = deal.draw_opener()
    deal.shuffle(DECK_52)
    if last is not None:
        turns = [(move["chair"] <= last, move["chair"]) for move in deal.moves_of("hit", "stand")]
        has_bet = any(move["chair"] == last for move in deal.moves_of("bet"))
        require(turns == sorted(turns) and not has_bet, f"chair {last} should have drawn last")


def blackjack(deal: Deal) -> None:
    deal.shuffle(DECK_52 * number(deal.record["rules"], "decks", 1, 8))


def gomoku(deal: Deal) -> None:
    opener = deal.draw_opener()
    for move in deal.moves_of("place")[:1]:
        require(opener in (None, move["chair"]), f"chair {opener} should have had the first stone")


def hongzhong_banker(deal: Deal, opener: int | None) -> int:
    private = deal.record["terms"].get("private")
    seats = deal.record["seats"]
    owners = [seat["chair"] for seat in seats if private and seat["user"] == private["owner"]]
    for chair in (opener, deal.record["carry"]["banker"], *owners):
        if chair is not None and chair in deal.chairs:
            return int(chair)
    return deal.chairs[deal.lot(len(deal.chairs))]


def hongzhong(deal: Deal) -> None:
    require(len(deal.chairs) > 1, "a round needs two seats")
    opener = deal.draw_opener()
    wall = list(deal.shuffle(HONGZHONG_WALL))
    turn = hongzhong_banker(deal, opener)
    hands = {chair: Counter(wall.pop(0) for _ in range(13)) for chair in deal.chairs}
    pungs, discard = set(), None
    draw_at: int | None = 0  # Where the seat in turn has yet to draw its tile from.
    for move in deal.moves_of("discard", "pung", "kong"):
        chair, kind, tile = move["chair"], move["type"], move["tile"]
        is_claim = kind != "discard" and tile == discard
        if not is_claim:
            require(chair == turn and kind != "pung", f"chair {turn} should have moved")
            if draw_at is not None:
                hands[chair][wall.pop(draw_at)] += 1
        own_kong = 1 if (chair, tile) in pungs else 4
        taken = {"discard": 1, "pung": 2, "kong": 3 if is_claim else own_kong}[kind]
        require(hands[chair][tile] >= taken, f"chair {chair} played a tile that it did not hold")
        hands[chair][tile] -= taken
        if kind == "discard":
            turn = deal.chairs[(deal.chairs.index(chair) + 1) % len(deal.chairs)]
            discard, draw_at = tile, 0
        else:
            turn, discard, draw_at = chair, None, -1 if kind == "kong" else None
            pungs.add((chair, tile))


GAMES: dict[str, Callable[[Deal], None]] = {
    game.__name__: game for game in (blackjack, doudizhu, gomoku, hongzhong, taizhou, tenhalf)
}


def lines_of(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number, and without what no hash covers."""
    for line_number in count(1):
        raw = file.readline(len(BOM_UTF8) + MAX_LINE + 2)
        if not raw:
            return
        line = re.sub(rb"\r?\n", b"", raw.removeprefix(BOM_UTF8))
        if line.strip() or len(line) > MAX_LINE:
            yield line_number, line


def unseal(line: bytes) -> Any:
    require(len(line) <= MAX_LINE, "longer than 4 MiB")
    require(line[:2] not in (b"\xff\xfe", b"\xfe\xff"), "saved as UTF-16; records are UTF-8")
    require(b"\r" not in line, "it has a carriage return (CR); lines end in LF or CRLF")
    require(line.endswith(b"}"), "cut short, or no record: it does not end with }")
    record = json.loads(line.decode(), object_pairs_hook=unique_fields)
    version = number(record, "format", 1, MASK)
    require(version == 1, f"format {version} is newer than this verifier, which reads format 1")
    body, _, ending = line.rpartition(b',"hash":"')
    require(ending == sha256(body).hexdigest().encode() + b'"}', "the hash does not match")
    return record


class Audit:
    """What the lines so far have shown."""

    def __init__(self) -> None:
        self.rounds = self.draws = self.unkept = self.voided = self.seeds_chosen = 0
        self.unknown_games: Counter[str] = Counter()
        self.promises: dict[bytes, tuple[bytes, bytes] | None] = {}
        self.last_hash, self.line_number = NO_LINE, 0

    def read(self, file: BinaryIO) -> None:
        lines = lines_of(file)
        upcoming = next(lines, None)
        while upcoming:
            (self.line_number, line), upcoming = upcoming, next(lines, None)
            is_lone = self.rounds == 0 and upcoming is None
            record = unseal(line)
            is_linked = is_lone or record["previous"] == self.last_hash
            require(is_linked, "the chain is broken: `previous` does not match")
            self.check_promise(record)
            self.check_deal(record)
            self.rounds += 1
            self.last_hash = record["hash"]

    def check_promise(self, record: Any) -> None:
        own = unhex(record, "round", 16), unhex(record, "commitment", 32)
        require(own[0] not in self.promises, "an earlier line has the same round")
        follows, upcoming = record["follows"], record["next"]
        promised = None if follows is None else self.promises.get(unhex(record, "follows", 16))
        if promised and promised != own:
            require(promised[0] != own[0], "forgery: another commitment was promised")
            self.unkept += 1
        self.promises[own[0]] = None
        if upcoming is not None:
            self.promises[own[0]] = unhex(upcoming, "round", 16), unhex(upcoming, "commitment", 32)

    def check_deal(self, record: Any) -> None:
        seed = unhex(record, "seed", 32)
        is_committed = commitment(unhex(record, "round", 16), seed).hex() == record["commitment"]
        require(is_committed, "the commitment does not match the seed")
        require(isinstance(record["draws"], list), "`draws` is not a list")
        key, settlements = deal_key(seed, record["entropy"]), record["settlements"]
        self.seeds_chosen += record["seed_chosen"] is not False
        if settlements[-1]["ending"] == "voided":
            seats = [seat for it in settlements if it["ending"] != "leaver" for seat in it["seats"]]
            require(all(seat["score"] == 0 for seat in seats), "a void round has scores")
            self.voided += 1
        elif record["game"] in GAMES:
            deal = Deal(record, key)
            GAMES[record["game"]](deal)
            is_all = deal.drawn == len(record["draws"])
            require(is_all, f"draw {deal.drawn + 1}: the game makes no such draw")
            self.draws += deal.drawn
        else:
            self.unknown_games[json.dumps(record["game"])] += 1

    def report(self) -> int:
        print(f"rounds: {self.rounds}, draws: {self.draws}, promises not kept: {self.unkept}")
        if self.seeds_chosen:
            print(f"warning, rounds dealt from a seed that the host chose: {self.seeds_chosen}")
        if self.voided:
            print(f"not checked, void rounds: {self.voided}")
        for game, rounds in self.unknown_games.items():
            print(f"not checked, rounds of the unknown game {game}: {rounds}")
        if self.rounds == 1:
            print("one record alone: its place in the chain was not checked")
        print("taken as recorded, to compare with what you saw: rules, seats, carry, entropy")
        print(f"last hash: {self.last_hash}")
        return NOT_CHECKED if self.unknown_games or self.voided == self.rounds else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    path, audit = parser.parse_args().file, Audit()
    try:
        with open(path, "rb") as file:
            audit.read(file)
    except OSError as error:
        cause = f"cannot read: {error.strerror}"
    except RecordError as error:
        cause = f"line {audit.line_number}: {error}"
    except KeyError as error:
        cause = f"line {audit.line_number}: the field {error} is missing"
    except (ValueError, TypeError, IndexError, AttributeError, RecursionError) as error:
        cause = f"line {audit.line_number}: not a record: {error}"
    else:
        if audit.rounds:
            return audit.report()
        cause = "the file is empty"
    print(f"{path}: {cause}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
