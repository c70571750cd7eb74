"""A bug of ours that one step runs into leaves that step unchecked, and the rest as they would be."""

import traceback
from collections.abc import Sequence
from pathlib import Path

from kenzan.check.verdict import Judgement, Options, judge
from kenzan.notation.links import Link

BUG = "this is a bug in Kenzan"


def apology(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    what = f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ")
    return f"{BUG}, not in the source: {what}, in {Path(frame.filename).name}:{frame.lineno}"


def judge_safely(chain: Sequence[Link], options: Options) -> list[Judgement]:
    try:
        return judge(chain, options)
    except Exception as error:
        if len(chain) > 1:
            return [judgement for link in chain for judgement in judge_safely([link], options)]
        if isinstance(error, RecursionError):
            return [Judgement(chain[0], "unchecked", "its formulas and definitions are nested too deeply")]
        return [Judgement(chain[0], "unchecked", apology(error))]
