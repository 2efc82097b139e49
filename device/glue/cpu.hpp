// What the host's C++ compiler sees ahead of a source.
#pragma once

#include <cpu/prelude.hpp>

#include <cpu/entry.hpp>
#include <glue/signature.hpp>

#define CUK__CODE_NAME(id) CUK__PRIVATE(cpu_##id)
#define CUK__MODULE nullptr
#define CUK__ENTRY(list, ...) &cuk__cpu::entry<void list, __VA_ARGS__>::value
