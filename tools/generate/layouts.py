"""The order of each struct's members, which only ever grows. layouts.lock keeps it."""

from collections.abc import Callable, Iterable

from errors import Unsupported


class Layouts:
    def __init__(self, text: str) -> None:
        self.text = text

    def members(self, struct: str) -> list[str]:
        lines = (line.partition(": ") for line in self.text.splitlines())
        return [name for key, _, names in lines if key == struct for name in names.split()]

    def arrange(
        self, struct: str, names: Iterable[str], grow: Callable[[list[str]], list[str]] = list
    ) -> list[str]:
        """The names in the order that they have had, and then what `grow` makes of new ones."""
        wanted, known = list(names), self.members(struct)
        for name in known:
            if name not in wanted and not name.startswith("reserved_"):
                raise Unsupported(
                    f"{struct} has lost its member {name}, which programs may use; put it back, "
                    "or if it was never released, delete its line from layouts.lock"
                )
        if new := [name for name in wanted if name not in known]:
            self.text += f"{struct}: {' '.join(grow(new))}\n"
        return self.members(struct)
