"""Other tools, each trained on the referee's tokens and saved in the referee's layout."""
