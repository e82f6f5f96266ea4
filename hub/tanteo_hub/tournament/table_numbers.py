"""Which table each match is played at: leaders first, unless a player is fixed or tables rotate."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice, pairwise

import rustworkx

from .model import Event
from .tables import Table

# Matches rotate within blocks of at most this many tables, which keeps a large hall quick to solve.
_BLOCK = 64


def fixed_table(event: Event, table: Table) -> int | None:
    return next(filter(None, (event.by_id[id].fixed_table for id in table.seats)), None)


def free_numbers(taken: Collection[int | None], first: int = 1, step: int = 1) -> Iterator[int]:
    return (number for number in count(first, step) if number not in taken)


def tables_for_a_match(event: Event) -> int:
    """A team match has a block of them, and is known by the first."""
    return (event.settings.team_size or 1) if event.is_of_teams else 1


def table_numbers(event: Event, number: int, matches: Sequence[Table]) -> list[int]:
    """One for each match of this round. Of two that are fixed to one table, the first has it."""
    fixed: dict[int, int] = {}
    for index, match in enumerate(matches):
        if wanted := fixed_table(event, match):
            fixed.setdefault(wanted, index)
    chosen = {index: wanted for wanted, index in fixed.items()}
    rest = [index for index in range(len(matches)) if index not in chosen]
    free = list(islice(free_numbers(fixed, step=tables_for_a_match(event)), len(rest)))
    if event.settings.rotate_tables and rest:
        free = _rotated(event, number, [matches[index] for index in rest], free)
    chosen.update(zip(rest, free, strict=True))
    return [chosen[index] for index in range(len(matches))]


def _rotated(event: Event, number: int, matches: list[Table], free: list[int]) -> list[int]:
    """The fewest returns to a table, and then the least departure from leaders first."""
    visits = Counter(
        (id, table.number)
        for round in event.rounds[: number - 1]
        for table in round.tables
        for id in table.seats
    )
    blocks = -(-len(free) // _BLOCK)
    numbers = []
    for start, end in pairwise(len(free) * block // blocks for block in range(blocks + 1)):
        size = end - start
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(2 * size))
        for i, match in enumerate(matches[start:end]):
            for j, table in enumerate(free[start:end]):
                returns = sum(visits[id, table] for id in match.seats)
                graph.add_edge(i, size + j, (2 * number - returns) * size**3 - (i - j) ** 2)
        found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        numbers += [free[start + j - size] for _, j in sorted(map(sorted, found))]
    return numbers


def numbered(event: Event, number: int, tables: Sequence[Table]) -> tuple[Table, ...]:
    """The matches in the order of their new numbers, and then the byes."""
    matches = [table for table in tables if not table.is_bye]
    numbers = table_numbers(event, number, matches)
    placed = (match.but(number=at) for match, at in zip(matches, numbers, strict=True))
    byes = (table for table in tables if table.is_bye)
    return (*sorted(placed, key=lambda match: match.number or 0), *byes)
