import gc
import os

from hypothesis import settings

# Whoever runs the tests may also host a bot, whose webhook and monitor must hear nothing of them.
for name in ("BACKLOT_ALERT_WEBHOOK", "BACKLOT_HEARTBEAT_URL"):
    os.environ.pop(name, None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks through all that was imported
    gc.set_threshold(20_000)
