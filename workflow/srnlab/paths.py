"""Where the files that ship with srnlab are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
SNAKEFILE = ROOT / "Snakefile"
DEFAULT_CONFIG = ROOT / "workflow" / "config.yaml"
PUBLISHED = ROOT / "data" / "published"
EXAMPLES = ROOT / "examples"
PROFILES = ROOT / "profiles"
TEMPLATES = PACKAGE / "report" / "templates"
