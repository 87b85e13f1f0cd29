"""A masked language model, run in int8 on ONNX Runtime."""

import os

# Both libraries report to their makers unless told not to before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
