"""What the functions take. NumPy and NetworkX are known only by their methods, so neither need be installed."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias


class Array(Protocol):
    """A NumPy array."""

    @property
    def ndim(self) -> int: ...
    def tolist(self) -> Any: ...


class Graph(Protocol):
    """A NetworkX graph."""

    @property
    def nodes(self) -> Iterable[Hashable]: ...
    def neighbors(self, node: Any, /) -> Iterable[Hashable]: ...
    def is_directed(self) -> bool: ...


class Image(Protocol):
    """A Pillow image."""

    def getexif(self) -> Any: ...


class Pixels(NamedTuple):
    width: int
    height: int
    rgba: bytes


Row: TypeAlias = str | Sequence[int | None]
Puzzle: TypeAlias = (str | bytes | os.PathLike[str] | Mapping[str, Any] | Sequence[Row] | Sequence[int | None] | Array
                     | Graph | Image)
