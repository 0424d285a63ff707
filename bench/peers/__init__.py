"""Other tools, each trained on the same tokens and saved as the same tables."""
