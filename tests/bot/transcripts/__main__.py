import argparse
import asyncio
from pathlib import Path

from data.languages import languages
from tests.bot import transcripts
from tests.bot.sim_server import serving
from tests.bot.transcripts.recorder import Recorder


async def _print_transcript(language, name, seed, pictures):
    async with serving(seeds=lambda: f"transcript {seed}") as server:
        await server.speak(language)
        recorder = Recorder(server, readers=(server.ann, server.mod))
        try:
            await transcripts.SCRIPTS[name](server)
            server.env.raise_errors()
        finally:
            print(f"======== {name}\n{recorder.transcript()}\n")
        if pictures:
            recorder.save_pictures(pictures / name)


parser = argparse.ArgumentParser(prog=transcripts.__name__, description=transcripts.__doc__)
parser.add_argument("language", choices=languages())
parser.add_argument("what", nargs="+", choices=transcripts.SCRIPTS)
parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="for the last of each kind")
parser.add_argument("--seed", type=int, default=1, help="another gives other games")
given = parser.parse_args()
for what in given.what:
    asyncio.run(_print_transcript(given.language, what, given.seed, given.pictures))
