"""Splitting a page into drafts."""

import pytest

from kenzan.restore.exercises import split_exercises


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (
            "Intro\n\n演習 5.21\n\n問\n\n---\n\n演習5.16の結果から\n\n演習 5.22\n\n答のみ\n",
            [("5.21", "問", "演習5.16の結果から"), ("5.22", "", "答のみ")],
        ),
        ("問題$3.1$\n\n本文\n\n問題３．５\n\n次", [("3.1", "", "本文"), ("3.5", "", "次")]),
        (
            "**Problem 2.** Add.\n\n*Solution:* Two.\n\nProblem 2 shows it.",
            [("2", "Add.", "Two.\n\nProblem 2 shows it.")],
        ),
        ("第十二题\n\n证明：甲\n\n解：乙", [("12", "证明：甲", "乙")]),
        (
            "## 3.1-1\n\n> Prove it.\n\nDone.\n\n## 3.1-2\n\nToo.",
            [("3.1-1", "Prove it.", "Done."), ("3.1-2", "", "Too.")],
        ),
        ('??? Question "Ex. 2.1"\n\n    Ask.\n\n??? Info "Soln. 2.1"\n\n    Tell.', [("2.1", "Ask.", "Tell.")]),
        ("Exercise 1\nExercise 2\n\nExercise 1\n\nA\n\nExercise 1\n\nB", [("1", "", "A"), ("1_2", "", "B")]),
        ("Exercise 1\n\n```\nExercise 2\n---\n```", [("1", "", "```\nExercise 2\n---\n```")]),
        ("\ufeffExercise 1\r\n\r\nAsk.\r\n\r\nAnswer\r\n\r\nTell.\r\n", [("1", "Ask.", "Tell.")]),
        ("Exercise 1\nAsk.\nAnswer 42", [("1", "Ask.", "Answer 42")]),
        ("Exercise 1: _x_ is?\n**Solution** *x* is 2", [("1", "_x_ is?", "*x* is 2")]),
        ("习题 1\n问\n解：**因为**甲", [("1", "问", "**因为**甲")]),
        ("## Exercise 1 Show it.\n\n## Exercise 2\n\nB", [("1", "", ""), ("2", "", "B")]),
        ("No heading here.", []),
    ],
)
def test_a_page_splits_into_numbers_statements_and_solutions(page, expected):
    assert [(draft.number, draft.statement, draft.solution) for draft in split_exercises(page)] == expected
