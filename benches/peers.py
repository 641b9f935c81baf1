"""Random playouts of OpenSpiel and RLCard, beside ours. docs/performance.md explains the method.

OpenSpiel runs its C++ rollout evaluator, and RLCard its Python `step`, which builds each seat's state.

Usage: peers.py CRITERION_FOLDER, after benches/logic has written its results there.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

RUNS = 5
SEED = 1
DEALS = 100
RLCARD_GAMES = 100
# Enough to hide the cost of a call from Python.
ROLLOUTS_PER_CALL = 100

# Plays some games, and returns the CPU nanoseconds that one took on average.
Peer = Callable[[], float]


def open_spiel(name: str, positions: int) -> Peer:
    """OpenSpiel's C++ rollouts, from the first move after any dealing and bidding."""
    pyspiel = import_module("pyspiel")
    game = pyspiel.load_game(name)
    dealer = random.Random(SEED)
    states = [game.new_initial_state() for _ in range(positions)]
    for state in states:
        while state.is_chance_node():
            state.apply_action(dealer.choice(state.legal_actions()))
        if name == "dou_dizhu":
            state.apply_action(state.string_to_action("Bid 3"))
    # Python reaches the evaluator only through a search. One simulation evaluates the root alone.
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS_PER_CALL, SEED)
    bot = pyspiel.MCTSBot(
        game,
        evaluator,
        uct_c=1,
        max_simulations=1,
        max_memory_mb=100,
        solve=False,
        seed=SEED,
        verbose=False,
    )

    def play() -> float:
        began = time.thread_time_ns()
        for state in states:
            bot.mcts_search(state)
        return (time.thread_time_ns() - began) / (positions * ROLLOUTS_PER_CALL)

    return play


def rlcard() -> Peer:
    """RLCard's 斗地主 without its environment, so that no observation is encoded."""
    game = import_module("rlcard.games.doudizhu.game").DoudizhuGame()

    def play() -> float:
        game.np_random.seed(SEED)
        player = random.Random(SEED)
        spent = 0
        for _ in range(RLCARD_GAMES):
            state, _seat = game.init_game()
            began = time.thread_time_ns()
            while not game.is_over():
                state, _seat = game.step(player.choice(state["actions"]))
            spent += time.thread_time_ns() - began
        return spent / RLCARD_GAMES

    return play


def our_ns(folder: Path, benchmark: str) -> float:
    path = folder / benchmark / "new" / "estimates.json"
    try:
        return float(json.loads(path.read_text())["median"]["point_estimate"])
    except OSError as error:
        sys.exit(f"peers.py: {path}: {error.strerror}. `make bench-peers` writes it.")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    ours = {game: our_ns(Path(sys.argv[1]), f"{game}_playout") for game in ("doudizhu", "gomoku")}
    peers = [
        ("doudizhu", "OpenSpiel", open_spiel("dou_dizhu", DEALS)),
        ("gomoku", "OpenSpiel", open_spiel("gomoku", 20)),
        ("doudizhu", "RLCard", rlcard()),
    ]
    print(f"{'playout':10} {'ours, ns':>9}  {'peer':10} {'ns':>10} {'ratio':>8}")
    for game, name, play in peers:
        theirs = min(play() for _ in range(RUNS))
        print(f"{game:10} {ours[game]:9.0f}  {name:10} {theirs:10.0f} {theirs / ours[game]:8.1f}")


if __name__ == "__main__":
    main()
