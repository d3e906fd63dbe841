"""Charts, pages, the mail's text and terminal text. Rows in, documents out: no verdicts."""
