"""The digests that stored runs and resume state hold."""

import hashlib

from agent_compose_runtime.javascript.js_text import to_utf8


def sha256_hex(text: str) -> str:
    return hashlib.sha256(to_utf8(text)).hexdigest()


def content_hash(text: str) -> str:
    return f"sha256:{sha256_hex(text)}"
