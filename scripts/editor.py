"""Bundles CodeMirror, the page's editor, as one module in page/vendor/. Only this script needs Node."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

VENDOR = Path(__file__).parents[1] / "balance" / "workbench" / "page" / "vendor"
ESBUILD = "esbuild@0.28.2"
# Each with its version, and what the page uses of it, which codemirror.d.ts declares.
PACKAGES = {
    "@codemirror/autocomplete": ("6.20.4", "autocompletion, startCompletion"),
    "@codemirror/commands": ("6.11.2", "defaultKeymap, history, historyKeymap"),
    "@codemirror/lang-yaml": ("6.1.4", "yaml"),
    "@codemirror/language": ("6.13.1", "defaultHighlightStyle, syntaxHighlighting"),
    "@codemirror/lint": ("6.9.8", "setDiagnostics"),
    "@codemirror/state": ("6.7.6", "EditorState, Transaction"),
    "@codemirror/view": ("6.44.5", "EditorView, keymap, lineNumbers"),
    "@codemirror/streamparser": ("6.0.0", ""),
    "@lezer/common": ("1.5.7", ""),
    "@lezer/highlight": ("1.2.5", ""),
    "@lezer/lr": ("1.4.14", ""),
    "@lezer/yaml": ("1.1.0", ""),
    "@marijn/find-cluster-break": ("1.0.4", ""),
    "crelt": ("1.0.7", ""),
    "style-mod": ("4.1.5", ""),
    "w3c-keyname": ("2.2.8", ""),
}


def bundle(folder: Path) -> None:
    def run(program: str, *arguments: str) -> None:
        subprocess.run([shutil.which(program) or program, *arguments], cwd=folder, check=True)

    run("npm", "install", "--prefix", ".", *(f"{name}@{version}" for name, (version, _used) in PACKAGES.items()))
    exports = (f'export {{ {used} }} from "{name}";' for name, (_version, used) in PACKAGES.items() if used)
    (folder / "entry.js").write_text("\n".join(exports), "utf-8")
    run(
        "npx",
        "-y",
        ESBUILD,
        "entry.js",
        "--bundle",
        "--minify",
        "--format=esm",
        f"--outfile={VENDOR / 'codemirror.js'}",
    )

    licences: dict[str, list[str]] = {}
    for file in sorted(folder.glob("node_modules/**/LICENSE")):
        name = file.parent.relative_to(folder / "node_modules").as_posix()
        licences.setdefault(file.read_text("utf-8"), []).append(f"{name} {PACKAGES[name][0]}")
    told = (f"{', '.join(names)}\n\n{text}" for text, names in licences.items())
    (VENDOR / "LICENSE").write_text("\n\n".join(told), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        bundle(Path(temporary))
