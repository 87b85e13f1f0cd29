"""A masked language model, run in int8 on ONNX Runtime."""
