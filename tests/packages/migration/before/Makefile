# A C and CUDA project as people write them: kernels with wrappers, and cuBLAS, in a shared library.
CUDA_PATH ?= /usr/local/cuda
OPTIONS := -Iinclude -DBLOCK=128

app: src/main.c libmodel.so
	$(CC) $(OPTIONS) $< -L. -lmodel -Wl,-rpath,'$$ORIGIN' -o $@

libmodel.so: model.o layers.o
	$(CC) -shared $^ -L$(CUDA_PATH)/lib64 -lcublas -lcudart_static -lstdc++ -ldl -lrt -pthread -o $@

model.o: src/model.c
	$(CC) $(OPTIONS) -I$(CUDA_PATH)/include -fPIC -c $< -o $@

layers.o: src/layers.cu
	$(CUDA_PATH)/bin/nvcc $(OPTIONS) -Xcompiler -fPIC -c $< -o $@
