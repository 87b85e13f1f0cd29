import os
import subprocess
import sys

PROGRAM = """
from wsigraph.models.encoder.graph import best_arithmetic
best_arithmetic()
from huggingface_hub import constants
print(constants.HF_HUB_DISABLE_TELEMETRY)
"""


def test_running_a_model_reports_to_nobody(tmp_path):
    """ONNX Runtime would store a device id and a queue of events, and is quiet by itself in CI."""
    home = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], env=home).strip() == b"True"
    assert not list(tmp_path.rglob("*onnxruntime*"))
