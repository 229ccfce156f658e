"""Sets of small numbers, held as the bits of one int. A set has at most 63 members."""

from balance.kit.jit import kernel, subroutine


def count(members: int) -> int:
    return int(members).bit_count()


def lowest(members: int) -> int:
    """The least member of a set that is not empty."""
    return int(members & -members).bit_length() - 1


def nth(members: int, n: int) -> int:
    """The member that has n lesser ones."""
    for _ in range(n):
        members &= members - 1
    return lowest(members)


@kernel
def has(members: int, member: int) -> bool:
    return members >> member & 1 != 0


@kernel
def rest(members: int) -> int:
    """The set without its least member."""
    return members & (members - 1)


@kernel
def only(member: int) -> int:
    return 1 << member


@kernel
def only_if(holds: bool, member: int) -> int:
    """That one member or none, with no branch for the processor to foresee."""
    return holds << member


@kernel
def without(members: int, member: int) -> int:
    return members & ~(1 << member)


@kernel
def apart_from(members: int, others: int) -> int:
    return members & ~others


@kernel
def all_below(limit: int) -> int:
    return (1 << limit) - 1


def set_of(*members: int) -> int:
    return sum(1 << member for member in set(members))


@subroutine
def members_of(members: int) -> list[int]:
    found = []
    while members:
        found.append(lowest(members))
        members = rest(members)
    return found
