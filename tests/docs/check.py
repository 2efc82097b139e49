"""check.py links|reference compares the manual with the repository, and prints what is wrong."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pages import PAGES, ROOT, prose_of, read

FOLDERS = ["bench", "cmake", "device", "docs", "examples", "host", "include", "scripts", "tests", "tools"]
PUBLIC_NAME = r"\b(?:cuk_[a-z]|CUK_[A-Z]|CUDAKERNELS_[A-Z])\w*\b(?!/)"


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links() -> Iterator[str]:
    folders = "|".join(FOLDERS)
    for file in (file for folder in FOLDERS for file in (ROOT / folder).rglob("*") if file.is_file()):
        for name in re.findall(rb"\bdocs/[\w-]+\.md", file.read_bytes()):
            if not (ROOT / name.decode()).exists():
                yield f"{file.relative_to(ROOT)}: there is no {name.decode()}"
    for page in PAGES:
        prose = prose_of(page)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page.name}: there is no {path}"
            elif anchor and anchor not in anchors_of(target):
                yield f"{page.name}: {target.name} has no heading for #{anchor}"
        for path in re.findall(rf"(?:`|  )((?:{folders})/[\w./-]+)[` ]", read(page)):
            if not (ROOT / path).exists():
                yield f"{page.name}: there is no {path}"


def text_of(*patterns: str) -> str:
    return "\n".join(read(path) for pattern in patterns for path in sorted(ROOT.glob(pattern)))


def names_in_headers(headers: str) -> set[str]:
    names = {name for name in re.findall(PUBLIC_NAME, headers) if not name.endswith("_H")}
    macros = text_of("include/cudakernels/detail/*.h", "cmake/package/*.h.in", "device/cpu/include/cuk_cpu/as_nvcc.h")
    names |= set(re.findall(r"(?:#define |defined\()(CUK_[A-Z]\w*)", macros))
    return names - {"cuk_batch_state"}


def vector_types(headers: str) -> set[str]:
    uses = re.findall(r"^CUK__(WIDE_)?VECTORS\((\w+)", headers, re.MULTILINE)
    return {f"cuk_{name}{size}" for wide, name in uses for size in [1, 2, 3, 4] + ["4_32a"] * bool(wide)}


def names_elsewhere() -> set[str]:
    cmake = text_of("CMakeLists.txt", "cmake/*.cmake")
    keywords = re.search(r'cmake_parse_arguments.* arg (".*")', cmake)
    assert keywords, "cudakernels_add_library's keywords were not found"
    return {
        *re.findall(r"\w+", keywords[1]),
        *re.findall(r"(?:macro|function)\((cudakernels_\w+)", cmake),
        *re.findall(r"\bCUDAKERNELS_\w+|(?<=ENV\{)\w+", cmake),
        *re.findall(r'"(CUDAKERNELS_\w+)"', text_of("host/**/*.c")),
        *re.findall(r"usage: (cudakernels-\w+)", text_of("cmake/package/*.in", "tools/table/*.c")),
        *("launch_" + name for name in re.findall(r"^CUK_KERNEL\w*\(\w+, (\w+)", text_of("kernels.def"), re.MULTILINE)),
    }


def reference() -> Iterator[str]:
    page = read(ROOT / "docs/reference.md")
    entries = [line for line in page.splitlines() if line.startswith("| `")]
    headers = re.sub(r"/\*.*?\*/", "", text_of("include/cudakernels/*.h"), flags=re.DOTALL)

    for declaration in re.findall(r"^CUK__API (?:cuk_status )?([^;]*);", headers, re.MULTILINE):
        prototype = " ".join(declaration.split())
        if not any(entry.startswith(f"| `{prototype}` |") for entry in entries):
            yield f"reference.md has no entry for `{prototype}`"

    for name, body in re.findall(r"^typedef struct (?:CUK__ALIGNED\(\d+\) )?(\w+) \{(.*?)^\}", headers, re.M | re.S):
        entry = "".join(entry for entry in entries if f"`{name}`" in entry.split("|")[1])
        for member in re.findall(r"(\w+)(?:\[\d+\])?[,;]", re.sub(r"\{.*?\}", "", body, flags=re.DOTALL)):
            if member != "reserved" and f"`{member}`" not in entry:
                yield f"reference.md does not name {name}'s member `{member}`"

    public = names_in_headers(headers) | names_elsewhere()
    for name in sorted(public):
        if not re.search(rf"`(struct |[\w ]+ \*?)?{name}\b", page):
            yield f"reference.md does not name `{name}`"

    known = public | vector_types(headers) | {"CUK_ERROR_"}
    for_contributors = text_of("tests/**/CMakeLists.txt", "tests/**/*.cmake", "bench/**/CMakeLists.txt")
    known |= set(re.findall(PUBLIC_NAME, for_contributors))
    for other in PAGES:
        for name in sorted(set(re.findall(PUBLIC_NAME, read(other))) - known):
            yield f"{other.name} names `{name}`, which does not exist"


if __name__ == "__main__":
    sys.exit("\n".join({"links": links, "reference": reference}[sys.argv[1]]()) or None)
