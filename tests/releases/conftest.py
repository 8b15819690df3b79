from tests.bot.conftest import club

__all__ = ["club"]
