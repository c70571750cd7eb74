"""The customary readings of ambiguous notation, the most usual first."""

from collections.abc import Iterator, Sequence

from kenzan.notation.links import Link, Lowered
from kenzan.notation.scope import Site

MAX_READINGS = 32
Reading = dict[Site, int]


def readings(links: Sequence[Link]) -> Iterator[tuple[Reading, list[Lowered]]]:
    """Each reading of a chain, with its links lowered. A link that a reading does not touch is the same object.

    A choice may bring new sites to light, so readings are found one change at a time. More than `MAX_READINGS` may
    follow: the caller decides where to stop.
    """
    pending: list[tuple[Reading, Site | None, list[Lowered]]] = [({}, None, [])]
    seen: set[frozenset[tuple[Site, int]]] = set()
    for reading, changed, before in pending:
        lowered = [
            before[at] if changed and changed not in before[at].sites else link.lower(reading)
            for at, link in enumerate(links)
        ]
        yield reading, lowered
        for site in dict.fromkeys(site for one in lowered for site in one.sites if site not in reading):
            for option in range(1, len(site.options)):
                other = {**reading, site: option}
                if frozenset(other.items()) not in seen:
                    seen.add(frozenset(other.items()))
                    pending.append((other, site, lowered))


def describe(reading: Reading, lowered: Lowered) -> tuple[str, ...]:
    return tuple(f"`{site.text}` is read {site.options[reading.get(site, 0)]}" for site in lowered.sites)
