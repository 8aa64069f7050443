"""Every model that is used by default, and the commit on the hub that it is pinned to."""

ENCODER_BASE = "sentence-transformers/all-mpnet-base-v2"
JUDGE_BASE = "sentence-transformers/all-MiniLM-L12-v2"
CPU_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
GPU_MODEL = "Qwen/Qwen3-4B-Instruct-2507"
LEARNING_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

# The shipped adapters and thresholds fit these weights: retrain them when a commit changes.
REVISIONS = {
    ENCODER_BASE: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    JUDGE_BASE: "a50ef00143b4d5391434df20ae11632588ac25be",
    CPU_MODEL: "a10cc1512eabd3dde888204e902eca88bddb4951",
    GPU_MODEL: "cdbee75f17c01a7cc42f958dc650907174af0554",
    LEARNING_MODEL: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}
