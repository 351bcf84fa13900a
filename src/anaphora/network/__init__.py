"""The network: words, windows, features, the ONNX sessions and their decoding."""
