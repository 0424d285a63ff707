"""Measures that judge any tool from its output files, with no code of the product."""
