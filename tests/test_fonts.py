import sys
from pathlib import Path

import matplotlib as mpl
from fontTools.ttLib import TTFont

from tests.project import execute


def test_a_font_that_is_installed_after_the_first_run_is_used(tmp_path):
    code = "from srnlab.plotting.fonts import legible; print(ascii(legible('\\U0010fffc')))"
    folders = {"XDG_DATA_HOME": tmp_path, "MPLCONFIGDIR": tmp_path / "matplotlib"}
    assert "[U+10FFFC]" in execute([sys.executable, "-c", code], tmp_path, **folders).stdout
    font = TTFont(Path(mpl.get_data_path(), "fonts/ttf/DejaVuSans.ttf"))
    for table in font["cmap"].tables:
        if table.format == 12:
            table.cmap[0x10FFFC] = "A"
    (tmp_path / "fonts").mkdir()
    font.save(tmp_path / "fonts/new.ttf")
    assert "U0010fffc" in execute([sys.executable, "-c", code], tmp_path, **folders).stdout
