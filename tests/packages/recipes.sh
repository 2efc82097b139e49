#!/usr/bin/env bash
# Builds and runs the code of docs/recipes.md, with the page's own commands.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

# The recipes share one table, and so one folder. The page's $(pkg-config ...) would split a path at a space, so the
# package is reached through a link.
shared=$BINARY_DIR/tests/packages/recipes
[[ $1 != table ]] || rm -rf "$shared"
mkdir -p "$shared"
cd "$shared"
ln -s "$PACKAGE" "$work/package"
PACKAGE=$work/package use_pkg_config

# follow HEADING saves each block of that section under the name in its first line, and runs the section's commands.
follow() {
    awk -v heading="## $1" -v commands="$work/commands" '
        /^## / { inside = $0 == heading }
        /^```/ { in_block = !in_block; file = $0 == "```sh" ? commands : ""; next }
        inside && in_block { if (file == "") file = $2; print >file }' "$SOURCE_DIR/docs/recipes.md"
    passes sh -e "$work/commands"
}

table() {
    follow 'The table'
}

own_loop() {
    follow 'Keep your own C loop on the CPU'
    prints 12 ./own_loop
}

cublas() {
    needs_cublas
    follow 'Call cuBLAS, with a branch for the CPU'
    prints '46 68' ./with_cublas
}

from_go() {
    needs_programs go
    GOCACHE=$work/go GOTOOLCHAIN=local follow 'Call a kernel from Go'
    prints '[2 4 6]' ./from_go
}

from_fortran() {
    needs_programs gfortran
    follow 'Call a kernel from Fortran'
    prints '2.0 4.0 6.0' ./from_fortran
}

"$1"
