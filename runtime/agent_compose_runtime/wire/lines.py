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


def text_decoder() -> codecs.IncrementalDecoder:
    """A UTF-8 decoder that holds back the start of a character until its end arrives."""
    return codecs.getincrementaldecoder("utf-8")("replace")
