"""Making the repairs that are safe. No other byte of a file changes, not its line ends and not its BOM."""

import os
import re
import shutil
from bisect import bisect_right
from collections.abc import Sequence
from difflib import unified_diff
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from kenzan.check.report import Splice
from kenzan.source import Diagnostic, InputError, Source, decode, normalize, read_bytes


class Fix(NamedTuple):
    """A file's text as it is stored, before and after."""

    file: str
    before: str
    after: str

    def diff(self) -> str:
        before, after = (re.findall(r".*\n|.+", text) for text in (self.before, self.after))
        lines = unified_diff(before, after, self.file, self.file)
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)

    def write(self) -> None:
        """The file is replaced in one go, so a full disk or an interruption leaves it as it was."""
        path = Path(self.file).resolve()
        if not os.access(path, os.W_OK):
            raise _refusal(self.file, "the file is read-only")
        try:
            with NamedTemporaryFile(dir=path.parent, prefix=".kenzan-", delete=False) as draft:
                try:
                    draft.write(self.after.encode())
                    draft.close()
                    shutil.copymode(path, draft.name)
                    os.replace(draft.name, path)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
        except OSError as error:
            raise _refusal(self.file, error.strerror or str(error)) from None


def fix_of(source: Source, splices: Sequence[Splice]) -> Fix:
    """Raises `InputError` unless the file still holds the text that was checked."""
    stored = decode(read_bytes(Path(source.file)), source.file)
    if normalize(stored) != source.text:
        raise _refusal(source.file, "the file has changed since it was checked")

    def placed(offset: int) -> int:
        return bisect_right(range(len(stored) + 1), offset, key=lambda end: len(normalize(stored[:end]))) - 1

    text = stored
    for (start, end), new in sorted(splices, reverse=True):
        text = text[: placed(start)] + new + text[placed(end) :]
    return Fix(source.file, stored, text)


def _refusal(file: str, why: str) -> InputError:
    return InputError(Diagnostic("error", "file", f"nothing was fixed: {why}", file))
