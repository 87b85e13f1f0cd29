"""The HTML page and the exports."""
