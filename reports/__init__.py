"""Charts, pages, mail and terminal text. Rows in, documents out: no verdicts."""
