"""A provider's command line, read as leniently as the real CLI reads it."""


class RefusalError(Exception):
    """The real CLI would stop here, with this text on stderr."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class Arguments:
    """Options by their long name, and the words between them.

    `valued` options take one value and `listed` ones take every word up to the next option.
    Any other option is a switch: a runtime may pass flags that this suite has never heard of.
    """

    def __init__(self, argv: list[str], valued: str, aliases: dict[str, str], listed: str = "") -> None:
        self.words: list[str] = []
        self._options: dict[str, list[str]] = {}
        rest = list(argv)
        while rest:
            word = rest.pop(0)
            if word == "--":
                self.words += rest
                break
            if word == "-" or not word.startswith("-"):
                self.words.append(word)
                continue
            name, equals, value = word.partition("=")
            if not name.replace("-", "").isalnum():
                raise RefusalError(f"Error: Unknown option: {word}")
            name = aliases.get(name, name)
            values = self._options.setdefault(name, [])
            if equals:
                values.append(value)
            elif name in valued.split() and rest:
                values.append(rest.pop(0))
            elif name in listed.split():
                while rest and not rest[0].startswith("-"):
                    values.append(rest.pop(0))

    def has(self, *names: str) -> bool:
        return any(name in self._options for name in names)

    def every(self, name: str) -> list[str]:
        return self._options.get(name, [])

    def last(self, name: str) -> str:
        return (self.every(name) or [""])[-1]
