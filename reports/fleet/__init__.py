"""The report on a period, as an HTML page, as Markdown and as a mail's text."""
