"""Math-Verify on the pairs of sides in a JSON file. It runs in the peers' environment."""

import json
import sys
from pathlib import Path

from math_verify import parse, verify

if __name__ == "__main__":
    pairs = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    print(sum(verify(parse(f"${left}$"), parse(f"${right}$")) for left, right in pairs), "of", len(pairs), "accepted")
