"""How long work reports that it is getting on."""

from collections.abc import Callable

Progress = Callable[[float], None]
