"""How every command ends: with its result, or with a message and never a traceback."""

import sys
from collections.abc import Callable


class Refused(Exception):
    """A command can't go on. The message is for the person who typed it."""


def exit_status(work: Callable[[], None], if_stopped: str) -> int:
    """Do the work, and return the command's exit status."""
    try:
        work()
    except (Refused, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"Stopped. {if_stopped}", file=sys.stderr)
        return 130
    return 0
