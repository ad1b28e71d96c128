//! Tokens, spans, positions and the run time of Lox lexers.
