"""A page's text, as it was saved."""

from pathlib import Path

from workings.pages.errors import PageError


def read_page(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if "\0" not in text:  # as UTF-16 has, even with no byte-order mark
            return text
    except UnicodeDecodeError:
        pass
    except OSError as error:
        raise PageError(f"cannot be read: {error.strerror}") from None
    raise PageError("cannot be read, since it is not UTF-8 text: save it as UTF-8")
