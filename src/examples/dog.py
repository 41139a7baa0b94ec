"""A dog that wins level 1:  drover level-1 --player 'python3 dog.py'"""
import cmath
import json
import sys

GAP: float = 110  # how far behind a sheep the dog stands


def stand(dog: complex, sheep: list[complex], gate: complex, pen: complex) -> complex:
    """Where to run: behind the sheep that has farthest to go, by a way round the flock."""
    last = max(sheep, key=lambda one: abs(one - gate))
    goal = pen if abs(last - gate) < GAP else gate
    behind = last + GAP * (last - goal) / abs(last - goal)
    turn = cmath.phase((behind - last) / (dog - last))
    if abs(turn) < 0.6:
        return behind
    return last + cmath.rect(1.6 * GAP, cmath.phase(dog - last) + (0.6 if turn > 0 else -0.6))


for line in sys.stdin:
    state = json.loads(line)
    if state["done"]:
        break
    if "field" in state:
        left, top, width, height = state["field"]["pen"]
        gate, pen = complex(*state["field"]["gate"]), complex(left + width / 2, top + height / 2)
    loose = [complex(x, y) for x, y, _, _, penned in state["agents"] if not penned]
    spot = stand(complex(*state["dog"]), loose, gate, pen)
    print(f"dog {spot.real:.1f} {spot.imag:.1f}", flush=True)
