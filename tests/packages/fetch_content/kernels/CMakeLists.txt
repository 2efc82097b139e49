cudakernels_add_library(mykernels TABLE ../kernels.def SOURCES ../scale.cu)
