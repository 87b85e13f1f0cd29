"""From files to passages: sources, tables, markup, dates and limits."""
