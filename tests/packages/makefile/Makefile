TABLE_TOOL := $(shell pkg-config --variable=table_tool cudakernels)

all: stock_table own_table

stock_table: stock_table.c
	$(CC) $< $(shell pkg-config --cflags --libs cudakernels) -o $@

own_table: own_table.c table/libmykernels.a
	$(CC) $^ -Itable/include $(shell pkg-config --cflags --libs cudakernels-runtime) -o $@

# The tool runs every time, and rebuilds only what has changed.
table/libmykernels.a: FORCE
	+$(TABLE_TOOL) table mykernels TABLE kernels.def SOURCES scale.cu $(TABLE_OPTIONS)

.PHONY: all FORCE
