"""Each paper's settings. docs/papers.md says where they depart from the paper."""

PRESETS: dict[str, dict[str, object]] = {
    "default": {},
    "qian": {
        "edges": "chain",
        "method": "nhc",
        "sample": 10_000,
        "auxiliary": 10_000,  # 20,000 contexts in all give the paper's 2,000 topics
        "nouns_only": True,
        "min_cooccurrence": 5,
        "lda_sweeps": 300,
        "mode_sweeps": 100,
    },
    "kageback": {
        "edges": "ice",
        "method": "ice-kmeans",
        "sample": 1800,
        "skipgram_dimensions": 300,
        "skipgram_window": 10,
        "skipgram_negatives": 10,
        "skipgram_min_count": 10,
        "skipgram_subsampling": 1e-4,
        "skipgram_rate": 0.05,
        "skipgram_epochs": 9,
        "skipgram_budget": 70_000_000,
        "ice_common": 2000,
        "mssg_dimensions": 300,
        "mssg_words": 30_000,
        "mssg_min_count": 20,
        "mssg_subsampling": 1e-4,
        "mssg_epochs": 9,
        "mssg_budget": 70_000_000,
    },
}
