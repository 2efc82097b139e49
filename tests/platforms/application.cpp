#include "application.c" // NOLINT(bugprone-suspicious-include): the same text, as C++
