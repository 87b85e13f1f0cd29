"""The face for browsers and other programs: the workbench and its JSON API."""
