"""LDA, Skip-gram, multi-sense Skip-gram and the encoder."""
