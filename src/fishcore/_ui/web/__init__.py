"""The browser board behind `fishcore web`. Its modules need the `web` extra."""
