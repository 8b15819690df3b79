"""Keeping the catalogues in `data/locales` in step with the code."""
