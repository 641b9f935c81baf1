"""Plays a Dou dizhu bot against RLCard's rule agent, through the library's C interface.

Each seeded deal is played from both sides, without bidding. The library's judge follows the game,
refuses any illegal move, and gives the bot's move. docs/performance.md has the results.
"""

import argparse
import ctypes
import importlib
import json
import math
import random
import statistics
import sys
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

RANKS = "3456789TJQKA2BR"
DECK = RANKS[:13] * 4 + RANKS[13:]
SEATS = 3
LANDLORD = 0
PASS = "pass"
TARGETS = {"easy": 0.0, "normal": 0.85, "hard": 0.90}


class TableStart(ctypes.Structure):
    """TsApi and TsJudgeExtension, each as far as its first function."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("version", ctypes.c_uint32),
        ("first_function", ctypes.c_void_p),
    )


class Judge:
    """The library's judge extension."""

    def __init__(self, path: str) -> None:
        table = ctypes.POINTER(TableStart)
        library = ctypes.CDLL(path)
        library.TsGetApi.restype = table
        api = library.TsGetApi(1).contents
        get_extension = ctypes.CFUNCTYPE(table, ctypes.c_char_p)(api.first_function)
        extension = get_extension(b"tablesink.judge/1").contents
        text, length, pointer = ctypes.c_char_p, ctypes.c_uint32, ctypes.c_void_p
        signature = ctypes.CFUNCTYPE(ctypes.c_int32, text, length, text, length, pointer, pointer)
        self._judge = signature(extension.first_function)
        self._buffer = ctypes.create_string_buffer(4096)

    def ask(self, question: dict[str, Any]) -> dict[str, Any]:
        text = json.dumps(question).encode()
        status = self._judge(text, len(text), self._buffer, len(self._buffer), None, None)
        if status != 0:
            raise RuntimeError(f"the judge gave status {status} for {text!r}")
        answer: dict[str, Any] = json.loads(self._buffer.value)
        if "error" in answer:
            raise RuntimeError(f"the judge refused {text!r}: {answer['error']}")
        return answer


class RuleAgent:
    """RLCard's agent, shown the state and the legal moves that RLCard's own game would show it."""

    def __init__(self) -> None:
        # By name, so that the types can be checked where RLCard is not installed.
        load = importlib.import_module
        self._agent = load("rlcard.models.doudizhu_rule_models").DouDizhuRuleAgentV1()
        self._list_replies = load("rlcard.games.doudizhu.utils").get_gt_cards
        card = load("rlcard.games.base").Card
        self._cards = {rank: card("S", rank) for rank in RANKS}
        self.seed = load("numpy.random").seed

    def move(self, hand: str, plays: list[str]) -> str:
        state: dict[str, Any] = {
            "self": len(plays) % SEATS,
            "landlord": LANDLORD,
            "current_hand": hand,
            "trace": [(turn % SEATS, play) for turn, play in enumerate(plays)],
        }
        # It reads the legal moves only when it follows.
        if trick := [play for play in plays[-2:] if play != PASS]:
            player = SimpleNamespace(current_hand=[self._cards[rank] for rank in hand])
            state["actions"] = self._list_replies(player, SimpleNamespace(played_cards=trick[-1]))
        return str(self._agent.step({"raw_obs": state}))


def in_order(cards: list[str]) -> str:
    return "".join(sorted(cards, key=RANKS.index))


@dataclass
class Match:
    judge: Judge
    agent: RuleAgent
    level: str

    def is_won(self, deal: int, as_landlord: bool) -> bool:
        deck = list(DECK)
        random.Random(deal).shuffle(deck)
        self.agent.seed(deal)
        hands = [in_order(cards) for cards in (deck[:20], deck[20:37], deck[37:])]
        plays: list[str] = []
        question = {
            "game": "doudizhu",
            "hands": list(hands),
            "bottom": in_order(deck[:3]),
            "landlord": LANDLORD,
            "bid": 1,
            "plays": plays,
        }
        while all(hands):
            seat = len(plays) % SEATS
            if (seat == LANDLORD) == as_landlord:
                play = self.judge.ask({**question, "level": self.level})["hint"]
            else:
                play = self.agent.move(hands[seat], plays)
            plays.append(play)
            for rank in "" if play == PASS else play:
                hands[seat] = hands[seat].replace(rank, "", 1)
        winner: int = self.judge.ask(question)["winner"]
        if hands[winner]:
            raise RuntimeError(f"the judge's winner of deal {deal} still holds cards")
        return (winner == LANDLORD) == as_landlord


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of libtablesink.so")
    parser.add_argument("levels", nargs="+", choices=list(TARGETS))
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first deal")
    options = parser.parse_args()
    if not (2 <= options.deals <= 10**7 and 0 <= options.first <= 10**9):
        parser.error("--deals is from 2 to 10000000, and --first from 0 to 1000000000")

    judge, agent = Judge(options.library), RuleAgent()
    deals = range(options.first, options.first + options.deals)
    is_missed = False
    for level in options.levels:
        match = Match(judge, agent, level)
        results = [(match.is_won(deal, True), match.is_won(deal, False)) for deal in deals]
        # The two games of a deal are not independent, so a deal is one sample.
        shares = [sum(result) / 2 for result in results]
        share = statistics.fmean(shares)
        margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares))
        as_landlord, as_peasants = map(statistics.fmean, zip(*results))
        print(
            f"{level} against RLCard's rule agent, {len(deals)} deals: {share:.3f} ± {margin:.3f}"
            f" (95%); as landlord {as_landlord:.3f}, as peasants {as_peasants:.3f}",
            flush=True,
        )
        if share + margin < TARGETS[level]:
            print(f"{level} misses its target of {TARGETS[level]:.2f}", file=sys.stderr)
            is_missed = True
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
