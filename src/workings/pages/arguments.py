"""Taking a command's arguments from a row of tokens, as TeX takes them."""

from collections.abc import Sequence

from workings.pages.errors import PageError
from workings.tex.tokens import Tokens, environment


class Cursor:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._stack = list(reversed(tokens))

    def __bool__(self) -> bool:
        return bool(self._stack)

    def take(self) -> str:
        return self._stack.pop()

    def put_back(self, tokens: Sequence[str]) -> None:
        self._stack += reversed(tokens)

    def ahead(self) -> str:
        """The next token that is not a space."""
        return next((each for each in reversed(self._stack) if each != " "), "")

    def skip(self, token: str) -> bool:
        """Take `token`, if it is next."""
        if self.ahead() != token:
            return False
        while self.take() != token:
            pass
        return True

    def argument(self, of: str) -> Tokens:
        if self.skip("{"):
            return self.until("}", of)
        if self.ahead() in ("", "}"):
            raise PageError(f"`{of}` lacks an argument")
        while (token := self.take()) == " ":
            pass
        return [token]

    def optional(self, of: str) -> Tokens | None:
        return self.until("]", of) if self.skip("[") else None

    def until(self, closing: str, of: str) -> Tokens:
        """What comes before `closing`, which is taken too."""
        taken: Tokens = []
        depth, inner = 0, (of, closing) if closing.startswith(r"\end") else ("{", "}")
        while self:
            token = self.take()
            if token == closing and depth == 0:
                return taken
            depth += (token == inner[0]) - (token == inner[1])
            taken.append(token)
        raise PageError(f"`{of}` lacks its closing `{closing}`")

    def body(self, begin: str) -> Tokens:
        return self.until(rf"\end{{{environment(begin)}}}", begin)

    def rest(self) -> Tokens:
        taken, self._stack = self._stack[::-1], []
        return taken
