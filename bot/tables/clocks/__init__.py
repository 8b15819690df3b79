"""Time at a table. This package owns every allowance, and no other writes a timer.

| Module | Says |
|---|---|
| `timing` | How much time each kind of table allows |
| `hours` | When a person is excused |
| `uptime` | When the bot was down, or the machine's clock leapt |
| `table_clock` | What is left of each allowance, and what falls due when |
| `waits` | Whom a table awaits after a change, and with which allowance |
| `storage`, `upgrade` | How a clock is stored, and made from an older release's timers |
| `scheduler` | When to wake |
"""
