"""Each paper's settings."""

PRESETS: dict[str, dict[str, object]] = {"qian": {}, "kageback": {}}
