#!/usr/bin/env bash
# leak_callers.sh PROGRAM MODULE: each command in the leak list, run as it is printed, must name the line that leaked.
set -euo pipefail

list=$("$@" 2>&1)
echo "$list"

# expect NUMBER TEXT MARK: that line of the list has the text, and leads to the source line with the mark.
expect() {
    local line place
    line=$(sed -n "$1p" <<<"$list")
    [[ $line == *"$2"* ]] || { echo "line $1 lacks '$2'" && exit 1; }
    place=$(bash -c "addr2line ${line#*: addr2line }" | sed -E '1!d; s/ \(discriminator.*//')
    sed -n "${place##*:}p" "$(dirname "$0")/$(basename "${place%:*}")" | grep -F "/* $3 */" ||
        { echo "line $1 leads to $place, and not to '$3'" && exit 1; }
}

expect 1 "3000 bytes of pinned memory in 1 allocation," "in the library"
expect 3 "2007 bytes of device memory in 201 allocations," "in the wrapper"
expect 4 "200 of them (2000 bytes)" "in the loop"
expect 5 "1 of them (7 bytes)" "once"
[[ $(sed -n '6,$p' <<<"$list") == *"never freed: 5007 bytes in 202 allocations" ]]
