"""Write a file whole or not at all, and tell whether someone has edited it since."""

import hashlib
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

_STAMP = re.compile(rb"<!-- mlcourse: unedited ([a-z]+ [0-9a-f]+) -->")


def write_atomically(path: Path, content: str | bytes) -> None:
    write_together({path: content})


def write_together(contents: Mapping[Path, str | bytes]) -> None:
    """Write all of the files, or leave all of them as they were."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in contents}
    # Nothing can fail once the last file is in place, so that one is never put back.
    before = {path: path.read_bytes() if path.exists() else None for path in list(contents)[:-1]}
    replaced = []
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path].write_bytes(content.encode() if isinstance(content, str) else content)
        for path, draft in drafts.items():
            draft.replace(path)
            replaced.append(path)
    except BaseException:
        for path in before.keys() & replaced:
            if (old := before[path]) is None:
                path.unlink()
            else:
                write_atomically(path, old)
        raise
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def is_free_or_ours(path: Path, is_unedited: Callable[[bytes], bool]) -> bool:
    """Say whether to write there would lose nobody's work. What cannot be parsed is not ours."""
    try:
        return not path.exists() or (path.is_file() and is_unedited(path.read_bytes()))
    except (ValueError, LookupError, TypeError):
        return False


def stamped(text: str, kind: str) -> str:
    """End a Markdown or HTML text with a comment by which `may_replace` knows it."""
    return f"{text}\n<!-- mlcourse: unedited {kind} {digest(text.encode())} -->\n"


def may_replace(path: Path, kind: str) -> bool:
    """Say whether the path is free, or holds a stamped text of the kind as it was written."""

    def has_its_stamp(content: bytes) -> bool:
        expected = f"{kind} {digest(_STAMP.sub(b'', content))}"
        return _STAMP.findall(content)[-1:] == [expected.encode()]

    return is_free_or_ours(path, has_its_stamp)


def with_receipts(contents: Mapping[Path, bytes]) -> dict[Path, bytes]:
    """Put a hidden file with its digest beside each file that has no room for a stamp."""
    receipts = {_receipt(path): digest(content).encode() for path, content in contents.items()}
    return {**receipts, **contents}


def matches_receipt(path: Path) -> bool:
    """Say whether the path is free, or holds a file of `with_receipts` as it was written."""
    receipt = _receipt(path)
    return is_free_or_ours(
        path, lambda content: receipt.exists() and receipt.read_text("ascii") == digest(content)
    )


def _receipt(path: Path) -> Path:
    return path.with_name(f".{path.name}.mlcourse")


def digest(content: bytes) -> str:
    # Git may change line ends, and that is no edit.
    return hashlib.sha256(content.replace(b"\r", b"").strip()).hexdigest()[:16]
