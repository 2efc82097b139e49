// Stands in for the toolkit's header. What it declares comes with cuk_cpu/host_api.hpp.
