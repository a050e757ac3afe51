"""LaTeX as tokens: the one lexer, and the one table of spellings."""
