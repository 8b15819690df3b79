import sys

from tests.bot.state_machine.runner import main

if __name__ == "__main__":
    sys.exit(main())
