"""Test verify_deal.py on the vectors of docs/dealing.md and on the stored records.

tablectl/browser-tests/verifiers.test.js holds it to fresh records and to forged deals.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import unittest
from codecs import BOM_UTF8
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from verify_deal import MAX_LINE, below, chacha20, commitment, deal_key, shuffle

HERE = Path(__file__).resolve().parent
RECORDS = HERE / "../../tests/stored/format1"


def stored(game: str = "doudizhu") -> list[bytes]:
    return (RECORDS / f"{game}.jsonl").read_bytes().splitlines(keepends=True)


def resealed(**changes: Any) -> list[bytes]:
    """The first two stored lines, the second one changed and given its right hash."""
    first, second = stored()[:2]
    record = {**json.loads(second), **changes}
    del record["hash"]
    body = json.dumps(record).encode()[:-1]
    return [first, body + b',"hash":"' + sha256(body).hexdigest().encode() + b'"}\n']


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(HERE / "verify_deal.py"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def verify(lines: list[bytes]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "records.jsonl")
        path.write_bytes(b"".join(lines))
        return run(path)


class Vectors(unittest.TestCase):
    def test_commitment(self) -> None:
        expected = "a98955db2c1c89cf8c740b9e9ddd2f40debba99997ed814c15ef15e743619d51"
        self.assertEqual(commitment(bytes(range(16)), b"\1" * 32).hex(), expected)

    def test_deal_key(self) -> None:
        entropy = [{"chair": 0, "entropy": "aa" * 16}, {"chair": 2, "entropy": "bb" * 16}]
        expected = "0a18185aa2945ab6b052578639191cd25e151a7df2fc24da84b9e3dc0f991825"
        self.assertEqual(deal_key(b"\1" * 32, entropy).hex(), expected)
        self.assertEqual(deal_key(b"\1" * 32, []), b"\1" * 32)

    def test_stream(self) -> None:
        words = list(islice(chacha20(bytes(32)), 4))
        self.assertEqual(words, [0xADE0B876, 0x903DF1A0, 0xE56A5D40, 0x28BD8653])

    def test_draws(self) -> None:
        stream = chacha20(bytes(32))
        self.assertEqual([below(stream, bound) for bound in (4, 3, 2)], [2, 0, 0])
        self.assertEqual(below(iter([0xFFFFFFFF, 5]), 3), 2)

    def test_shuffles(self) -> None:
        self.assertEqual(shuffle(chacha20(bytes(32)), b"\1\2\3\4"), b"\3\2\1\4")
        deck = bytes.fromhex(
            "25 2A 38 33 39 1D 12 29 14 01 3B 0B 03 4F 04 34 06 24 08 02 26 4E 32 0A 31 1B 18"
            "11 15 17 13 09 35 22 2B 3C 1A 2D 2C 16 05 27 21 37 0C 19 28 0D 1C 3D 36 3A 23 07"
        )
        self.assertEqual(shuffle(chacha20(bytes(32)), bytes(sorted(deck))), deck)


class Files(unittest.TestCase):
    def assert_fails(self, lines: list[bytes], cause: str) -> None:
        result = verify(lines)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(cause, result.stderr)
        self.assertNotIn("Traceback", result.stderr)

    def test_stored_files_pass(self) -> None:
        for game in ("blackjack", "doudizhu", "gomoku", "taizhou", "tenhalf"):
            with self.subTest(game):
                result = run(RECORDS / f"{game}.jsonl")
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertIn("promises not kept: 0", result.stdout)
                self.assertIn(json.loads(stored(game)[-1])["hash"], result.stdout)

    def test_resealing_alone_passes(self) -> None:
        self.assertEqual(verify(resealed()).returncode, 0)

    def test_changed_byte(self) -> None:
        lines = stored()
        lines[2] = lines[2].replace(b"doudizhu", b"doudizhv", 1)
        self.assert_fails(lines, "line 3: the hash does not match")

    def test_dropped_line(self) -> None:
        lines = stored()
        self.assert_fails(lines[1:], "line 1: the chain is broken")
        self.assert_fails(lines[:1] + lines[2:], "line 2: the chain is broken")

    def test_another_seed(self) -> None:
        self.assert_fails(resealed(seed="00" * 32), "line 2: the commitment does not match")

    def test_other_entropy(self) -> None:
        entropy = [{"chair": 0, "entropy": "ff" * 16}]
        self.assert_fails(resealed(entropy=entropy), "line 2: draw 1: the deck does not match")

    def test_another_deck(self) -> None:
        draws = json.loads(stored()[1])["draws"]
        draws[0]["deck"] = draws[0]["deck"][2:] + draws[0]["deck"][:2]
        self.assert_fails(resealed(draws=draws), "line 2: draw 1: the deck does not match")

    def test_another_lot(self) -> None:
        draws = json.loads(stored()[1])["draws"]
        draws[1]["lot"] = (draws[1]["lot"] + 1) % draws[1]["of"]
        self.assert_fails(resealed(draws=draws), "line 2: draw 2: the lot does not match")

    def test_one_record_alone(self) -> None:
        for line in stored():
            for cut in (line, line[:-1]):
                result = verify([cut])
                self.assertEqual(result.returncode, 0)
                self.assertIn("its place in the chain was not checked", result.stdout)
        self.assertNotIn("chain", verify(stored()).stdout)
        self.assert_fails([stored()[1].replace(b'"time":1', b'"time":2')], "hash does not match")

    def test_what_an_editor_adds_changes_nothing(self) -> None:
        lines = stored()
        for saved in (
            [line.replace(b"\n", b"\r\n") for line in lines],
            [BOM_UTF8, *lines],
            [*lines[:-1], lines[-1][:-1]],
            [b"\n", *(line + b" \r\n\n" for line in lines), b"\t"],
        ):
            self.assertEqual(verify(saved).stdout, verify(lines).stdout)

    def test_changed_line_end(self) -> None:
        first, second = stored()[:2]
        for byte in (b" ", b"\r", b"\v"):
            self.assert_fails([first[:-1] + byte, second], "line 1: ")
            self.assert_fails([first, second[:-1] + byte], "line 2: ")
            self.assert_fails([second[:-1] + byte], "line 1: ")

    def test_repeated_round(self) -> None:
        self.assert_fails(resealed(round=json.loads(stored()[0])["round"]), "the same round")

    def test_one_unknown_game_is_no_pass(self) -> None:
        result = verify(resealed(game="highcard"))
        self.assertEqual(result.returncode, 3)
        self.assertIn('not checked, rounds of the unknown game "highcard": 1', result.stdout)

    def test_void_round_and_chosen_seed_are_counted(self) -> None:
        settlements = [{"ending": "voided", "house": 0, "seats": []}]
        result = verify(resealed(settlements=settlements, draws=[], seed_chosen=True))
        self.assertEqual(result.returncode, 0)
        self.assertIn("not checked, void rounds: 1", result.stdout)
        self.assertIn("a seed that the host chose: ", result.stdout)

    def test_forged_promise(self) -> None:
        forged = commitment(bytes.fromhex(json.loads(stored()[1])["round"]), bytes(32))
        lines = resealed(seed="00" * 32, commitment=forged.hex(), draws=[])
        self.assert_fails(lines, "line 2: forgery")

    def test_promise_not_kept(self) -> None:
        other = commitment(bytes(16), bytes.fromhex(json.loads(stored()[1])["seed"]))
        result = verify(resealed(round="00" * 16, commitment=other.hex()))
        self.assertEqual(result.returncode, 0)
        self.assertIn("promises not kept: 1", result.stdout)

    def test_newer_format(self) -> None:
        self.assert_fails(resealed(format=2), "line 2: format 2 is newer")

    def test_malformed_lines(self) -> None:
        for line in (b"\xff", b"null", b"[]", b"{}", b"[" * 100_000 + b"}", b"\xff}"):
            self.assert_fails([line + b"\n"], "line 1: ")
        self.assert_fails([b'{"format":1,"format":1}\n'], "line 1: a field appears twice")
        self.assert_fails([stored()[0], stored()[1][:-2]], "line 2: cut short")
        self.assert_fails([b"\n"], "the file is empty")
        self.assert_fails([stored()[0].decode().encode("utf-16")], "line 1: saved as UTF-16")
        self.assert_fails([b" " * (MAX_LINE + 1) + b"\n"], "line 1: longer than 4 MiB")

    def test_malformed_fields(self) -> None:
        names = "format round seed entropy draws follows next rules seats settlements"
        for name in names.split():
            for value in (True, "deck", ["deck"], [{"lot": 0, "of": 0}]):
                with self.subTest(name=name, value=value):
                    self.assert_fails(resealed(**{name: value}), "line 2: ")

    def test_missing_file(self) -> None:
        result = run(RECORDS / "missing.jsonl")
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot read", result.stderr)

    def test_bad_usage(self) -> None:
        self.assertEqual(run().returncode, 2)


if __name__ == "__main__":
    unittest.main()
