"""Python and Numba go through a set in different orders, so in a game of components both go from the least up."""

from collections.abc import Iterator


class _AnySet(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, set)


class SortedSet(set[object], metaclass=_AnySet):
    """It stands in for `set` in the game's file. Only numbers have an order that both share."""

    def __iter__(self) -> Iterator[object]:
        items = [*super().__iter__()]
        is_numbers = all(hasattr(item, "__float__") for item in items)
        return iter(sorted(items) if is_numbers else items)  # type: ignore[type-var]
