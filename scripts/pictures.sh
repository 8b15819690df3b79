#!/usr/bin/env bash
# Redraw the manual's pictures. Run with `python3 run.py scripts/pictures.sh`.
set -euo pipefail
games=$(mktemp -d)
trap 'rm -r "$games"' EXIT

backlot simulate movie-maker --games 1 --seed 11 --option turns=long --option supply=generous --out "$games"
game=$games/movie-maker-0001.json
python - "$game" <<'PYTHON'
import json, pathlib, sys
path = pathlib.Path(sys.argv[1])
path.write_text(json.dumps(json.loads(path.read_text()) | {"players": ["Red", "Blue", "Gold", "Green"]}))
PYTHON
backlot render "$game" -o docs/pictures/board.png --move 200
backlot render "$game" -o docs/pictures/hand.png --move 200 --picture hand
backlot render "$game" -o docs/pictures/poster.png --picture poster
backlot render "$game" -o docs/pictures/awards.png --picture awards
python -m scripts.review_picture "$game"
python -m scripts.first_turn_1825
