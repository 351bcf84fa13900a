"""What the command tells its user, apart from its results."""

import sys

from anaphora.views.safety import one_line


def complain(message: object) -> None:
    print(f"anaphora: {one_line(str(message))}", file=sys.stderr)
