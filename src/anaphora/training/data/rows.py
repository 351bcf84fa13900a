"""Lay the windows of many passages side by side in rows of one length, so that one call reads them all."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.network.windows import Vocabulary, Window
from anaphora.training.data.examples import Example

WINDOW_PIECES = 256, 400  # the least and the most
ROW_PIECES = 448  # the longest window, with its left context and its ends
ROUND_TO = 32  # torch compiles or tunes a kernel for each new shape


class Rows(NamedTuple):
    """The passages' words are counted on from one to the next. Windows count from 1, and 0 is padding."""

    pieces: NDArray[np.int64]  # [rows, length]
    traits: NDArray[np.int64]  # [rows, length, 4]
    positions: NDArray[np.int64]  # [rows, length]: within the window
    piece_windows: NDArray[np.int64]  # [rows, length]
    edges: NDArray[np.int64]  # [2, rows, columns]: each word's first and last piece, among all rows' pieces
    word_windows: NDArray[np.int64]  # [rows, columns]
    word_rows: NDArray[np.int64]  # [words]
    word_columns: NDArray[np.int64]  # [words]

    @property
    def windows(self) -> NDArray[np.int64]:
        """Each word's window."""
        return self.word_windows[self.word_rows, self.word_columns]


class Anchors(NamedTuple):
    """Mentions, each in the row of its anchor."""

    columns: NDArray[np.int64]  # [rows, seats]: of the anchors
    schemes: NDArray[np.int64]  # [rows, seats]
    rows: NDArray[np.int64]  # [mentions]
    seats: NDArray[np.int64]  # [mentions]


def lay_out(vocabulary: Vocabulary, passages: Sequence[Example], random: Random) -> Rows:
    windows: list[Window] = []
    for passage in passages:
        pieces = vocabulary.pieces(passage.words)
        windows += map(pieces.window, pieces.cut(passage.breaks(), random.randint(*WINDOW_PIECES)))
    packed = _packed([len(window.pieces) for window in windows])
    length = _rounded(max(sum(len(windows[number].pieces) for number in row) for row in packed))
    width = _rounded(max(sum(windows[number].edges.shape[1] for number in row) for row in packed))
    firsts = np.cumsum([0, *(window.edges.shape[1] for window in windows)])

    def blank(*shape: int) -> NDArray[np.int64]:
        return np.zeros(shape, np.int64)

    count = len(packed)
    rows = Rows(
        pieces=blank(count, length),
        traits=blank(count, length, 4),
        positions=blank(count, length),
        piece_windows=blank(count, length),
        edges=blank(2, count, width),
        word_windows=blank(count, width),
        word_rows=blank(firsts[-1]),
        word_columns=blank(firsts[-1]),
    )
    for row, numbers in enumerate(packed):
        piece = column = 0
        for number in numbers:
            ids, traits, edges = windows[number]
            span, columns = slice(piece, piece + len(ids)), slice(column, column + edges.shape[1])
            rows.pieces[row, span], rows.traits[row, span] = ids, traits
            rows.positions[row, span] = np.arange(len(ids))
            rows.piece_windows[row, span] = rows.word_windows[row, columns] = number + 1
            rows.edges[:, row, columns] = edges + row * length + piece
            words = slice(firsts[number], firsts[number + 1])
            rows.word_rows[words], rows.word_columns[words] = row, np.arange(columns.start, columns.stop)
            piece, column = span.stop, columns.stop
    return rows


def seat(rows: Rows, anchors: NDArray[np.int64], schemes: NDArray[np.int64]) -> Anchors:
    """Give the mentions with these anchor words, and these schemes, a seat each."""
    in_rows, seats = rows.word_rows[anchors], np.zeros(len(anchors), np.int64)
    for row in range(len(rows.pieces)):
        seats[in_rows == row] = np.arange(np.count_nonzero(in_rows == row))
    columns, seat_schemes = np.zeros((2, len(rows.pieces), 1 + seats.max(initial=0)), np.int64)
    columns[in_rows, seats], seat_schemes[in_rows, seats] = rows.word_columns[anchors], schemes
    return Anchors(columns, seat_schemes, in_rows, seats)


def _packed(lengths: Sequence[int]) -> list[list[int]]:
    """The windows of each row. Each, from the longest on, goes into the first row that has room."""
    rows: list[list[int]] = []
    rooms: list[int] = []
    for number in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        row = next((row for row, room in enumerate(rooms) if room >= lengths[number]), len(rows))
        if row == len(rows):
            rows.append([])
            rooms.append(ROW_PIECES)
        rows[row].append(number)
        rooms[row] -= lengths[number]
    return rows


def _rounded(length: int) -> int:
    return length + -length % ROUND_TO
