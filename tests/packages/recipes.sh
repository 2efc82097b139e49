#!/usr/bin/env bash
# Builds and runs examples/recipes.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

# The recipes share one table, and so one folder.
shared=$BINARY_DIR/tests/packages/recipes
if [[ $1 == own_loop ]]; then
    rm -rf "$shared"
    mkdir -p "$shared"
    cp -r "$SOURCE_DIR/examples/recipes/." "$shared"
fi
cd "$shared"
use_link_to_package

own_loop() {
    passes make own_loop
    prints 12 ./own_loop
}

cublas() {
    needs_cublas
    passes make cublas_or_loop
    prints '46 68' ./cublas_or_loop
}

from_go() {
    needs_programs go
    GOCACHE=$work/go GOTOOLCHAIN=local passes make from_go
    prints '[2 4 6]' ./from_go
}

from_fortran() {
    needs_programs gfortran
    passes make from_fortran
    prints '2.0 4.0 6.0' ./from_fortran
}

"$1"
