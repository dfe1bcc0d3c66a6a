"""Where the files that ship with srnlab are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (PACKAGE / "bundle").is_dir()
ROOT = PACKAGE.parents[1] if IS_CHECKOUT else PACKAGE / "bundle"
SNAKEFILE = ROOT / "Snakefile"
DEFAULT_CONFIG = ROOT / "workflow" / "config.yaml"
PUBLISHED = ROOT / "data" / "published"
EXAMPLES = ROOT / "examples"
PROFILES = ROOT / "profiles"
TEMPLATES = PACKAGE / "report" / "templates"
