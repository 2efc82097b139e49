#include "../packages/common/stock_table.c" // NOLINT(bugprone-suspicious-include): the same text, as C++
