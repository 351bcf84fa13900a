"""How long work reports that it is getting on."""

from collections.abc import Callable

Progress = Callable[[float], None]


def share_of(progress: Progress | None, share: float) -> Progress | None:
    """For a step that takes this share of the whole work."""
    return None if progress is None else lambda done: progress(share * done)
