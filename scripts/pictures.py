"""Takes the READMEs' pictures of the page, in each language, once its answer is complete."""

import io
import shutil
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import ROOT
from tests.workbench.conftest import Workbench

PICTURES = {"en": ROOT / "docs/the-page.png", "zh-Hant": ROOT / "docs/zh-Hant/the-page.png"}


def main() -> None:
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"))) as browser,
    ):
        for language, path in PICTURES.items():
            with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
                workbench = Workbench(browser, Path(folder), stack)
                workbench.init("china", "--lang", language)
                page = workbench.open()
                page.locator(".answer[data-state=final]").wait_for(timeout=600_000)  # it may compile first
                Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(128).save(path, optimize=True)


if __name__ == "__main__":
    main()
