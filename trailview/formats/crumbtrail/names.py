"""The names of a session's files."""

NAME = "crumbtrail"

META = "meta.json"
MANIFEST = "manifest.json"
INDEX = "index.json"
CANDIDATES = "candidates.jsonl"
SEARCH = "search.jsonl"
SIGNATURES = "signatures.json"
AGENT_BRIEF = "llm.json"
TRUNCATED = "capture-truncated.json"
REPLAY = "replay.json"
CHUNK_PREFIX = "replay-"
FIRST_CHUNKS = ("replay-000000.json.gz", "replay-000001.json.gz")
COLD = "events.ndjson.zst"
LOG = "events.ndjson"
VIDEO = "recording.webm"
FRAMES_FOLDER = "frames/"
LIVE_FOLDER = ".sessions"

STREAMS = (COLD, LOG, "events.ndjson.gz")  # In the order in which they are preferred.
DERIVED = (MANIFEST, INDEX, CANDIDATES, SEARCH)
HOT = (META, *DERIVED, "timeline.md", "CANDIDATES.md", "llm.md", AGENT_BRIEF, "bundle.json")
HOT_FOLDER = "windows/"
