// A second calling file, in C++, which sees one type differently from main.c.
#define OTHER_FILE
#include <table_mismatches.h>
