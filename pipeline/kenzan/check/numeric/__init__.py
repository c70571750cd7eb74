"""The numeric check: `engine` evaluates the core language, and the rest chooses instances and judges them."""

from kenzan.check.numeric.judge import trial
from kenzan.check.numeric.quick import screen, screen_each
from kenzan.check.numeric.values import evaluate

__all__ = ["evaluate", "screen", "screen_each", "trial"]
