"""Cutting a byte stream into text, wherever the reads happen to end."""

import codecs


class LineSplitter:
    """Lines end at LF alone: U+2028 and U+0085 arrive raw inside JSON strings."""

    def __init__(self) -> None:
        self._partial = bytearray()

    def feed(self, chunk: bytes) -> list[bytes]:
        *lines, rest = chunk.split(b"\n")
        if lines and self._partial:
            lines[0] = b"".join((self._partial, lines[0]))
            self._partial = bytearray()
        self._partial += rest
        return lines

    def finish(self) -> list[bytes]:
        """The last line, if it had no newline."""
        return self.feed(b"\n") if self._partial else []


class CharacterJoiner:
    """Holds back the start of a UTF-8 character until its end arrives. It decodes nothing, so it costs nothing."""

    def __init__(self) -> None:
        self._held = b""

    def feed(self, chunk: bytes) -> bytes:
        data = self._held + chunk
        whole = whole_characters(data)
        self._held = data[len(whole) :]
        return whole

    def finish(self) -> bytes:
        held, self._held = self._held, b""
        return held


def whole_characters(data: bytes) -> bytes:
    """`data` without a UTF-8 character that is cut off at its end."""
    tail = data[-3:]
    _, decoded_length = codecs.utf_8_decode(tail, "ignore", False)
    return data[: len(data) - len(tail) + decoded_length]
