"""A Hypothesis state machine that plays each game through the real handlers and a SQLite file.

    python -m tests.bot.state_machine [GAME] --steps N --seed S [--no-shrink] [--skip NAME]

`harness` runs the bot, `steps` and `games` say what people do, `invariants` says what must hold,
`time_checks` holds the bot to `time_model`, `machine` chooses the steps, and `runner` counts them
and shortens a failure.
"""
